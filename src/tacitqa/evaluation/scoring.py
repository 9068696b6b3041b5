"""One system's scores: overall, by group of questions, and by how sure it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tacitqa.evaluation.metrics import exact_match, f1
from tacitqa.evaluation.predicting import Predictions
from tacitqa.formats.squad import Example

# An answer counts as right, for calibration and for listing errors, from this F1.
RIGHT_F1 = 0.5
_BINS = 5
_RESAMPLES = 2_000


class Interval(NamedTuple):
    """A mean, from 0 to 100, with its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


class Bin(NamedTuple):
    """The answers that scored from `low` to `high`, and the share of them that were right."""

    low: float
    high: float
    total: int
    mean_score: float
    right: float


@dataclass(frozen=True)
class Scores:
    """Official EM and F1, from 0 to 100. `gain` is the paired F1 difference from the baseline."""

    total: int
    exact: float
    f1: float
    gain: Interval | None = None


def interval(values: Sequence[float]) -> Interval:
    """The mean of per-question values, or of per-question differences for a paired interval."""
    import numpy as np

    # Drawing how often each distinct value comes is the same as drawing questions, and faster.
    distinct, counts = np.unique(values, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(values), counts / len(values), _RESAMPLES)
    low, high = np.percentile(draws @ distinct / len(values), [2.5, 97.5])
    return Interval(100 * fmean(values), 100 * float(low), 100 * float(high))


class Marks:
    """Each question's exact match and F1 under one system. A failed question has 0 for both."""

    def __init__(self, predictions: Predictions, examples: Sequence[Example]) -> None:
        self.predictions = predictions
        self.exact, self.f1 = {}, {}
        for example in examples:
            text = predictions.texts.get(example.id)
            self.exact[example.id] = 0.0 if text is None else exact_match(text, example.answers)
            self.f1[example.id] = 0.0 if text is None else f1(text, example.answers)

    def scores(self, ids: Sequence[str], baseline: "Marks") -> Scores:
        gain = None
        if baseline is not self:
            gain = interval([self.f1[id] - baseline.f1[id] for id in ids])
        exact, overlap = (100 * fmean(marks[id] for id in ids) for marks in (self.exact, self.f1))
        return Scores(len(ids), exact, overlap, gain)

    def calibration(self, ids: Sequence[str]) -> list[Bin]:
        """How often the answers in each range of score were right. No-answers are left out."""
        binned: dict[int, list[tuple[float, bool]]] = {}
        for id in ids:
            if (answer := self.predictions.answers.get(id)) and answer.text:
                number = min(int(answer.score * _BINS), _BINS - 1)
                binned.setdefault(number, []).append((answer.score, self.f1[id] >= RIGHT_F1))
        return [
            Bin(n / _BINS, (n + 1) / _BINS, len(pairs), *map(fmean, zip(*pairs, strict=True)))
            for n, pairs in sorted(binned.items())
        ]
