"""Judging everyday statements, one at a time."""

import threading
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any, cast, overload

from tacitqa.api.graphs import open_graph
from tacitqa.errors import InputError, ModelError
from tacitqa.formats.tasks import TASKS, task_named
from tacitqa.kg.graph import Graph
from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.classifiers import Classifier as SequenceClassifier
from tacitqa.sense import checks, choices
from tacitqa.sense.entailment import Inference
from tacitqa.sense.events import Events
from tacitqa.sense.evidence import bearing_facts
from tacitqa.sense.interface import Classifier, Explainer, System, Texts
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.reasons import MOST_REASONS
from tacitqa.sense.results import Choice, Comparison, Entailment, Explanation, Verdict
from tacitqa.sense.systems import Pretrained
from tacitqa.sense.validation import sense_chance
from tacitqa.training import systems as trained
from tacitqa.training.folder import is_trained

DEFAULT_LANGUAGE_MODEL = "google/flan-t5-large"
DEFAULT_NLI_MODEL = "cross-encoder/nli-deberta-v3-base"


class Sense:
    """Judges statements with pretrained models, and cites the graph. Threads may share one.

    Models load on first use. A `model` is used alone, in place of both defaults: a text-to-text
    checkpoint serves every method, an NLI classifier `entail`, and a trained folder its own task.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        graph: Graph | Path | bool = True,
        device: str = "auto",
        precision: str = "auto",
    ) -> None:
        if model is not None:
            find_checkpoint(model)
        self._model, self._device, self._precision = model, device, precision
        self.model_name = str(model or f"{DEFAULT_LANGUAGE_MODEL} and {DEFAULT_NLI_MODEL}")
        self.graph = open_graph(graph)
        self._events = Events(self.graph) if self.graph else None
        self._loading = threading.RLock()
        self._systems: dict[str, System] = {}

    def check(self, statement: str) -> Verdict:
        """Whether one statement makes sense."""
        statement = checks.english(statement, "statement")
        chance = sense_chance(self._pretrained().required_language(), self.graph, statement)
        return Verdict(statement, chance, facts=bearing_facts(self.graph, statement))

    def compare(self, first: str, second: str) -> Comparison:
        """Which of two statements is against common sense. Their order doesn't matter."""
        pair = (
            checks.english(first, "first", "first statement"),
            checks.english(second, "second", "second statement"),
        )
        if pair[0] == pair[1]:
            raise InputError("the two statements are the same", "second")
        chances = self._chances("comve-a", pair)
        ordered = sorted(pair, key=lambda text: -chances[pair.index(text)])
        return Comparison(pair, chances, facts=bearing_facts(self.graph, *ordered))

    @overload
    def explain(self, statement: str) -> Explanation: ...
    @overload
    def explain(self, statement: str, options: Sequence[str]) -> Choice | Explanation: ...

    def explain(self, statement: str, options: Sequence[str] = ()) -> Choice | Explanation:
        """Why a statement is against common sense: the best of `options`, or up to 3 reasons."""
        statement = checks.english(statement, "statement")
        if options:
            return self._pick_reason(statement, checks.options(options))
        # A trained writer cannot judge, so it takes the caller's word that there is a fault.
        verdict = None if self._is_trained("comve-c") else self.check(statement)
        if verdict and verdict.makes_sense:
            return Explanation(statement, verdict.probability, (), facts=verdict.facts)
        [reasons] = cast(Explainer, self.system("comve-c")).reasons([(statement,)])
        chance = verdict.probability if verdict else None
        facts = bearing_facts(self.graph, statement, *reasons[:1])
        return Explanation(statement, chance, tuple(reasons[:MOST_REASONS]), facts=facts)

    def entail(self, premise: str, hypothesis: str) -> Entailment:
        """Whether the premise entails the hypothesis, contradicts it, or leaves it open."""
        pair = checks.english(premise, "premise"), checks.english(hypothesis, "hypothesis")
        chances = dict(zip(TASKS["mnli"].labels, self._chances("mnli", pair), strict=True))
        return Entailment(*pair, chances, facts=bearing_facts(self.graph, *pair))

    def choose(self, context: str, question: str, options: Sequence[str]) -> Choice:
        """The best answer to a question about a social situation."""
        context, question = checks.english(context, "context"), checks.english(question, "question")
        options = checks.options(options)
        if self._is_trained("socialiqa"):
            chances = self._chances("socialiqa", (context, question, *options))
        else:
            language = self._pretrained().required_language()
            chances = tuple(choices.answer_chances(language, context, question, options).tolist())
        best = options[chances.index(max(chances))]
        known = self._events.facts(context, question, best) if self._events else ()
        return Choice(
            {"context": context, "question": question},
            options,
            tuple(str(number) for number in range(1, len(options) + 1)),
            chances,
            facts=bearing_facts(self.graph, context, best, leading=known),
        )

    def system(self, task: str) -> System:
        """What serves a whole task, as `predict` and `evaluate` run it."""
        task_named(task)
        with self._loading:
            if task not in self._systems:
                if self._model is not None and self._is_trained(task):
                    settings = (self.graph, self._device, self._precision)
                    self._systems[task] = trained.load(task, self._model, *settings)
                else:
                    self._systems[task] = self._pretrained().system(task)
            return self._systems[task]

    def _pick_reason(self, statement: str, options: Texts) -> Choice:
        if self._is_trained("comve-b"):
            chances = self._chances("comve-b", (statement, *options))
        else:
            models = self._pretrained()
            language, inference = models.required_language(), models.inference
            chances = tuple(
                choices.reason_chances(language, inference, statement, options).tolist()
            )
        facts = bearing_facts(self.graph, statement, options[chances.index(max(chances))])
        labels = tuple(ascii_uppercase[: len(options)])
        return Choice({"statement": statement}, options, labels, chances, facts=facts)

    def _chances(self, task: str, texts: Texts) -> tuple[float, ...]:
        system, kind = cast(Classifier, self.system(task)), TASKS[task]
        if len(texts) != len(kind.fields):
            raise InputError(f"{self.model_name} was trained on three options", "options")
        [chances] = system.probabilities([texts])
        return tuple(float(chances[label]) for label in kind.labels)

    def _is_trained(self, task: str) -> bool:
        return self._model is not None and trained.serves(task, self._model)

    def _pretrained(self) -> Pretrained:
        with self._loading:
            return self._models

    @cached_property
    def _models(self) -> Pretrained:
        language: str | Path | None = DEFAULT_LANGUAGE_MODEL
        nli: str | Path | None = DEFAULT_NLI_MODEL
        if self._model is not None:
            language, nli = (None, self._model) if _classifies(self._model) else (self._model, None)
        settings = (self._device, self._precision)
        return Pretrained(
            LanguageModel(language, *settings) if language else None,
            Inference(SequenceClassifier(nli, *settings)) if nli else None,
            self.graph,
        )


def _classifies(model: str | Path) -> bool:
    """Whether `model` is a classifier, not a text-to-text model. Any other kind is refused."""
    if is_trained(model):
        raise ModelError(f"{model} was trained for one task, and cannot judge a single statement")
    config: Mapping[str, Any] = find_checkpoint(model).config()
    if any(name.endswith("SequenceClassification") for name in config.get("architectures") or ()):
        return True
    if config.get("is_encoder_decoder"):
        return False
    raise ModelError(
        f"{model} is neither a text-to-text model, such as google/flan-t5-base, nor an NLI "
        "classifier; fine-tune it first with tacitqa train"
    )


@lru_cache(maxsize=1)
def _latest(**settings: Any) -> Sense:
    """The functions below keep their models loaded for as long as their settings stay the same."""
    return Sense(**settings)


def check(statement: str, **settings: Any) -> Verdict:
    """`Sense(**settings).check(statement)`."""
    return _latest(**settings).check(statement)


def compare(first: str, second: str, **settings: Any) -> Comparison:
    """`Sense(**settings).compare(first, second)`."""
    return _latest(**settings).compare(first, second)


def explain(statement: str, options: Sequence[str] = (), **settings: Any) -> Choice | Explanation:
    """`Sense(**settings).explain(statement, options)`."""
    return _latest(**settings).explain(statement, options)


def entail(premise: str, hypothesis: str, **settings: Any) -> Entailment:
    """`Sense(**settings).entail(premise, hypothesis)`."""
    return _latest(**settings).entail(premise, hypothesis)


def choose(context: str, question: str, options: Sequence[str], **settings: Any) -> Choice:
    """`Sense(**settings).choose(context, question, options)`."""
    return _latest(**settings).choose(context, question, options)
