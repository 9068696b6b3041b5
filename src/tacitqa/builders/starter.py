"""The model-written starter facts that ship in the package.

A line is `NAMES | SYNSET | relation: value, value | ...`, with `-` where WordNet has no synset.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tacitqa.errors import InputError
from tacitqa.kg.evidence import STATED, Evidence, NameRow, SenseRow, Source
from tacitqa.kg.writer import Writer
from tacitqa.text.forms import normalize

FOLDER = Path(__file__).with_name("starter_facts")
# By a value's place in its list: the first is what most people would say.
_CONFIDENCES = (0.95, 0.85, 0.8, 0.76, 0.73, 0.71, 0.7)


class Subject(NamedTuple):
    names: list[str]
    sense: str
    facts: dict[str, list[str]]


def version() -> str:
    """Changes with the facts. It is checked at every start, so the sum is a quick one."""
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in _files())):08x}"


def subjects() -> Iterator[Subject]:
    for file in _files():
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                try:
                    yield _parse(line)
                except ValueError as error:
                    raise InputError(f"{file}, line {number}: not a line of facts") from error


def add(writer: Writer) -> None:
    with writer.replacing(Source.starter, version()):
        listed = list(subjects())
        names_of: dict[str, list[str]] = {}
        for subject in listed:
            known = names_of.setdefault(subject.sense, [])
            known += [name for name in subject.names if name not in known]
        senses = [SenseRow(sense, "n", lemmas="|".join(names)) for sense, names in names_of.items()]
        names = [
            NameRow(normalize(name), subject.sense, min(place, 1))
            for subject in listed
            for place, name in enumerate(subject.names)
        ]
        writer.add_words(Source.starter, "senses", senses)
        writer.add_words(Source.starter, "names", names)
        writer.add_evidence(
            Source.starter,
            (
                (subject.sense, Evidence(relation, value, STATED, _confidence(place)))
                for subject in listed
                for relation, values in subject.facts.items()
                for place, value in enumerate(values)
            ),
        )


def _files() -> list[Path]:
    return sorted(FOLDER.glob("*.txt"))


def _confidence(place: int) -> float:
    return _CONFIDENCES[min(place, len(_CONFIDENCES) - 1)]


def _parse(line: str) -> Subject:
    listed, sense, *fields = (field.strip() for field in line.split("|"))
    names = _items(listed)
    if sense == "-":
        # WordNet numbers its senses from 01.
        sense = f"{normalize(names[0]).replace(' ', '_')}.n.00"
    pairs = (field.split(":", 1) for field in fields if field)
    return Subject(names, sense, {relation: _items(values) for relation, values in pairs})


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]
