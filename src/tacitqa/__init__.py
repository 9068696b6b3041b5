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
    pass

# Imported on first use, so that `import tacitqa` and `--help` stay instant.
_EXPORTS = {
    "api.asking": ["Answerer", "Library"],
    "api.graphs": ["build", "default_graph", "export", "open_graph"],
    "api.generating": ["generate"],
    "api.evaluating": ["evaluate", "predict"],
    "api.training": ["describe", "train"],
    "errors": ["TacitError"],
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
