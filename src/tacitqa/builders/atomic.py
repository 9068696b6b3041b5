"""ATOMIC: the intents, needs, effects and reactions of events, in its 2019 and 2020 layouts."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tacitqa import progress
from tacitqa.builders.inputs import Report, version_of
from tacitqa.builders.tally import tally
from tacitqa.formats.decoding import lines
from tacitqa.formats.tables import read_rows
from tacitqa.kg.evidence import EDGE, Evidence, Source
from tacitqa.kg.writer import Writer
from tacitqa.text.forms import normalize

_EVENT_RELATIONS = {
    "xIntent": "intent",
    "xNeed": "need",
    "xAttr": "trait",
    "xEffect": "effect",
    "xReact": "reaction",
    "xWant": "want",
    "oEffect": "effect_on_others",
    "oReact": "reaction_of_others",
    "oWant": "want_of_others",
}
_RELATIONS = _EVENT_RELATIONS | {
    "xReason": "intent",
    "Causes": "effect",
    "Desires": "want",
    "HinderedBy": "obstacle",
    "isAfter": "earlier_event",
    "isBefore": "later_event",
    "ObjectUse": "purpose",
    "AtLocation": "location",
    "CapableOf": "ability",
    "HasProperty": "property",
    "MadeUpOf": "part",
}
_PERSON = re.compile(r"\bperson ?([xyz])\b", re.IGNORECASE)


def add(writer: Writer, paths: Sequence[Path]) -> list[Report]:
    reports = [Report(path) for path in paths]
    with writer.replacing(Source.atomic, version_of(paths), paths):
        found = (pair for report in reports for pair in _evidence(report))
        writer.add_evidence(Source.atomic, tally(found))
    return reports


def _evidence(report: Report) -> Iterator[tuple[str, Evidence]]:
    header = next(filter(str.strip, lines(report.path)), "")
    triples = (
        _triples_2019
        if "xintent" in header.lower() and "event" in header.lower()
        else _triples_2020
    )
    for head, name, tail in progress.track(triples(report), f"Reading {report.path.name}, rows"):
        tail = _PERSON.sub(lambda found: f"Person{found[1].upper()}", tail).strip(" .")
        # A blank is a word of the event, and `normalize` would drop it.
        event = normalize(re.sub("_{2,}", "something", head))
        if name not in _RELATIONS:
            report.skipped[name] += 1
        elif not event or tail.lower() in ("", "none"):
            report.skipped["none"] += 1
        else:
            report.used += 1
            yield event, Evidence(_RELATIONS[name], tail, EDGE)
    report.finish("ATOMIC rows of a head, a relation and a tail")


def _triples_2020(report: Report) -> Iterator[tuple[str, str, str]]:
    for number, line in enumerate(lines(report.path), 1):
        match line.split("\t"):
            case [head, name, tail]:
                yield head, name.strip(), tail
            case _ if line.strip():
                report.add_malformed(number)


def _triples_2019(report: Report) -> Iterator[tuple[str, str, str]]:
    for row in read_rows(report.path, ["event", "xIntent"]):
        try:
            cells = {name: json.loads(row.text(name, "[]")) for name in _EVENT_RELATIONS}
        except (ValueError, RecursionError):
            cells = {}
        if not cells or not all(isinstance(tails, list) for tails in cells.values()):
            report.add_malformed(row.line)
            continue
        for name, tails in cells.items():
            yield from ((row.text("event", ""), name, str(tail)) for tail in tails)
