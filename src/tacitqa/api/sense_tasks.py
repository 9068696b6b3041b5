"""Predicting and scoring a whole file of a sense task."""

import io
import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tacitqa import __version__
from tacitqa.api.saving import saving
from tacitqa.api.sense import Sense
from tacitqa.errors import InputError
from tacitqa.evaluation.sense import Prediction, predict_items, score
from tacitqa.evaluation.sense_report import TaskEvaluation, report_html
from tacitqa.formats.tables import write_csv
from tacitqa.formats.tasks import Item, gold_beside, read_items


def predict(
    task: str, file: Path, output: Path | None = None, *, limit: int | None = None, **settings: Any
) -> list[Prediction]:
    """Predict each row of `file`, in order. `settings` are those of `Sense`.

    `output` gets one bare label a line, or as a .csv, ComVE's `id,label`. A row that fails has an
    `error`, and no label.
    """
    file = Path(file)
    items = _first(read_items(task, file), limit)
    sense = Sense(**settings)
    with saving(output, [file, gold_beside(file), sense.graph and sense.graph.path]) as save:
        predictions = predict_items(task, sense.system(task), items)
        as_csv = output is not None and Path(output).suffix.lower() == ".csv"
        save((_csv(predictions) if as_csv else _lines(predictions)).encode())
    return predictions


def evaluate(
    task: str,
    file: Path,
    gold: Path | None = None,
    report: Path | None = None,
    *,
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    **settings: Any,
) -> TaskEvaluation:
    """Predict the rows of `file` that have gold, and score them. `settings` are those of `Sense`.

    `limit` takes the first rows, and `sample` that many at random.
    """
    file, gold = Path(file), Path(gold) if gold else None
    items = _first(read_items(task, file, gold, labelled=True), limit)
    items = [item for item in items if item.gold]
    if sample is not None:
        random.Random(seed).shuffle(items)
        items = _first(items, sample)
    sense = Sense(**settings)
    recipe = {
        "data": file.name,
        "rows": f"{len(items):,}" + (f" at random with seed {seed}" if sample else ""),
        "model": sense.model_name,
        "graph": sense.graph.fingerprint if sense.graph else "none",
        "precision": settings.get("precision", "auto"),
        "version": f"tacitqa {__version__}",
    }
    with saving(report, [file, gold, gold_beside(file), sense.graph and sense.graph.path]) as save:
        predictions = predict_items(task, sense.system(task), items)
        evaluation = TaskEvaluation(score(task, items, predictions), items, predictions, recipe)
        if report:
            save(report_html(evaluation).encode())
    return evaluation


def _first(items: list[Item], count: int | None) -> list[Item]:
    if count is not None and count < 1:
        raise InputError(f"the number of rows must be at least 1, not {count}", "limit")
    return items[:count]


def _lines(predictions: Sequence[Prediction]) -> str:
    return "".join(f"{prediction.text}\n" for prediction in predictions)


def _csv(predictions: Sequence[Prediction]) -> str:
    stream = io.StringIO(newline="")
    write_csv(stream, ["id", "text"], map(asdict, predictions))
    _, _, without_header = stream.getvalue().partition("\n")
    return without_header
