"""What a question gets back."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from tacitqa.kg.triples import Triple

Kind = Literal["text", "attribute", "synonym", "definition", "yes_no", "comparison", "none"]


@dataclass(frozen=True, slots=True)
class Evidence:
    """The words that an answer rests on: the article from `start` to `end` is `text`.

    `id` and `metadata` are those of a passage that the caller supplied.
    """

    source: str | None
    page: int | None
    text: str
    start: int
    end: int
    sentence: str
    sentence_start: int
    id: str | None = None
    metadata: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """`score` is the estimated chance of being right. With no answer, `text` is None."""

    question: str
    text: str | None
    kind: Kind
    score: float
    reason: str | None = None
    evidence: Evidence | None = None
    facts: tuple[Triple, ...] = ()
    alternatives: tuple["Answer", ...] = ()
    skipped: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The shape that `ask --json` and the HTTP API give."""
        return {
            "question": self.question,
            "answer": self.text,
            "kind": self.kind,
            "score": round(self.score, 4),
            "reason": self.reason,
            "evidence": asdict(self.evidence) if self.evidence else None,
            "facts": [fact.to_dict() for fact in self.facts],
            "alternatives": [other.to_dict() for other in self.alternatives],
            "skipped": list(self.skipped),
        }
