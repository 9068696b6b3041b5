"""Judging, explaining and reasoning about everyday statements.

The public names live in `tacitqa.api.sense`, which hands the modules here their graph and models.
"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "api.sense": ["Sense", "check", "choose", "compare", "entail", "explain"],
    "api.sense_tasks": ["evaluate", "predict"],
    "sense.results": ["Choice", "Comparison", "Entailment", "Explanation", "Verdict"],
}
__all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"tacitqa.{module}"), name)
    raise AttributeError(f"module 'tacitqa.sense' has no attribute {name!r}")
