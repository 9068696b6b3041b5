"""The values that a graph holds."""

from dataclasses import asdict, dataclass
from typing import Any

SYNONYM = "synonym_is"
DEFINITION = "definition_is"
# The object of a fact which says that there is no typical value, as for the color of a car.
VARIES = "varies"
# A fact below this confidence is shown by look-up, but is never an answer.
ANSWER_CONFIDENCE = 0.5


@dataclass(frozen=True, slots=True)
class Triple:
    """One fact. `sense` is the id of the subject's meaning, or None where no source told."""

    subject: str
    relation: str
    object: str
    confidence: float = 1.0
    sense: str | None = None
    sources: tuple[str, ...] = ()
    support: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"sources": list(self.sources)}


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a term.

    `pos` is n, v, a or r, and `field` a broad class such as noun.food. `count` is how often the
    looked-up `lemma` had this meaning in WordNet's tagged text.
    """

    id: str
    lemma: str
    pos: str
    gloss: str
    examples: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()
    field: str = ""
    count: int = 0
