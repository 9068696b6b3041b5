"""What kind of thing a noun names."""

from functools import lru_cache

from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import ANSWER_CONFIDENCE, Sense

_PHYSICAL_FIELDS = frozenset(
    f"noun.{field}"
    for field in "animal artifact body food location object phenomenon plant substance Tops".split()  # noqa: SIM905
)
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
        return bool(self.things(term))

    def is_everyday(self, term: str) -> bool:
        return any(self.graph.everyday_names(sense.id) for sense in self.things(term))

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
        if self.graph.everyday_names(sense_id):
            for fact in self.graph.facts_of(sense_id, "category"):
                if fact.confidence >= ANSWER_CONFIDENCE and fact.sources != ("wordnet",):
                    named += [sense.id for sense in self.things(fact.object)[:1]]
        return frozenset(named).union(above for id in named for above, _ in self.ancestors(id))
