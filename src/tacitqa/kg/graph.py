"""The graph, as everything else sees it."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tacitqa import progress
from tacitqa.kg import paths, views
from tacitqa.kg.dictionary import CACHE_SIZE, Dictionary
from tacitqa.kg.evidence import RELATED, Source
from tacitqa.kg.fusion import Ranked, fuse
from tacitqa.kg.kin import Kin
from tacitqa.kg.naming import relation_key
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.sources import describe
from tacitqa.kg.store import FORMAT_VERSION
from tacitqa.kg.subjects import Subject, singular_of
from tacitqa.kg.suitability import Suitability
from tacitqa.kg.triples import DEFINITION, SYNONYM, Triple
from tacitqa.text.forms import is_acronym, normalize
from tacitqa.text.words import FUNCTION_WORDS

if TYPE_CHECKING:
    import networkx
    import rdflib

NOT_ATTRIBUTES = (SYNONYM, DEFINITION, RELATED)
# A subject holds all its clues, and a common word has thousands.
_SUBJECTS_CACHED = 2_000
_TERMS_DISCUSSED = "SELECT DISTINCT about FROM evidence WHERE about NOT IN (SELECT id FROM senses)"


class Graph(Dictionary):
    """A graph file, opened read-only and never loaded whole. Threads may share one."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.subject = lru_cache(_SUBJECTS_CACHED)(lambda key: Subject(self, key))
        self._lookup = lru_cache(CACHE_SIZE)(self._find)
        self._facts_of = lru_cache(CACHE_SIZE)(self._find_for_sense)
        self.kin = Kin(self, self.subject)
        self._is_suitable = Suitability(self)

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

    @property
    def has_starter(self) -> bool:
        return Source.starter.name in self.store.sources

    @cached_property
    def own_terms(self) -> frozenset[str]:
        """The keys of the terms that the user's own facts are about."""
        rows = self.store.rows("SELECT about FROM evidence WHERE source = ?", Source.user)
        return frozenset(key for (key,) in rows)

    @cached_property
    def fingerprint(self) -> str:
        """The same for any two graphs built from the same inputs."""
        versions = [(source.name, source.version) for source in self.store.sources.values()]
        return hashlib.sha256(repr(versions).encode()).hexdigest()[:12]

    def relations(self) -> tuple[str, ...]:
        """The attribute relations: the standard ones, then any that sources brought."""
        stored = {name for source in self.store.sources.values() for name in source.counts}
        return (*RELATIONS, *sorted(stored.difference(RELATIONS, NOT_ATTRIBUTES)))

    def terms(self) -> list[str]:
        """The key of every term that has a sense or a fact, in order."""
        named = {term for (term,) in self.store.rows("SELECT DISTINCT term FROM names")}
        discussed = {key for (key,) in self.store.rows(_TERMS_DISCUSSED)}
        return sorted(named | {singular_of(self, key) for key in discussed})

    def subjects(self, relations: Iterable[str]) -> list[str]:
        """The keys of the terms that some source gives any of these relations, in order."""
        starts = [f"\n{relation}\t" for relation in relations]
        holds = " OR ".join(["0", *["instr(char(10) || lines, ?)"] * len(starts)])
        rows = self.store.rows(f"{_TERMS_DISCUSSED} AND ({holds}) ORDER BY 1", *starts)
        return [key for (key,) in rows]

    def lookup(self, term: str, relation: str | None = None) -> list[Triple]:
        """The facts about `term`, in any case, spelling or inflection, best first.

        Naming a relation also brings the guesses that rest only on the term's relatives.
        """
        return list(self._lookup(term, relation))

    def facts_of(self, sense_id: str, relation: str | None = None) -> list[Triple]:
        """The attributes of one sense, best first, under whichever name they were given."""
        return list(self._facts_of(sense_id, relation))

    def facts(self, around: str | Iterable[str] | None = None) -> Iterator[Triple]:
        """Every fact, or those about some terms. Only the list of terms is held in memory."""
        if around is not None:
            terms = [around] if isinstance(around, str) else around
            yield from dict.fromkeys(fact for term in terms for fact in self.lookup(term))
            return
        for key in progress.track(self.terms(), "Reading the graph"):
            ranked = sorted(self._fused(Subject(self, key), None), key=itemgetter(0))
            yield from (fact for _, fact in ranked)

    def path_between(self, start: str, end: str) -> list[Triple]:
        """The strongest short chain of facts between two terms; empty if there is none."""
        return paths.strongest_path(self.lookup, self.lemmas, start, end)

    def info(self) -> dict[str, Any]:
        """Where the graph is, and its counts, sources and licences."""
        [(terms,)] = self.store.rows("SELECT count(DISTINCT term) FROM names")
        [(senses,)] = self.store.rows("SELECT count(DISTINCT id) FROM senses")
        return {
            "path": str(self.path),
            "bytes": self.path.stat().st_size,
            "format": FORMAT_VERSION,
            "fingerprint": self.fingerprint,
            "terms": terms,
            "senses": senses,
            "sources": [describe(record) for record in self.store.sources.values()],
        }

    def to_networkx(self, around: str | Iterable[str] | None = None) -> "networkx.MultiDiGraph":
        """The facts as edges, whole or about some terms."""
        return views.to_networkx(self.facts(around))

    def to_rdflib(self, around: str | Iterable[str] | None = None) -> "rdflib.Graph":
        """The facts as RDF statements, whole or about some terms."""
        return views.to_rdflib(self.facts(around))

    def _find(self, term: str, relation: str | None) -> tuple[Triple, ...]:
        relation = relation and relation_key(relation)
        key = normalize(term)
        singular = singular_of(self, key)
        nouns = dict.fromkeys([singular, *self.lemmas(key, "n"), key])
        heads = nouns | dict.fromkeys(self.lemmas(key))
        found: list[tuple[tuple[float, ...], Triple]] = []
        for place, head in enumerate(heads):
            for (tier, score), fact in self._fused(self.subject(head), relation):
                # "ground" is a form of "grind", but has none of its attributes.
                if head in nouns or not self.names(key) or fact.relation in (SYNONYM, DEFINITION):
                    found.append(((tier, place, score), fact))
        facts = [fact for _, fact in sorted(found, key=itemgetter(0))]
        if len(heads) > 1:
            facts = _first_of_each(facts, lambda f: (f.sense, f.relation, f.object))
        return tuple(self._as_written(term, facts))

    def _find_for_sense(self, sense_id: str, relation: str | None) -> tuple[Triple, ...]:
        if not (sense := self.sense(sense_id)):
            return ()
        keys = dict.fromkeys(map(normalize, self.everyday_names(sense_id) + sense.lemmas))
        subjects, found = list(map(self.subject, keys)), []
        for subject in subjects:
            usual = subject.main is not None and subject.main.id == sense_id
            for (tier, _), fact in self._fused(subject, relation):
                ours = fact.sense == sense_id or (usual and fact.sense is None)
                if ours and fact.relation not in NOT_ATTRIBUTES and not is_acronym(fact.subject):
                    found.append(((tier, -fact.confidence), fact))
        facts = [fact for _, fact in sorted(found, key=itemgetter(0))]
        kept = [f for f in facts if not any(s.is_removed(f.relation, f.object) for s in subjects)]
        return tuple(_first_of_each(kept, lambda fact: (fact.relation, fact.object)))

    def _fused(self, subject: Subject, relation: str | None) -> Iterator[Ranked]:
        for name in [relation] if relation else subject.relations():
            clues = subject.clues(name)
            if clues or relation:
                clues += subject.kept(self.kin.clues(subject, name))
                yield from fuse(subject, name, clues, self._is_suitable, inferred=bool(relation))

    def _as_written(self, term: str, facts: list[Triple]) -> list[Triple]:
        """A user's CAN is not the word "can", though both have one key."""
        written = {fact.subject for fact in facts if is_acronym(fact.subject)}
        if not written:
            return facts
        if asked := written.intersection([term.strip(), term.strip().removesuffix("s")]):
            return [fact for fact in facts if fact.subject in asked]
        key = normalize(term)
        if key in FUNCTION_WORDS or any(sense.lemma.islower() for sense in self.senses(key)):
            return [fact for fact in facts if fact.subject not in written]
        return facts


def _first_of_each(facts: list[Triple], key: Callable[[Triple], object]) -> list[Triple]:
    first: dict[object, Triple] = {}
    for fact in facts:
        first.setdefault(key(fact), fact)
    return list(first.values())
