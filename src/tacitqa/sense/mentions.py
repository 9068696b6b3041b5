"""The things that a text names and the graph describes."""

from dataclasses import dataclass

from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import ANSWER_CONFIDENCE, DEFINITION, SYNONYM, VARIES, Triple
from tacitqa.text.inflection import readings
from tacitqa.text.words import DETERMINERS, FUNCTION_WORDS, Word, content_words

_LONGEST_TERM = 3


@dataclass(frozen=True, slots=True)
class Mention:
    """The words from `first` up to `end` name a thing with these `facts`, best first."""

    text: str
    first: int
    end: int
    facts: tuple[Triple, ...]

    def about(self, relation: str) -> list[Triple]:
        return [fact for fact in self.facts if fact.relation == relation]


def mentions(graph: Graph, found: list[Word]) -> list[Mention]:
    """The longest terms, left to right, that have trustworthy facts in their everyday sense."""
    things, first = [], 0
    while first < len(found):
        ends = range(min(first + _LONGEST_TERM, len(found)), first, -1)
        thing = next(filter(None, (_mention(graph, found, first, end) for end in ends)), None)
        if thing:
            things.append(thing)
        first = thing.end if thing else first + 1
    return things


def lemmas(text: str) -> frozenset[str]:
    """One base form for each word of `text` that carries a topic."""
    return frozenset(_lemma(word.key) for word in content_words(text))


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The share of all the lemmas that both have."""
    return len(first & second) / (len(first | second) or 1)


def _lemma(word: str) -> str:
    return min((lemma for lemma, _, _ in readings(word)), key=len, default=word)


def _mention(graph: Graph, found: list[Word], first: int, end: int) -> Mention | None:
    if FUNCTION_WORDS & {found[first].key, found[end - 1].key}:
        return None
    if end == first + 1 and not _is_noun(graph, found, first):
        return None
    text = " ".join(word.key for word in found[first:end])
    facts = [
        fact
        for fact in graph.lookup(text)
        if fact.relation not in (SYNONYM, DEFINITION) and fact.confidence >= ANSWER_CONFIDENCE
    ]
    sense = next((fact.sense for fact in facts if fact.sense), None)
    typical = tuple(f for f in facts if f.sense in (sense, None) and f.object != VARIES)
    return Mention(text, first, end, typical) if typical else None


def _is_noun(graph: Graph, found: list[Word], index: int) -> bool:
    """Without a tagger: by the word before, or else by the word's commonest sense."""
    word, before = found[index], found[index - 1].key if index else ""
    if before in DETERMINERS:
        return True
    if before in ("i", "he", "she", "we", "they", "can", "will", "n't"):
        return False
    senses = graph.senses(word.key)
    if index == 0:
        # A capital tells nothing here: "Snow" is an everyday thing, and "Tom" is no tomcat.
        return not senses or any(s.lemma.lower() in graph.everyday_names(s.id) for s in senses)
    return not word.text.istitle() and (not senses or senses[0].pos == "n")
