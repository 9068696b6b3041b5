"""What the generator makes, and how it says no."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tacitqa.kg.triples import Triple

if TYPE_CHECKING:
    from tacitqa.formats.squad import Example

KINDS = ("synonym", "definition", "attribute")
BASE = "base"
COLUMNS = (
    *("id", "kind", "title", "context", "question", "answers"),
    *("base_question", "base_id", "base_answers", "facts"),
)
FACT_FIELDS = ("subject", "relation", "object", "sense")

Row = dict[str, Any]


class Skip(Exception):
    """No question of this kind can be trusted here. The message is the reason that is counted."""


@dataclass(frozen=True)
class Variant:
    """A new question. `answers` replace the base question's, unless they are None."""

    kind: str
    question: str
    facts: tuple[Triple, ...] = ()
    answers: tuple[str, ...] | None = None

    def to_row(self, base: "Example") -> Row:
        answers, base_answers = (_answers(base.answers, base.starts) for _ in range(2))
        id = base.id
        if self.answers is not None:
            id = f"{self.kind}-{self.facts[0].relation}-{id}"
            answers = _answers(self.answers, (-1,) * len(self.answers))
        elif self.facts:
            id = f"{self.kind}-{self.facts[0].subject}-{id}"
        facts = [{name: getattr(fact, name) for name in FACT_FIELDS} for fact in self.facts]
        values = (id, self.kind, base.title or "", base.context, self.question, answers)
        return dict(
            zip(COLUMNS, (*values, base.question, base.id, base_answers, facts), strict=True)
        )


def _answers(texts: tuple[str, ...], starts: tuple[int, ...]) -> dict[str, list[Any]]:
    return {"text": list(texts), "answer_start": list(starts)}


@dataclass
class Tally:
    """Counts of a run. A base question that gives no row of a kind is one skip of that kind."""

    read: int = 0
    rows: Counter[str] = field(default_factory=Counter)
    skips: dict[str, Counter[str]] = field(default_factory=dict)
    misplaced_ids: list[str] = field(default_factory=list)

    def skip(self, kind: str, reason: str) -> None:
        self.skips.setdefault(kind, Counter())[reason] += 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "read": self.read,
            "rows": dict(self.rows),
            "skips": {kind: dict(reasons.most_common()) for kind, reasons in self.skips.items()},
            "misplaced_ids": self.misplaced_ids,
        }
