"""What kind of thing a noun names."""

from functools import lru_cache

from tacitqa.kg.evidence import CONCRETE_FIELDS, Source
from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import Sense
from tacitqa.text.forms import normalize

_PHYSICAL_FIELDS = CONCRETE_FIELDS | {"noun.location"}
_REMEMBERED = 50_000
_COMMON_SENSES = 4


class Taxonomy:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.ancestors = lru_cache(_REMEMBERED)(self._ancestors)
        self.things = lru_cache(_REMEMBERED)(self._things)
        self.classes = lru_cache(_REMEMBERED)(self._classes)

    def is_a(self, term: str, kind: str) -> bool:
        """Whether `term` can name a `kind`, or the same thing as it."""
        return any(self.sense_is_a(sense.id, kind) for sense in self.things(term))

    def sense_is_a(self, sense_id: str, kind: str) -> bool:
        classes = self.classes(sense_id)
        return any(sense.id in classes for sense in self.graph.senses(kind, "n"))

    def names_a_thing(self, term: str) -> bool:
        """Whether `term` is usually a noun, can name something physical, or is the user's own."""
        is_noun = bool(self.graph.lemmas(term, "n")) and (
            bool(self.things(term)) or self.graph.senses(term)[0].pos == "n"
        )
        return is_noun or normalize(term) in self.graph.own_terms

    def is_concrete(self, term: str) -> bool:
        """Whether one of the two commonest senses of `term` can be seen or touched."""
        return any(sense.field in CONCRETE_FIELDS for sense in self.graph.senses(term, "n")[:2])

    def is_everyday(self, term: str) -> bool:
        """Whether `term` names something that common sense has a lot to say about."""
        if not self.graph.has_starter:
            return self.is_concrete(term)
        names = (name for base in self.graph.lemmas(term, "n") for name in self.graph.names(base))
        is_described = any(self.graph.everyday_names(name.sense) for name in names)
        return is_described or normalize(term) in self.graph.own_terms

    def _things(self, term: str) -> tuple[Sense, ...]:
        """The senses in which `term` is plausibly something that can be seen or touched."""
        return tuple(
            sense
            for place, sense in enumerate(self.graph.senses(term, "n"))
            if self.graph.everyday_names(sense.id)
            or (place < _COMMON_SENSES and sense.field in _PHYSICAL_FIELDS)
        )

    def _ancestors(self, sense_id: str) -> tuple[tuple[str, int], ...]:
        """Each sense above this one with its distance, nearest first."""
        distances = {sense_id: 0}
        waiting = [sense_id]
        for below in waiting:
            for above in self.graph.linked(below, "hypernym"):
                if above not in distances:
                    distances[above] = distances[below] + 1
                    waiting.append(above)
        return tuple(distances.items())[1:]

    def _classes(self, sense_id: str) -> frozenset[str]:
        """WordNet's ancestors, and everyday categories that it lacks (a cat is a pet)."""
        named = [sense_id]
        # Read as stored: ranking the facts of every noun in a passage would take far longer.
        for _, source, clues in self.graph.store.clues([sense_id]):
            for clue in clues if source is Source.starter else ():
                if clue.relation == "category":
                    named += [sense.id for sense in self.things(clue.object)[:1]]
        return frozenset(named).union(above for id in named for above, _ in self.ancestors(id))
