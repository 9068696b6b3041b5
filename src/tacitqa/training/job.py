"""What a system is given to train on, and what it reports back."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tacitqa.kg.graph import Graph


@dataclass(frozen=True)
class Resources:
    """What a system runs with."""

    graph: "Graph | None" = None
    device: str = "auto"
    precision: str = "auto"


@dataclass(frozen=True)
class Job:
    """Rows are `Example`s for the reader and `Item`s otherwise. `left_out` counts by reason."""

    task: str
    model: str
    rows: list[Any]
    validation: list[Any]
    settings: Mapping[str, Any]
    resources: Resources
    checkpoints: Path
    left_out: Counter[str] = field(default_factory=Counter)

    def leave_out(self, reason: str, is_unfit: Callable[[Any], bool]) -> None:
        """Take rows out of training, and count them."""
        kept = [row for row in self.rows if not is_unfit(row)]
        self.left_out.update([reason] * (len(self.rows) - len(kept)))
        self.rows[:] = kept


class Point(NamedTuple):
    """One point of the curves. `split` is train or validation; `accuracy` is in percent."""

    split: str
    epoch: float
    loss: float
    accuracy: float
