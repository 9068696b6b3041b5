"""A user's own facts and removals. They are also kept in a plain file beside the graph."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tacitqa import home, progress
from tacitqa.builders import rdf_facts
from tacitqa.builders.inputs import Report, version_of
from tacitqa.errors import GraphError
from tacitqa.formats.decoding import suffix_of
from tacitqa.formats.tables import Row, read_rows
from tacitqa.kg.evidence import REMOVED, STATED, Evidence, Source
from tacitqa.kg.graph import Graph
from tacitqa.kg.naming import relation_key
from tacitqa.kg.store import own_facts_file
from tacitqa.kg.triples import SYNONYM
from tacitqa.kg.writer import Writer
from tacitqa.text.forms import is_acronym, normalize

_COLUMNS = ("subject", "relation", "object")


class OwnFact(NamedTuple):
    """`sources` is empty for a fact of the user's own, and set for one that was exported."""

    subject: str
    relation: str
    object: str
    remove: bool = False
    confidence: float = 1.0
    sense: str = ""
    sources: str = ""
    support: str = ""


def merge(graph: Path, paths: Sequence[Path]) -> tuple[list[OwnFact], list[Report]]:
    """The facts kept beside `graph`, then those in `paths`. The last word on a fact stands."""
    kept = own_facts_file(graph)
    reports = [Report(path) for path in paths]
    facts: dict[tuple[str, ...], dict[str, OwnFact]] = {}
    for report in [Report(kept)] * kept.exists() + reports:
        for row in progress.track(_rows(report.path), f"Reading {report.path.name}, facts"):
            fact = _parse(row)
            report.used += 1
            by_sense = facts.setdefault(_identity(fact), {})
            if fact.remove or any(earlier.remove for earlier in by_sense.values()):
                by_sense.clear()
            by_sense[fact.sense] = fact
        if report.path != kept:
            report.finish("rows with a subject, a relation and an object")
    return [fact for by_sense in facts.values() for fact in by_sense.values()], reports


def save(graph: Path, facts: Iterable[OwnFact]) -> None:
    with home.atomic_path(own_facts_file(graph)) as draft, draft.open("wb") as stream:
        for fact in facts:
            given = {k: v for k, v in fact._asdict().items() if v != fact._field_defaults.get(k)}
            stream.write(json.dumps(given, ensure_ascii=False).encode() + b"\n")


def restore(graph: Path) -> None:
    """Write the plain file again, if the graph was moved without it."""
    if own_facts_file(graph).exists():
        return
    with suppress(GraphError), Graph(graph) as opened:
        rows = opened.store.rows(f"SELECT lines FROM evidence WHERE source = {Source.user:d}")
        if rows:
            save(graph, (_from_evidence(e) for (lines,) in rows for e in Evidence.unpack(lines)))


def saved_version(graph: Path) -> str | None:
    kept = own_facts_file(graph)
    return version_of([kept]) if kept.exists() else None


def add(writer: Writer, facts: Iterable[OwnFact], version: str, paths: Sequence[Path]) -> None:
    with writer.replacing(Source.user, version, paths):
        writer.add_evidence(Source.user, (pair for fact in facts for pair in _evidence(fact)))


def _evidence(fact: OwnFact) -> Iterator[tuple[str, Evidence]]:
    pairs = [(fact.subject, fact.object)]
    if fact.relation == SYNONYM and not fact.sources:
        pairs.append((fact.object, fact.subject))
    cue = REMOVED if fact.remove else STATED
    details = (fact.confidence, fact.sense, fact.support)
    for subject, value in pairs:
        yield (
            normalize(subject),
            Evidence(fact.relation, value, cue, *details, subject, fact.sources),
        )


def _from_evidence(said: Evidence) -> OwnFact:
    details = (said.weight, said.sense, said.credit, said.support)
    return OwnFact(said.subject, said.relation, said.object, said.cue == REMOVED, *details)


def _identity(fact: OwnFact) -> tuple[str, ...]:
    subject, value = (t if is_acronym(t) else normalize(t) for t in (fact.subject, fact.object))
    both_ways = fact.relation == SYNONYM and not fact.sources
    return fact.relation, *(sorted([subject, value]) if both_ways else [subject, value])


def _rows(path: Path) -> Iterator[Row]:
    if suffix_of(path) in rdf_facts.FORMATS:
        return rdf_facts.read_rows(path)
    return read_rows(path, _COLUMNS)


def _parse(row: Row) -> OwnFact:
    subject, relation, value = (" ".join(row.text(name).split()) for name in _COLUMNS)
    if not normalize(subject) or not relation_key(relation):
        raise row.error("the subject and the relation must each hold a word")
    return OwnFact(
        subject,
        relation_key(relation),
        value,
        row.flag("remove"),
        _confidence(row),
        row.text("sense", "").strip(),
        _sources(row),
        row.text("support", "").strip(),
    )


def _confidence(row: Row) -> float:
    written = row.text("confidence", "1").strip()
    try:
        confidence = float(written.replace(",", "."))
    except ValueError:
        confidence = -1
    if not 0 <= confidence <= 1:
        raise row.error(f"'confidence' should be a number from 0 to 1, not {written[:40]!r}")
    return confidence


def _sources(row: Row) -> str:
    """A list, or in a table a JSON list or names separated by commas."""
    listed: Any = row.get("sources") or []
    if not isinstance(listed, list):
        listed = [name.strip("[]\"' ") for name in str(listed).replace(";", ",").split(",")]
    return ",".join(filter(None, map(str, listed)))
