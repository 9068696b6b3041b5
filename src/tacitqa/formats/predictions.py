"""Predicted answers: SQuAD's {id: text}, or a table with an id and a prediction."""

import json
from collections.abc import Mapping
from pathlib import Path

from tacitqa.errors import InputError
from tacitqa.formats.decoding import read_text, suffix_of
from tacitqa.formats.jsontext import parse_json
from tacitqa.formats.tables import TABLE_SUFFIXES, read_rows

_COLUMNS = ("prediction_text", "prediction", "answer")


def read_predictions(path: Path) -> dict[str, str]:
    """The answer for each id; "" is no answer."""
    if suffix_of(path) not in TABLE_SUFFIXES:
        content = parse_json(read_text(path), str(path))
        if not isinstance(content, list):
            return as_predictions(content, str(path))
    texts = {}
    for row in read_rows(path, *(["id", column] for column in _COLUMNS)):
        if (id := row.text("id").strip()) in texts:
            raise row.error(f"the id {id!r} is used twice")
        if (column := next((name for name in _COLUMNS if name in row), None)) is None:
            raise row.error("the prediction is missing")
        texts[id] = row.text(column, "")
    return texts


def as_predictions(content: object, name: str) -> dict[str, str]:
    """`content` checked to be {id: text}. None stands for no answer too."""
    expected = 'expected {"id": "answer text", ...}'
    if not isinstance(content, Mapping):
        raise InputError(f"{name}: {expected}", "predictions")
    for id, text in content.items():
        if not isinstance(text, str | None):
            raise InputError(f"{name}: {expected}, but {id!r} holds no text", "predictions")
    return {str(id): text or "" for id, text in content.items()}


def predictions_json(texts: Mapping[str, str]) -> bytes:
    return json.dumps(texts, indent=1).encode() + b"\n"
