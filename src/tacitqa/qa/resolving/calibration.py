"""One score for every kind of answer: a logistic rule over a few signs, for each way of answering.

The weights in `data/calibration.json` come from `benchmarks/fit_calibration.py`.
"""

import json
import math
from collections.abc import Mapping
from pathlib import Path

Signs = Mapping[str, float]

WEIGHTS_FILE = Path(__file__).parents[2] / "data" / "calibration.json"
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
_SUREST = 30.0


def log_odds(rule: str, signs: Signs) -> float:
    weights = WEIGHTS[rule]
    return weights.get("base", 0) + sum(weights.get(name, 0) * signs[name] for name in signs)


def probability(rule: str, signs: Signs) -> float:
    return 1 / (1 + math.exp(-max(-_SUREST, log_odds(rule, signs))))


def logit(chance: float) -> float:
    """The log odds of a probability, kept finite."""
    least = math.exp(-_SUREST)
    return math.log(max(chance, least) / max(1 - chance, least))
