"""What sources say, as it is stored. Look-up fuses evidence into facts."""

from enum import IntEnum
from typing import Any, NamedTuple

# WordNet's classes of things that can be seen or touched.
_CONCRETE = "Tops animal artifact body food object phenomenon plant substance"
CONCRETE_FIELDS = frozenset(f"noun.{name}" for name in _CONCRETE.split())

# Two terms go together, and no source says how.
RELATED = "related_to"

# Cues that every source may use. A stated fact has its confidence as its weight.
STATED = "stated"
REMOVED = "removed"
DENIED = "denied"
# An edge of a crowd's graph, read from its start or from its end.
EDGE = "edge"
BACK = "back"


class Source(IntEnum):
    """The numbers are stored in graph files and never change."""

    user = 0
    starter = 1
    wordnet = 2
    conceptnet = 3
    wikipedia = 4
    atomic = 5


class Evidence(NamedTuple):
    """One thing that a source says about a term or a sense.

    `cue` is how the source said it, such as by an edge or a pattern in a sentence. `sense` narrows
    a term to one meaning. `subject` is the term as a user wrote it, and `credit` the sources that
    an imported fact came with, separated by commas.
    """

    relation: str
    object: str
    cue: str
    weight: float = 1.0
    sense: str = ""
    support: str = ""
    subject: str = ""
    credit: str = ""

    def pack(self) -> str:
        """One line, as it is stored. Builders in a hurry write such lines themselves."""
        fields = (*self[:3], "" if self.weight == 1 else repr(self.weight), *self[4:])
        return "\t".join(" ".join(field.split()) for field in fields).rstrip("\t") + "\n"

    @classmethod
    def unpack(cls, lines: str) -> list["Evidence"]:
        found = []
        for line in lines.split("\n")[:-1]:
            fields: list[Any] = (line + "\t\t\t\t\t").split("\t")[:8]
            fields[3] = float(fields[3] or 1)
            found.append(cls._make(fields))
        return found


class Clue(NamedTuple):
    """Evidence and who gave it."""

    source: Source
    evidence: Evidence


class SenseRow(NamedTuple):
    """The columns are explained in schema.sql."""

    id: str
    pos: str
    field: str = ""
    gloss: str = ""
    examples: str = ""
    lemmas: str = ""
    links: str = ""


class NameRow(NamedTuple):
    term: str
    sense: str
    rank: int
    uses: int = 0
