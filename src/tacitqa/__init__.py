"""Question answering that reads what a text leaves unsaid, through a commonsense graph."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# These libraries report usage unless told not to before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")

if TYPE_CHECKING:
    from tacitqa import sense as sense
    from tacitqa.api.asking import Answerer as Answerer
    from tacitqa.api.asking import Library as Library
    from tacitqa.api.evaluating import evaluate as evaluate
    from tacitqa.api.evaluating import predict as predict
    from tacitqa.api.generating import generate as generate
    from tacitqa.api.generating import generate_file as generate_file
    from tacitqa.api.graphs import build as build
    from tacitqa.api.graphs import default_graph as default_graph
    from tacitqa.api.graphs import export as export
    from tacitqa.api.graphs import open_graph as open_graph
    from tacitqa.api.training import describe as describe
    from tacitqa.api.training import train as train
    from tacitqa.errors import TacitError as TacitError
    from tacitqa.formats.documents import Document as Document
    from tacitqa.kg.graph import Graph as Graph
    from tacitqa.kg.triples import Triple as Triple
    from tacitqa.qa.answer import Answer as Answer
    from tacitqa.qa.answer import Evidence as Evidence
    from tacitqa.qa.reader import Reader as Reader
    from tacitqa.qa.reader import Span as Span

# Imported on first use, so that `import tacitqa` and `--help` stay instant.
_EXPORTS = {
    "api.asking": ["Answerer", "Library"],
    "api.graphs": ["build", "default_graph", "export", "open_graph"],
    "api.generating": ["generate", "generate_file"],
    "api.evaluating": ["evaluate", "predict"],
    "api.training": ["describe", "train"],
    "errors": ["TacitError"],
    "formats.documents": ["Document"],
    "kg.graph": ["Graph"],
    "kg.triples": ["Triple"],
    "qa.answer": ["Answer", "Evidence"],
    "qa.reader": ["Reader", "Span"],
}


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"tacitqa.{module}"), name)
    if name == "sense":
        return import_module("tacitqa.sense")
    raise AttributeError(f"module 'tacitqa' has no attribute {name!r}")
