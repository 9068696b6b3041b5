"""What sources say, as it is stored. Look-up fuses evidence into facts."""

from enum import IntEnum
from typing import NamedTuple

# Two terms go together, and no source says how.
RELATED = "related_to"

# Cues that every source may use. A stated fact has its confidence as its weight.
STATED = "stated"
REMOVED = "removed"
DENIED = "denied"


class Source(IntEnum):
    """The numbers are stored in graph files and never change."""

    user = 0
    starter = 1
    wordnet = 2
    conceptnet = 3
    wikipedia = 4
    atomic = 5


class Evidence(NamedTuple):
    """One thing that a source says.

    `about` is a sense id where the source speaks of a sense under all its names, and otherwise a
    term's key, which `sense` may narrow. `cue` is how the source said it, such as a ConceptNet
    edge or a pattern in a sentence. `subject` is the term as a user wrote it, and `credit` the
    sources that an imported fact came with, as a JSON list.
    """

    about: str
    relation: str
    object: str
    cue: str
    sense: str = ""
    weight: float = 1
    support: str | None = None
    subject: str | None = None
    credit: str | None = None


class SenseRow(NamedTuple):
    id: str
    pos: str
    field: str
    gloss: str
    examples: str
    lemmas: str
    links: str

    @classmethod
    def of(
        cls,
        id: str,
        pos: str,
        lemmas: list[str],
        field: str = "",
        gloss: str = "",
        examples: list[str] | None = None,
        links: dict[str, list[str]] | None = None,
    ) -> "SenseRow":
        packed = "|".join(" ".join([kind, *ids]) for kind, ids in (links or {}).items() if ids)
        return cls(id, pos, field, gloss, "|".join(examples or ()), "|".join(lemmas), packed)


class NameRow(NamedTuple):
    term: str
    sense: str
    rank: int
    uses: int = 0
