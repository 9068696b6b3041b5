"""Answering a whole dataset, and scoring the answers."""

import hashlib
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tacitqa import __version__
from tacitqa.api.saving import saving
from tacitqa.errors import InputError
from tacitqa.evaluation.comparison import Evaluation, base_questions
from tacitqa.evaluation.comparison import compare as compare_runs
from tacitqa.evaluation.predicting import Ask, Predictions, answer_all
from tacitqa.evaluation.report import report_html
from tacitqa.evaluation.summary import READER_ALONE, WITH_GRAPH
from tacitqa.formats.decoding import read_text
from tacitqa.formats.predictions import as_predictions, predictions_json, read_predictions
from tacitqa.formats.squad import Example, card_path, read_examples, to_examples

if TYPE_CHECKING:
    from tacitqa.api.asking import Answerer
    from tacitqa.kg.graph import Graph

Dataset = Path | Iterable[Mapping[str, Any]]
Given = Path | Mapping[str, str] | Predictions

_IDS_NAMED = 10


def predict(
    dataset: Dataset,
    output: Path | None = None,
    *,
    answerer: "Answerer | None" = None,
    model: str | Path | None = None,
    graph: "Graph | Path | bool" = True,
    device: str = "auto",
    precision: str = "auto",
    limit: int | None = None,
    ray: str | None = None,
) -> Predictions:
    """Answer each question of a file or of rows, and write {id: text} to `output` if given.

    A question that fails is left out and listed in `.failures`. An `answerer` stands in for the
    four arguments after it.
    """
    examples = _read(dataset, limit)
    answerer, make = _answerer(
        answerer, ray, model, graph=graph, device=device, precision=precision
    )
    with saving(output, [dataset, answerer.graph and answerer.graph.path]) as save:
        [run] = answer_all(partial(_systems, make, False), examples, ray)
        save(predictions_json(run.texts))
    return run


def evaluate(
    dataset: Dataset,
    predictions: Given | Sequence[Given] = (),
    report: Path | None = None,
    *,
    compare: bool = False,
    answerer: "Answerer | None" = None,
    model: str | Path | None = None,
    graph: "Graph | Path | bool" = True,
    device: str = "auto",
    precision: str = "auto",
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    ray: str | None = None,
) -> Evaluation:
    """Score `predictions`, or without any, answer the questions and score that.

    `compare` also runs the reader without the graph, and asks the base questions of level-2 ones.
    A `report` or a generated dataset implies it. `sample` takes that many questions at random.
    """
    known = _read(dataset, limit)
    examples = _sampled(known, sample, seed)
    notes = _check_gold(examples, _name(dataset))
    recipe = _data_recipe(dataset, examples, limit, sample, seed)
    bases = base_questions(examples, known)
    given = list(predictions) if isinstance(predictions, list | tuple) else [predictions]
    inputs: list[Any] = [dataset, *given]
    if given:
        runs = _given_runs(given, examples)
        bases = {id: b for id, b in bases.items() if all(b.id in run.texts for run in runs)}
        recipe["predictions"] = ", ".join(run.name for run in runs)
    else:
        settings = {"device": device, "precision": precision}
        recipe |= {} if answerer else settings
        answerer, make = _answerer(answerer, ray, model, graph=graph, **settings)
        inputs.append(answerer.graph and answerer.graph.path)
        generated = any("base_answers" in example.extra for example in examples)
        compare = compare or generated or report is not None
        bases = bases if compare else {}
        recipe |= _system_recipe(answerer)
        notes += _flattery(dataset, answerer.graph, generated)
    with saving(report, inputs) as save:
        if not given:
            asked = {example.id: example for example in (*examples, *bases.values())}
            runs = answer_all(partial(_systems, make, compare), list(asked.values()), ray)
        recipe["version"] = f"tacitqa {__version__}"
        evaluation = Evaluation(examples, compare_runs(examples, bases, runs), recipe, notes)
        if failed := evaluation.failures:
            notes.append(f"Questions that failed and scored 0: {_some(list(failed))}.")
        if report:
            save(report_html(evaluation).encode())
    return evaluation


def _name(dataset: Dataset) -> str:
    return str(dataset) if isinstance(dataset, Path) else "the rows given"


def _read(dataset: Dataset, limit: int | None) -> list[Example]:
    if isinstance(dataset, str | Mapping):
        raise InputError("a dataset is a Path or a list of rows", "dataset")
    if limit is not None and limit < 1:
        raise InputError("the limit must be 1 or more", "limit")
    if isinstance(dataset, Path):
        return list(islice(read_examples(dataset), limit))
    return list(islice(to_examples(dataset, _name(dataset)), limit))


def _sampled(examples: list[Example], sample: int | None, seed: int) -> list[Example]:
    if sample is None:
        return examples
    if sample < 1:
        raise InputError("the sample must be 1 or more", "sample")
    # Drawn by id, so that the same rows in another order or format give the same sample.
    ids = sorted(example.id for example in examples)
    chosen = set(random.Random(seed).sample(ids, min(sample, len(ids))))
    return [example for example in examples if example.id in chosen]


def _some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
    return ", ".join(ids[:_IDS_NAMED]) + more


def _check_gold(examples: Sequence[Example], name: str) -> list[str]:
    """Refuse questions without gold answers, and give notes on doubtful ones."""
    if unlabelled := [example.id for example in examples if not example.labelled]:
        raise InputError(
            f"{name}: no 'answers' to score against (an empty list means unanswerable) "
            f"for {_some(unlabelled)}",
            "dataset",
        )
    notes = []
    if not any(example.answers for example in examples):
        notes.append("No question has a gold answer, so each is scored as unanswerable.")
    if misplaced := [example.id for example in examples if example.misplaced_answers()]:
        notes.append(
            f"A gold offset doesn't point at its answer in {_some(misplaced)}. "
            "Scores use the answers' text and are not affected."
        )
    return notes


def _given_runs(given: Sequence[Any], examples: Sequence[Example]) -> list[Predictions]:
    runs: list[Predictions] = []
    file_names = [each.name for each in given if isinstance(each, Path)]
    for number, each in enumerate(given, 1):
        if isinstance(each, Path):
            name = each.name if file_names.count(each.name) == 1 else str(each)
            run = Predictions(name, read_predictions(each))
        elif isinstance(each, Predictions):
            run = replace(each)
        else:
            name = f"predictions {number}"
            run = Predictions(name, as_predictions(each, name))
        covered = {*run.texts, *run.failures}
        if missing := [example.id for example in examples if example.id not in covered]:
            raise InputError(
                f'{run.name}: no prediction ("" means no answer) for {_some(missing)}',
                "predictions",
            )
        if any(run.name == other.name for other in runs):
            run.name += f" ({number})"
        runs.append(run)
    return runs


def _answerer(
    given: "Answerer | None", ray: str | None, model: str | Path | None, **settings: Any
) -> tuple["Answerer", Callable[[], "Answerer"]]:
    """The answerer here, and how a worker gets one: the same, or on Ray one like it."""
    from tacitqa.api.asking import Answerer

    if given and ray:
        raise InputError("an Answerer cannot be sent to Ray; give its model and graph", "answerer")
    here = given or Answerer(model, **settings)
    return here, partial(Answerer, model, **settings) if ray else lambda: here


def _systems(make: Callable[[], "Answerer"], compare: bool) -> dict[str, Ask]:
    answerer = make()
    if answerer.graph is None:
        return {READER_ALONE: answerer.ask}
    baseline = {READER_ALONE: answerer.without_graph().ask} if compare else {}
    return {**baseline, WITH_GRAPH: answerer.ask}


def _data_recipe(
    dataset: Dataset, examples: Sequence[Example], limit: int | None, sample: int | None, seed: int
) -> dict[str, str]:
    digest = hashlib.sha256()
    for example in sorted(examples, key=lambda example: example.id):
        digest.update(
            f"{(example.id, example.question, example.context, example.answers)!a}".encode()
        )
    chosen = f"{len(examples):,}"
    chosen += f" at random with seed {seed}" if sample else ""
    chosen += f" from the first {limit:,} rows" if limit else ""
    return {
        "data": dataset.name if isinstance(dataset, Path) else _name(dataset),
        "questions": f"{chosen} (checksum {digest.hexdigest()[:12]})",
    }


def _system_recipe(answerer: "Answerer") -> dict[str, str]:
    graph = answerer.graph
    return {
        "model": answerer.model_name,
        "graph": f"{graph.fingerprint} ({', '.join(graph.store.sources)})" if graph else "none",
    }


def _flattery(dataset: Dataset, graph: "Graph | None", generated: bool) -> list[str]:
    """Say so when the graph is asked questions that were made from it."""
    if graph is None or not generated:
        return []
    card = card_path(dataset) if isinstance(dataset, Path) else None
    if card is None or not card.is_file():
        return [
            "These questions were generated, but their dataset card is not beside them. "
            "If the graph that answers also generated them, the scores flatter it."
        ]
    if graph.fingerprint in read_text(card):
        return [
            "The graph that answers is the graph that generated these questions, which flatters "
            "it: every question was made from something that it knows."
        ]
    return [
        "Another graph generated these questions. The scores flatter this one as far as the two "
        "share their sources."
    ]
