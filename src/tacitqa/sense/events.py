"""What the graph knows about the events of a social situation: intents, needs and reactions."""

from collections import Counter, defaultdict
from functools import cached_property

from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import Triple
from tacitqa.sense.mentions import lemmas, overlap
from tacitqa.text.words import words

# The first of these words that a question has tells which relations it asks about.
_ASKED = {
    "why": ("intent",),
    "before": ("need",),
    "describe": ("trait", "reaction"),
    "feel": ("reaction", "reaction_of_others", "trait"),
    "happen": ("effect", "effect_on_others"),
    "need": ("need",),
    "want": ("want", "want_of_others"),
    "next": ("want", "want_of_others", "effect"),
}
_RELATIONS = tuple(dict.fromkeys(name for names in _ASKED.values() for name in names))
_PLACEHOLDERS = frozenset({"personx", "persony", "personz"})
# Copies of ATOMIC may give PersonX a name, which then opens a large share of the events.
_PLACEHOLDER_SHARE = 0.2
_FEWEST_TO_TELL = 100
_MOST_EVENTS = 8
_MOST_FACTS = 3


class Events:
    """The graph's events, found by their words. The index is made on first use."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def facts(self, context: str, question: str, answer: str) -> list[Triple]:
        """Facts of the kind asked for about the context's events, those nearest `answer` first."""
        asked = {word.key for word in words(question)}
        relations = next((names for cue, names in _ASKED.items() if cue in asked), _RELATIONS)
        told = lemmas(context)
        new = lemmas(answer) - told
        found = [
            fact
            for event in self._within(told)
            for fact in self._graph.lookup(event)
            if fact.relation in relations
        ]
        return sorted(found, key=lambda fact: -overlap(new, lemmas(fact.object) - told))[
            :_MOST_FACTS
        ]

    def _within(self, told: frozenset[str]) -> list[str]:
        """The events whose words are all among `told`, the most specific first."""
        found = [pair for lemma in told for pair in self._index.get(lemma, ()) if pair[0] <= told]
        found.sort(key=lambda pair: (-len(pair[0]), len(pair[1]), pair[1]))
        return [event for _, event in found[:_MOST_EVENTS]]

    @cached_property
    def _index(self) -> dict[str, list[tuple[frozenset[str], str]]]:
        events = [(lemmas(event), event) for event in self._graph.subjects(_RELATIONS)]
        counts = Counter(lemma for needed, _ in events for lemma in needed)
        common = max(_FEWEST_TO_TELL, _PLACEHOLDER_SHARE * len(events))
        ignored = _PLACEHOLDERS | {lemma for lemma, count in counts.items() if count > common}
        index = defaultdict(list)
        for needed, event in events:
            if needed := needed - ignored:
                index[min(needed, key=counts.__getitem__)].append((needed, event))
        return index
