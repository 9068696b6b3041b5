"""Running a system over a sense task's rows, and scoring it by the task's official metric."""

import logging
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from tacitqa import progress
from tacitqa.errors import InputError
from tacitqa.formats.tasks import Item, Task, task_named
from tacitqa.sense.checks import check_row
from tacitqa.sense.interface import Classifier, System

logger = logging.getLogger(__name__)

_BATCH_SIZE = 32
_BLEU_ORDER = 4
_LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True, slots=True)
class Prediction:
    """`text` is the label, or for comve-c the best reason. A row that failed has an `error`."""

    id: str
    text: str = ""
    probabilities: Mapping[str, float] = field(default_factory=dict)
    error: str | None = None


@dataclass(frozen=True, slots=True)
class TaskScores:
    """`value` and `baseline` run from 0 to 100. `confusion[gold][predicted]` counts rows.

    `count` rows have gold and are scored. `failed` of them got no prediction and count as wrong.
    """

    task: str
    metric: str
    value: float
    baseline: float
    baseline_name: str
    count: int
    failed: int
    log_loss: float | None = None
    confusion: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def predict_items(task: str, system: System, items: Sequence[Item]) -> list[Prediction]:
    """One prediction for each item, in order. A row that cannot be judged is logged and kept."""
    kind = task_named(task)
    predictions: list[Prediction] = []
    with progress.step(f"Predicting {task}", len(items)) as advance:
        for start in range(0, len(items), _BATCH_SIZE):
            batch = items[start : start + _BATCH_SIZE]
            predictions += _predict_apart(kind, system, batch)
            advance(len(batch))
    return predictions


def _predict_apart(task: Task, system: System, items: Sequence[Item]) -> list[Prediction]:
    """Predict a batch whole, or row by row if something in it is refused."""
    try:
        for item in items:
            check_row(task, item.texts)
        return _predict(system, items)
    except InputError as error:
        if len(items) > 1:
            return [each for item in items for each in _predict_apart(task, system, [item])]
        logger.warning("%s: %s", items[0].place, error)
        return [Prediction(items[0].id, error=str(error))]


def _predict(system: System, items: Sequence[Item]) -> list[Prediction]:
    texts = [item.texts for item in items]
    if isinstance(system, Classifier):
        return [
            Prediction(item.id, max(chances, key=chances.__getitem__), chances)
            for item, chances in zip(items, system.probabilities(texts), strict=True)
        ]
    return [
        Prediction(item.id, " ".join(reasons[0].split()) if reasons else "")
        for item, reasons in zip(items, system.reasons(texts), strict=True)
    ]


def score(task: str, items: Sequence[Item], predictions: Sequence[Prediction]) -> TaskScores:
    """Score the items that have gold, beside the trivial baseline on the same items."""
    pairs = [pair for pair in zip(items, predictions, strict=True) if pair[0].gold]
    if not pairs:
        raise InputError(f"none of the {task} rows has a gold answer", "gold")
    count, failed = len(pairs), sum(bool(prediction.error) for _, prediction in pairs)
    if task_named(task).writes_reasons:
        references = [item.gold for item, _ in pairs]
        bleu = comve_bleu([prediction.text for _, prediction in pairs], references)
        copied = comve_bleu([item.texts[0] for item, _ in pairs], references)
        return TaskScores(task, "bleu", bleu, copied, "copying the statement", count, failed)
    cells = Counter((item.gold[0], prediction.text) for item, prediction in pairs)
    labels = task_named(task).labels or sorted({name for cell in cells for name in cell} - {""})
    [(commonest, hits)] = Counter(item.gold[0] for item, _ in pairs).most_common(1)
    losses = [
        -math.log(max(prediction.probabilities.get(item.gold[0], 0), _LEAST_PROBABILITY))
        for item, prediction in pairs
        if not prediction.error
    ]
    return TaskScores(
        task,
        "accuracy",
        100 * sum(cells[label, label] for label in labels) / count,
        100 * hits / count,
        f"always {commonest}",
        count,
        failed,
        fmean(losses) if losses else None,
        {gold: {label: cells[gold, label] for label in labels} for gold in labels},
    )


def comve_bleu(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Corpus BLEU-4 as ComVE's scorer has it, from 0 to 100.

    Tokens are split at spaces and keep their case. Unlike other BLEUs, the brevity penalty takes
    each item's shortest reference.
    """
    matched, written = [0] * _BLEU_ORDER, [0] * _BLEU_ORDER
    for output, given in zip(outputs, references, strict=True):
        allowed: Counter[tuple[str, ...]] = Counter()
        for reference in given:
            allowed |= _ngrams(reference)
        for ngram, count in _ngrams(output).items():
            written[len(ngram) - 1] += count
            matched[len(ngram) - 1] += min(count, allowed[ngram])
    if not all(matched):
        return 0.0
    shortest = sum(min(len(reference.split()) for reference in given) for given in references)
    precision = fmean(math.log(m / w) for m, w in zip(matched, written, strict=True))
    return 100 * math.exp(precision + min(0, 1 - shortest / written[0]))


def _ngrams(text: str) -> Counter[tuple[str, ...]]:
    tokens = text.split()
    return Counter(
        tuple(tokens[start : start + order])
        for order in range(1, _BLEU_ORDER + 1)
        for start in range(len(tokens) - order + 1)
    )
