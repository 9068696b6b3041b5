"""Picking the best option: a reason for a statement, or an answer about a social situation."""

from collections.abc import Callable, Sequence

import numpy as np

from tacitqa.models.head import softmax
from tacitqa.sense.entailment import Inference, contradiction_odds
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.reasons import IS_REASON, WHY

_WHICH_REASON = (
    "You must choose the most appropriate reason that explains why the statement doesn't make "
    "sense. Input: {} {{options}} Output:"
)
_WHICH_ANSWER = (
    "{} {} Which one of these answers best answers the question according to the context? "
    "{{options}}"
)
# A lead of this many nats is almost never overturned by a closer look.
_CLEAR_LEAD = 3.0
# The weights below are logistic regressions. This one makes a pick's odds honest.
_PICK_WEIGHT = 0.73
_CLOSER_WEIGHTS = {"pick": 0.59, "fluency": 0.44, "agreement": 0.43}
_CONTRADICTION_WEIGHT, _ENTAILMENT_WEIGHT = 0.16, 0.26


def reason_chances(
    language: LanguageModel, inference: Inference | None, statement: str, options: Sequence[str]
) -> np.ndarray:
    """Each option's probability of being why `statement` is against common sense."""

    def score(reasons: list[str]) -> np.ndarray:
        def pick(turn: int) -> np.ndarray:
            return language.pick_letter(_WHICH_REASON.format(statement), "({}){}", reasons, turn)

        first = pick(0)
        if np.ptp(np.sort(first)[-2:]) >= _CLEAR_LEAD:
            return _PICK_WEIGHT * first
        signs = {
            "pick": np.mean([first, *map(pick, range(1, len(reasons)))], axis=0),
            "fluency": language.fluency(WHY.format(statement), reasons),
            "agreement": [language.agreement(IS_REASON.format(statement, r)) for r in reasons],
        }
        closer = sum(weight * np.array(signs[name]) for name, weight in _CLOSER_WEIGHTS.items())
        return closer + np.array([_relevance(inference, reason, statement) for reason in reasons])

    return _in_any_order(options, score)


def answer_chances(
    language: LanguageModel, context: str, question: str, options: Sequence[str]
) -> np.ndarray:
    """Each option's probability of being the best answer."""
    prompt = _WHICH_ANSWER.format(context, question)
    return _in_any_order(
        options, lambda answers: _PICK_WEIGHT * language.pick_letter(prompt, "{}: {}", answers, 0)
    )


def _in_any_order(options: Sequence[str], score: Callable[[list[str]], np.ndarray]) -> np.ndarray:
    """Score the options sorted, so that their order cannot matter. A blank one has no chance."""
    distinct = sorted(set(options) - {""})
    chances = softmax(score(distinct)) if len(distinct) > 1 else np.ones(len(distinct))
    shares = dict(zip(distinct, chances, strict=True))
    return np.array([shares.get(option, 0) / options.count(option) for option in options])


def _relevance(inference: Inference | None, reason: str, statement: str) -> float:
    """A wrong option is most often beside the point, which is what NLI calls neutral."""
    if inference is None:
        return 0.0
    scores = inference.scores(reason, statement)
    return _CONTRADICTION_WEIGHT * contradiction_odds(scores) + _ENTAILMENT_WEIGHT * scores[0]
