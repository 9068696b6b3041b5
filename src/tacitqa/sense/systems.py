"""The pretrained models, serving each task through the interface that trained systems have too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tacitqa.errors import ModelError
from tacitqa.formats.tasks import task_named
from tacitqa.kg.graph import Graph
from tacitqa.parallel import ordered_map
from tacitqa.sense import choices, stories, validation
from tacitqa.sense.entailment import Inference, entailment
from tacitqa.sense.interface import System, Texts
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.reasons import write_reasons

T = TypeVar("T")


@dataclass(frozen=True)
class Pretrained:
    """A language model, an NLI classifier or both. Entailment needs either; the rest, the first."""

    language: LanguageModel | None
    inference: Inference | None
    graph: Graph | None

    def required_language(self) -> LanguageModel:
        if self.language is None:
            name = self.inference.name if self.inference else "this model"
            raise ModelError(
                f"{name} is a classifier, which serves only entailment; "
                "use a model such as google/flan-t5-base"
            )
        return self.language

    def system(self, task: str) -> System:
        inference, graph = self.inference, self.graph
        labels = task_named(task).labels
        if task == "mnli":
            return _Picker(labels, lambda texts: entailment(inference, self.language, *texts))
        language = self.required_language()
        if task == "comve-a":
            return _Picker(labels, lambda t: validation.nonsense_chances(language, graph, *t))
        if task == "comve-b":
            return _Picker(
                labels, lambda t: choices.reason_chances(language, inference, t[0], t[1:])
            )
        if task == "socialiqa":
            return _Picker(labels, lambda t: choices.answer_chances(language, t[0], t[1], t[2:]))
        if task == "babi":
            return _StoryReader(language)
        return _Writer(self)


@dataclass(frozen=True)
class _Picker:
    labels: Sequence[str]
    chances: Callable[[Texts], Iterable[float]]

    def probabilities(self, items: Sequence[Texts]) -> Iterable[Mapping[str, float]]:
        for chances in _each(self.chances, items):
            yield dict(zip(self.labels, map(float, chances), strict=True))


@dataclass(frozen=True)
class _StoryReader:
    language: LanguageModel

    def probabilities(self, items: Sequence[Texts]) -> Iterable[Mapping[str, float]]:
        return _each(lambda texts: stories.answer_chances(self.language, *texts), items)


@dataclass(frozen=True)
class _Writer:
    models: Pretrained

    def reasons(self, items: Sequence[Texts]) -> Iterable[Sequence[str]]:
        language, inference = self.models.required_language(), self.models.inference
        return _each(lambda t: write_reasons(language, inference, self.models.graph, t[0]), items)


def _each(work: Callable[[Texts], T], items: Sequence[Texts]) -> Iterable[T]:
    return ordered_map(lambda: work, items) if len(items) > 1 else map(work, items)
