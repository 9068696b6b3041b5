"""Questions with their passages: nested SQuAD 1.1 and 2.0 files, and flat rows in any table."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from tacitqa.errors import InputError
from tacitqa.formats.jsontext import parse_json
from tacitqa.formats.tables import Row, as_row, column_key, read_rows

_LAYOUTS = (("question", "context"), ("paragraphs",))
_NOT_EXTRA = {
    "id",
    "question",
    "context",
    "answers",
    "answer",
    "title",
    "kind",
    "isimpossible",
    "plausibleanswers",
}
_JSON_CELL = re.compile(r"""\s*(\{\s*["']|\[\s*([{"'\]]))""")


@dataclass(frozen=True, slots=True)
class Example:
    """One question. `starts` has -1 for an answer that isn't cut from the context.

    No `answers` means unanswerable if `labelled`, and otherwise that the file has no gold.
    `extra` holds the other columns; its `base_answers`, if any, is a tuple of texts.
    """

    id: str
    question: str
    context: str
    answers: tuple[str, ...] = ()
    starts: tuple[int, ...] = ()
    title: str | None = None
    kind: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    labelled: bool = True

    def misplaced_answers(self) -> list[str]:
        """The answers whose offset misses their text, or lands inside a number ("4" in 1984)."""
        return [
            text
            for text, start in zip(self.answers, self.starts, strict=False)
            if start != -1 and not _points_at(self.context, start, text)
        ]


def _points_at(context: str, start: int, text: str) -> bool:
    if start < 0 or not context.startswith(text, start):
        return False
    first, last = (context[max(0, edge - 1) : edge + 1] for edge in (start, start + len(text)))
    # An answer may stop short of its word's end, as "bark" in "barks", but not of its number's.
    return not (re.fullmatch(r"\d\d|[a-z]{2}", first) or re.fullmatch(r"\d\d", last))


def card_path(dataset: Path) -> Path:
    """Where the card of a generated dataset lies."""
    return dataset.with_name(f"{dataset.name}.card.md")


def read_examples(path: Path) -> Iterator[Example]:
    """The questions of a dataset file, in order. A row without an id is given its number."""
    return to_examples(read_rows(path, *_LAYOUTS), str(path))


def to_examples(records: Iterable[Mapping[str, Any]], name: str) -> Iterator[Example]:
    """The same for records that are already in memory, such as a Hugging Face dataset."""
    rows = (
        record if isinstance(record, Row) else as_row(record, f"{name}, row {number}", number)
        for number, record in enumerate(records, 1)
    )
    seen: set[str] = set()
    for number, row in enumerate(chain.from_iterable(map(_flatten, rows)), 1):
        example = _example(row, number)
        if example.id in seen:
            raise row.error(f"the id {example.id!r} is used twice")
        seen.add(example.id)
        yield example
    if not seen:
        raise InputError(f"{name}: holds no questions")


def _flatten(row: Row) -> Iterator[Row]:
    if "paragraphs" not in row:
        yield row
        return
    for paragraph in _children(row, "paragraphs", "paragraph"):
        shared = {"title": row.get("title"), "context": paragraph.get("context")}
        for question in _children(paragraph, "qas", "question"):
            yield Row({**shared, **question}, question.place, question.line)


def _children(row: Row, name: str, noun: str) -> Iterator[Row]:
    if not isinstance(row.get(name), list):
        raise row.error(f"'{name}' should be a list")
    for number, child in enumerate(row[name], 1):
        yield as_row(child, f"{row.place}, {noun} {number}", row.line)


def _example(row: Row, number: int) -> Example:
    column = "answers" if "answers" in row else "answer"
    impossible = row.flag("is_impossible")
    answers, starts = ((), ()) if impossible else _answers(row, column)
    extra = {
        name: _structured(row, name) if name == "facts" else value
        for name, value in row.items()
        if column_key(name) not in _NOT_EXTRA and value not in (None, "")
    }
    if row.get("base_answers") not in (None, ""):
        extra["base_answers"] = _answers(row, "base_answers")[0]
    return Example(
        id=row.text("id", str(number)).strip(),
        question=row.text("question", ""),
        context=row.text("context", ""),
        answers=answers,
        starts=starts,
        title=row.text("title", "").strip() or None,
        kind=row.text("kind", "").strip().lower() or None,
        extra=extra,
        labelled=impossible or row.get(column) is not None,
    )


def _structured(row: Row, name: str) -> Any:
    """The cell's value, also where a CSV holds it as JSON."""
    value = row.get(name)
    if isinstance(value, str) and _JSON_CELL.match(value):
        try:
            return parse_json(value, name)
        except InputError:
            raise row.error(f"'{name}' is not valid JSON: {value[:40]!r}") from None
    return value


def _answers(row: Row, name: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Texts and offsets from parallel lists, a list of objects, a list of texts or one text."""
    listed = []
    for item in _as_list(_structured(row, name)):
        answer = Row(item if isinstance(item, Mapping) else {"text": item}, row.place, row.line)
        if "text" not in answer:
            raise row.error(f"'{name}' has no 'text'")
        texts = _as_list(answer["text"])
        starts = _as_list(answer.get("answer_start")) or [-1] * len(texts)
        if len(starts) != len(texts):
            raise row.error(f"'{name}' has {len(texts)} texts but {len(starts)} offsets")
        for text, start in zip(texts, starts, strict=True):
            offset = "-1" if start is None else str(start).strip().removesuffix(".0")
            if not re.fullmatch(r"-?\d{1,12}", offset):
                raise row.error(f"'answer_start' should be a whole number, not {offset[:40]!r}")
            if text := Row({name: text}, row.place, row.line).text(name, ""):
                listed.append((text, int(offset)))
    return tuple(text for text, _ in listed), tuple(start for _, start in listed)


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value is None else [value]
