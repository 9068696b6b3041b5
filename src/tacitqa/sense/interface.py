"""What a system implements to serve a task. Each item is a task's texts, in `Task.fields` order."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable

Texts = tuple[str, ...]


@runtime_checkable
class Classifier(Protocol):
    """Serves a task that picks a label."""

    def probabilities(self, items: Sequence[Texts]) -> Iterable[Mapping[str, float]]:
        """For each item, in order, the probability of each label, spelled as in `Task.labels`."""


@runtime_checkable
class Explainer(Protocol):
    """Serves comve-c."""

    def reasons(self, items: Sequence[Texts]) -> Iterable[Sequence[str]]:
        """For each item, in order, why its statement is against common sense, best first."""


System = Classifier | Explainer
