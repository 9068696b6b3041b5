"""Train a model for a task, and describe a task's file."""

from pathlib import Path
from typing import Any

from tacitqa import home
from tacitqa.api.graphs import open_graph
from tacitqa.errors import InputError
from tacitqa.kg.graph import Graph
from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.training import systems
from tacitqa.training.description import Description, describe_file, description_page
from tacitqa.training.folder import Manifest, check_output
from tacitqa.training.job import Job, Resources
from tacitqa.training.rows import read_corpus, read_labelled
from tacitqa.training.run import checkpoint_folder, run
from tacitqa.training.settings import choose_settings


def train(
    task: str,
    file: Path,
    model: str | Path,
    output: Path,
    *,
    gold: Path | None = None,
    validation: Path | None = None,
    validation_gold: Path | None = None,
    limit: int | None = None,
    overwrite: bool = False,
    graph: Graph | Path | bool = True,
    device: str = "auto",
    precision: str = "auto",
    **settings: Any,
) -> Manifest:
    """Train `model` on `file`, and save it as the folder `output`.

    `model` is a checkpoint or the name of an earlier system, and `settings` are those of
    `training.settings`, such as `epochs`. After an interruption, the same call resumes.
    """
    system = systems.system_for(task, model)
    start = find_checkpoint(model) if system == systems.CHECKPOINT else None
    inputs = [file, gold, validation, validation_gold, start.local if start else None]
    check_output(output, overwrite, inputs)
    if system == "ngram":
        rows, faults = read_corpus(file, gold, limit)
    else:
        rows, faults = read_labelled(task, file, gold, limit)
    held_out = _validation_rows(task, validation, validation_gold)
    chosen = choose_settings(str(model), systems.module_of(task, system).DEFAULTS, settings)
    resources = Resources(open_graph(graph) if system == "wordnet" else None, device, precision)
    destination = output.resolve()
    recipe = [task, model, start and start.version(), chosen, *rows]
    checkpoints = checkpoint_folder(destination, recipe)
    job = Job(task, str(model), rows, held_out, chosen, resources, checkpoints)
    for reason, is_unfit in faults.items():
        job.leave_out(reason, is_unfit)
    with home.locked(destination), home.writing(output):
        # Another run may have finished while this one waited.
        check_output(output, overwrite, inputs)
        return run(job, system, file, destination)


def _validation_rows(task: str, file: Path | None, gold: Path | None) -> list[Any]:
    if file is None:
        if gold:
            raise InputError("validation gold needs a validation file", "validation")
        return []
    rows, faults = read_labelled(task, file, gold)
    if usable := [row for row in rows if not any(is_unfit(row) for is_unfit in faults.values())]:
        return usable
    raise InputError(f"{file}: has no row to validate on", "validation")


def describe(
    task: str,
    file: Path,
    *,
    gold: Path | None = None,
    limit: int | None = None,
    report: Path | None = None,
) -> Description:
    """Count what is in a task's file. `report` is an HTML page to write, with plots."""
    if report:
        home.refuse_to_replace(report, [file, gold])
    description = describe_file(task, file, gold, limit)
    if report:
        home.write_text(report, description_page(description))
    return description
