"""A sense task's evaluation, and its HTML report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from tacitqa.evaluation import page, plots
from tacitqa.evaluation.sense import Prediction, TaskScores
from tacitqa.formats.tasks import TASKS, Item

_CALIBRATION_BINS = 10
_MOST_ROWS_SHOWN = 2_000


@dataclass(frozen=True)
class TaskEvaluation:
    """`recipe` is how to get the `scores` again."""

    scores: TaskScores
    items: Sequence[Item]
    predictions: Sequence[Prediction]
    recipe: Mapping[str, str]

    def figures(self) -> dict[str, str]:
        """The headline figures, by name."""
        scores = self.scores
        name = "BLEU" if scores.metric == "bleu" else scores.metric
        figures = {
            name: f"{scores.value:.2f}",
            f"baseline ({scores.baseline_name})": f"{scores.baseline:.2f}",
        }
        if scores.log_loss is not None:
            figures["log loss"] = f"{scores.log_loss:.3f}"
        figures["rows scored"] = f"{scores.count:,}"
        return figures | ({"rows failed": f"{scores.failed:,}"} if scores.failed else {})

    def to_dict(self) -> dict[str, Any]:
        return self.scores.to_dict() | {"recipe": dict(self.recipe)}


def report_html(evaluation: TaskEvaluation) -> str:
    scores = evaluation.scores
    pairs = [p for p in zip(evaluation.items, evaluation.predictions, strict=True) if p[0].gold]
    parts = [page.headline(evaluation.figures())]
    if scores.confusion:
        rows = ([gold, *counts.values()] for gold, counts in scores.confusion.items())
        matrix = page.table(["gold \\ predicted", *scores.confusion], rows)
        parts.append(page.section("Confusion matrix", matrix))
        parts.append(page.section("Calibration", _calibration(pairs)))
    shown = pairs[:_MOST_ROWS_SHOWN]
    title = "Rows" if shown == pairs else f"The first {len(shown):,} rows"
    parts.append(page.section(title, page.browser(_rows(scores.task, shown))))
    parts.append(page.section("Recipe", page.definitions(evaluation.recipe)))
    return page.page(f"{scores.task} on {evaluation.recipe['data']}", *parts)


def _calibration(pairs: Sequence[tuple[Item, Prediction]]) -> page.Html:
    bins = defaultdict(list)
    for item, prediction in pairs:
        if not prediction.error:
            chance = prediction.probabilities[prediction.text]
            index = min(int(chance * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
            bins[index].append((chance, prediction.text == item.label))
    points = [
        (fmean(chance for chance, _ in rows), fmean(right for _, right in rows))
        for _, rows in sorted(bins.items())
    ]
    return plots.line_plot({"predictions": points}, "probability given", "share right", True)


def _rows(
    task: str, pairs: Sequence[tuple[Item, Prediction]]
) -> Iterator[tuple[dict[str, str], page.Html]]:
    for item, prediction in pairs:
        given, labels = prediction.text, {}
        if prediction.error:
            given, labels["outcome"] = prediction.error, "failed"
        elif prediction.probabilities:
            given += f" ({prediction.probabilities[prediction.text]:.2f})"
            labels["outcome"] = "right" if prediction.text == item.label else "wrong"
        if item.genre:
            labels["genre"] = item.genre
        texts = dict(zip(TASKS[task].fields, item.texts, strict=True))
        answers = {"expected": " | ".join(item.gold), "predicted": given}
        yield labels, page.definitions({"id": item.id, **texts, **answers})
