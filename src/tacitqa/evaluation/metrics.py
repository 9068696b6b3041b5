"""Exact match and F1 as the official SQuAD scorer defines them, each from 0 to 1."""

import re
import string
from collections import Counter
from collections.abc import Sequence

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")


def normalize_answer(text: str) -> str:
    return " ".join(_ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split())


def _golds(answers: Sequence[str]) -> list[str]:
    """The normalized answers. A question without any is answered by the empty text."""
    return [gold for gold in map(normalize_answer, answers) if gold] or [""]


def exact_match(prediction: str | None, answers: Sequence[str]) -> float:
    """1 if `prediction` is one of the `answers`. None and "" mean "no answer"."""
    return float(normalize_answer(prediction or "") in _golds(answers))


def f1(prediction: str | None, answers: Sequence[str]) -> float:
    """The word overlap of `prediction` with the closest of the `answers`."""
    predicted = Counter(normalize_answer(prediction or "").split())
    return max(_overlap(predicted, Counter(gold.split())) for gold in _golds(answers))


def _overlap(predicted: Counter[str], gold: Counter[str]) -> float:
    if not predicted or not gold:
        return float(predicted == gold)
    return 2 * (predicted & gold).total() / (predicted.total() + gold.total())
