"""JSON within the limits, with faults named by line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tacitqa import limits
from tacitqa.errors import InputError, LimitError

_DECODER = json.JSONDecoder(strict=False)
_NEXT_VALUE = re.compile(r"\S")


def json_values(text: str, name: str, line: int = 1) -> Iterator[tuple[int, Any]]:
    """Each JSON value in `text` with its line, where `text` starts at `line` of file `name`."""
    if len(text) > limits.JSON_VALUES and sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise LimitError(f"{name}: more than {limits.JSON_VALUES:,} JSON values; use JSON Lines")
    first_line, counted, end = line, 0, 0
    while found := _NEXT_VALUE.search(text, end):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, end = _DECODER.raw_decode(text, counted)
            _check_depth(value)
        except RecursionError:
            raise LimitError(
                f"{name}, line {line}: JSON nested deeper than the limit of {limits.JSON_DEPTH}"
            ) from None
        except json.JSONDecodeError as error:
            place = f"{name}, line {first_line + error.lineno - 1}"
            raise InputError(
                f"{place}: not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
            ) from None
        except ValueError:
            raise LimitError(f"{name}, line {line}: a number has too many digits") from None
        yield line, value


def parse_json(text: str, name: str, line: int = 1) -> Any:
    """The one JSON value that `text` holds."""
    values = json_values(text, name, line)
    first, second = next(values, None), next(values, None)
    if first is None or second is not None:
        raise InputError(f"{name}: expected one JSON value, found {'more' if first else 'none'}")
    return first[1]


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.JSON_DEPTH):
        if not level:
            return
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    if level:
        raise RecursionError
