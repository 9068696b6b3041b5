"""Whether a statement makes sense: alone, or against another."""

import numpy as np

from tacitqa.kg.graph import Graph
from tacitqa.models.head import softmax
from tacitqa.sense.conflicts import conflicts
from tacitqa.sense.language_model import LanguageModel

PLAUSIBLE = 'Is the following sentence plausible? "{}"'
_TRUE = '"{}" Is the above claim true? Options: - yes - no'
_PAIR = (
    "Of the following two sentences, which one is against common sense? "
    'Options: - Sentence A: "{}" - Sentence B: "{}"'
)
# Logistic regressions on the log odds of each prompt.
_ALONE_WEIGHTS = (0.8, 0.75)
_ALONE_BIAS = 1.3
_PAIR_WEIGHT = 0.23
_PLAUSIBLE_WEIGHT = 0.7
# On ComVE's training set, a statement that the graph rules out is the nonsense 49 times in 50.
_CONFLICT_VOTE = 3.0


def sense_chance(language: LanguageModel, graph: Graph | None, statement: str) -> float:
    """The probability that `statement` makes sense."""
    odds = [language.agreement(prompt.format(statement)) for prompt in (PLAUSIBLE, _TRUE)]
    score = np.dot(_ALONE_WEIGHTS, odds) + _ALONE_BIAS - _vote(graph, statement)
    return float(softmax(np.array([score, 0]))[0])


def nonsense_chances(
    language: LanguageModel, graph: Graph | None, first: str, second: str
) -> np.ndarray:
    """Each statement's probability of being the one against common sense, in either order."""
    answers = ["Sentence A", "Sentence B"]
    paired = language.pick(_PAIR.format(first, second), answers)
    paired = paired + language.pick(_PAIR.format(second, first), answers)[::-1]
    alone = [
        _vote(graph, text) - _PLAUSIBLE_WEIGHT * language.agreement(PLAUSIBLE.format(text))
        for text in (first, second)
    ]
    return softmax(_PAIR_WEIGHT * paired + alone)


def _vote(graph: Graph | None, statement: str) -> float:
    return _CONFLICT_VOTE if conflicts(graph, statement) else 0.0
