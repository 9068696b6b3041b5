"""Which module is behind each task and `--model`, and loading what was trained.

A system's module has `DEFAULTS` (the settings that it takes), `train(job, folder)`, which fills
the folder and returns the curves, and a class `System(task, folder, resources)` to serve it.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from tacitqa.errors import InputError, MissingExtraError, ModelError, TacitError
from tacitqa.training.folder import is_trained, read_manifest
from tacitqa.training.job import Resources

if TYPE_CHECKING:
    from tacitqa.kg.graph import Graph
    from tacitqa.sense.interface import System

# Stands for any model that is not one of the named systems.
CHECKPOINT = "checkpoint"
SYSTEMS = {
    "reader": {CHECKPOINT: "reader"},
    "comve-a": {CHECKPOINT: "multiple_choice", "ngram": "ngram"},
    "comve-b": {CHECKPOINT: "multiple_choice"},
    "comve-c": {CHECKPOINT: "reason_writer", "seq2seq": "seq2seq"},
    "mnli": {
        CHECKPOINT: "pair_classifier",
        "xgboost": "boosted_trees",
        "wordnet": "wordnet_similarity",
        "bimpm": "bimpm",
    },
    "socialiqa": {CHECKPOINT: "multiple_choice"},
    "babi": {"lstm": "story_lstm"},
}
MASKED, CAUSAL = ("ForMaskedLM",), ("ForCausalLM", "LMHeadModel")
_EXTRA_LIBRARIES = ("rapidfuzz", "xgboost")


def system_for(task: str, model: str | Path) -> str:
    """The name of the system that `model` asks for. A `Path` is always a checkpoint."""
    if task not in SYSTEMS:
        raise InputError(f"unknown task {task!r}; choose from {', '.join(SYSTEMS)}", "task")
    is_named = any(model in named for named in SYSTEMS.values())
    system = str(model) if is_named else CHECKPOINT
    if system not in SYSTEMS[task]:
        choices = (f"a {name}" if name == CHECKPOINT else name for name in SYSTEMS[task])
        raise InputError(f"'{model}' does not fit {task}; use {' or '.join(choices)}", "model")
    return system


def module_of(task: str, system: str) -> ModuleType:
    try:
        return import_module(f"tacitqa.training.{SYSTEMS[task][system]}")
    except ModuleNotFoundError as error:
        if error.name in _EXTRA_LIBRARIES:
            raise MissingExtraError(system, "train") from error
        raise


def serves(task: str, model: str | Path) -> bool:
    """Whether `load` is the way to use `model`: a trained folder, or a plain language model."""
    if is_trained(model):
        return True
    if model in SYSTEMS.get(task, ()) and not Path(model).is_dir():
        raise ModelError(f"{model} has to be trained first: see tacitqa train --help")
    return task == "comve-a" and is_built_as(model, (*MASKED, *CAUSAL))


def is_built_as(model: str | Path, endings: tuple[str, ...]) -> bool:
    """Whether the checkpoint's transformers class has a name with one of these endings."""
    from tacitqa.models.checkpoints import find_checkpoint

    architectures = find_checkpoint(model).config().get("architectures") or []
    return any(name.endswith(endings) for name in architectures)


def load(
    task: str,
    model: str | Path,
    graph: "Graph | None" = None,
    device: str = "auto",
    precision: str = "auto",
) -> "System":
    """The system that serves a sense task with a model for which `serves` is true."""
    resources = Resources(graph, device, precision)
    if not is_trained(model):
        from tacitqa.training.perplexity import System as Perplexity

        return Perplexity(model, resources)
    folder = Path(model).expanduser()
    manifest = read_manifest(folder)
    if manifest.task != task:
        raise ModelError(f"{folder} was trained for {manifest.task}, not for {task}")
    try:
        return module_of(task, manifest.system).System(task, folder, resources)
    except (TacitError, ImportError):
        raise
    # Each library has its own error for a file that is missing or cut short.
    except Exception as error:
        from tacitqa.models.checkpoints import first_line

        raise ModelError(f"the trained folder {folder} is damaged: {first_line(error)}") from error
