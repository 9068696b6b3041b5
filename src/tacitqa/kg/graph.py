"""The graph, as everything else sees it."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from tacitqa.kg.dictionary import CACHE_SIZE, Dictionary
from tacitqa.kg.evidence import RELATED, Evidence, Source
from tacitqa.kg.lexical import entry_evidence
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import DEFINITION, SYNONYM, Triple
from tacitqa.text.forms import normalize

_NOT_ATTRIBUTES = (SYNONYM, DEFINITION, RELATED)


class Graph(Dictionary):
    """A graph file, opened read-only and never loaded whole. Threads may share one."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._lookup = lru_cache(CACHE_SIZE)(self._find)

    def __reduce__(self) -> tuple[Callable[..., "Graph"], tuple[Path]]:
        return Graph, (self.path.absolute(),)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @property
    def has_wordnet(self) -> bool:
        return Source.wordnet.name in self.store.sources

    @cached_property
    def fingerprint(self) -> str:
        """The same for any two graphs built from the same inputs."""
        versions = [(source.name, source.version) for source in self.store.sources.values()]
        return hashlib.sha256(repr(versions).encode()).hexdigest()[:12]

    def relations(self) -> tuple[str, ...]:
        """The attribute relations: the standard ones, then any that sources brought."""
        stored = {name for source in self.store.sources.values() for name in source.counts}
        return (*RELATIONS, *sorted(stored.difference(RELATIONS, _NOT_ATTRIBUTES)))

    def lookup(self, term: str, relation: str | None = None) -> list[Triple]:
        """The facts about `term`, best first."""
        return list(self._lookup(term, relation))

    def facts_of(self, sense_id: str, relation: str | None = None) -> list[Triple]:
        """The attributes of one sense, best first, under whichever name they were given."""
        if not (sense := self.sense(sense_id)):
            return []
        name = (self.everyday_names(sense_id) or sense.lemmas)[0]
        return [
            fact
            for fact in self._lookup(name, relation)
            if fact.sense == sense_id and fact.relation not in _NOT_ATTRIBUTES
        ]

    def _find(self, term: str, relation: str | None) -> tuple[Triple, ...]:
        facts: dict[tuple[str, str, str], Triple] = {}
        senses = sorted(self.senses(term), key=lambda s: not self.everyday_names(s.id))
        for sense in senses:
            key = normalize(sense.lemma)
            rows = self.store.rows(
                "SELECT * FROM evidence WHERE source IN (1, 2) AND about = ?", sense.id
            )
            found = [(Source(row[0]), Evidence(*row[1:])) for row in rows]
            found += entry_evidence(self, key, sense, relation)
            for source, e in sorted(found, key=lambda pair: (pair[0], -pair[1].weight)):
                if relation in (None, e.relation):
                    fact = Triple(key, e.relation, e.object, e.weight, sense.id, (), e.support)
                    fact = facts.get((sense.id, e.relation, e.object), fact)
                    sources = (*fact.sources, source.name)
                    facts[sense.id, e.relation, e.object] = replace(fact, sources=sources)
        return tuple(sorted(facts.values(), key=lambda fact: "starter" not in fact.sources))
