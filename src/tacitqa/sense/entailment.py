"""Whether a premise entails a hypothesis, contradicts it or leaves it open."""

import numpy as np

from tacitqa.errors import ModelError
from tacitqa.formats.tasks import TASKS
from tacitqa.models.classifiers import Classifier
from tacitqa.models.head import softmax
from tacitqa.sense.language_model import LanguageModel

LABELS = TASKS["mnli"].labels

_PROMPT = (
    "Premise: {} Hypothesis: {} Does the premise entail the hypothesis? "
    "OPTIONS: - yes - it is not possible to tell - no"
)
_FIRST_WORDS = ("yes", "it", "no")
# About one pair in ten is below this, and those hold a third of the classifier's errors.
_SURE = 0.97
# Logistic regressions. The classifier alone is overconfident.
_SURE_WEIGHT = 0.42
_UNSURE_WEIGHTS = (0.28, 0.52)


class Inference:
    """An NLI classifier, whichever order it keeps its labels in."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self.name = classifier.name

    def scores(self, premise: str, hypothesis: str) -> np.ndarray:
        """The log probabilities of `LABELS`."""
        names = [label.lower() for label in self._classifier.labels]
        if sorted(names) != sorted(LABELS):
            raise ModelError(
                f"{self.name} has the labels {', '.join(self._classifier.labels)}; "
                f"entailment needs {', '.join(LABELS)}"
            )
        [logits] = self._classifier.logits([(premise, hypothesis)]).astype(float)
        return (logits - np.logaddexp.reduce(logits))[[names.index(label) for label in LABELS]]


def contradiction_odds(scores: np.ndarray) -> float:
    """The log odds of contradiction, from `Inference.scores`."""
    entails, neutral, contradicts = scores
    return float(contradicts - np.logaddexp(entails, neutral))


def entailment(
    inference: Inference | None, language: LanguageModel | None, premise: str, hypothesis: str
) -> np.ndarray:
    """The probabilities of `LABELS`. With both models, the larger reads only the doubtful pairs."""
    prompt = _PROMPT.format(premise, hypothesis)
    if inference is None:
        assert language is not None
        return softmax(language.pick(prompt, _FIRST_WORDS))
    scores = inference.scores(premise, hypothesis)
    if np.exp(scores.max()) >= _SURE or language is None or not language.fits(prompt):
        return softmax(_SURE_WEIGHT * scores)
    return softmax(np.dot(_UNSURE_WEIGHTS, [scores, language.pick(prompt, _FIRST_WORDS)]))
