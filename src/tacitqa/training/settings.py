"""What can be set for a run. Each system lists the settings that it takes, with its defaults."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from tacitqa.errors import InputError


class Setting(NamedTuple):
    kind: type
    help: str
    lowest: float = 0
    highest: float = math.inf


SETTINGS = {
    "epochs": Setting(float, "Passes over the data; for xgboost, boosting rounds.", 0.001, 100_000),
    "batch_size": Setting(int, "Rows in one step.", 1),
    "learning_rate": Setting(float, "The peak learning rate.", 1e-9, 1),
    "seed": Setting(int, "Makes the run repeatable.", 0, 2**31 - 1),
    "freeze": Setting(int, "Keep a checkpoint's embeddings and this many lower layers fixed."),
    "max_tokens": Setting(int, "The longest input that a checkpoint is trained on.", 32, 384),
    "max_question_tokens": Setting(int, "reader: cut longer questions.", 1, 128),
    "max_answer_tokens": Setting(int, "reader: leave out rows with longer answers.", 1),
    "order": Setting(int, "ngram: words in an n-gram.", 1, 6),
    "clean": Setting(bool, "ngram: lower-case the text and drop its punctuation."),
    "vectors": Setting(str, "xgboost, bimpm: a GloVe-format file, or a checkpoint's embeddings."),
}


def choose_settings(
    system: str, defaults: Mapping[str, Any], given: Mapping[str, Any]
) -> dict[str, Any]:
    """`defaults`, overridden by `given`. A setting that would have no effect is refused."""
    chosen = {"seed": 0, **defaults}
    for name, value in given.items():
        if value is None:
            continue
        if name not in chosen:
            raise InputError(f"{system} has no setting {name}; it takes {', '.join(chosen)}", name)
        chosen[name] = _checked(name, value)
    return chosen


def _checked(name: str, value: Any) -> Any:
    kind, _, lowest, highest = SETTINGS[name]
    if kind is str:
        return str(value)
    is_of_kind = isinstance(value, (int, kind))
    if not is_of_kind or not lowest <= value <= highest:
        wanted = {int: "a whole number", float: "a number", bool: "true or false"}[kind]
        bounds = f" from {lowest} to {highest}" if highest < math.inf else f" of {lowest} or more"
        bounds = "" if kind is bool else bounds
        raise InputError(f"{name} should be {wanted}{bounds}, not {value!r}", name)
    return kind(value)
