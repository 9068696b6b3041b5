"""A list of questions: one a line, or the `question` column of a table."""

import re
from itertools import takewhile
from pathlib import Path

from tacitqa import limits
from tacitqa.errors import InputError, LimitError
from tacitqa.formats.decoding import read_text, suffix_of
from tacitqa.formats.tables import TABLE_SUFFIXES, read_rows

_HEADING = re.compile(r'(?im)(?:^|[,;\t])[ "]*questions?[ ":]*(?:$|[,;\t])')
# A row of one cell: quoted, or with only such commas as a sentence has.
_ONE_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|((?:[^,;\t\n]|[,;] |,(?=\d{3}))*+))[,;\t]*(?:\n|\Z)')
# Excel's note of the separator, and the fence around a list that was pasted from a chat.
_NO_QUESTION = re.compile(r"sep=.?|```\w*")
# "# Quiz", "Questions on chapter 2", or the rule under a title.
_TITLE = re.compile(r"#+ |questions\b|[=-]{3,}\s*$", re.IGNORECASE)
_HEADING_LINES = 4
_LIST_MARK = re.compile(r"(?:[-*•]|\d+[.)])\s+")


def read_questions(path: Path) -> list[str]:
    """The questions in order, trimmed. Blank lines, a heading and numbering are passed over."""
    suffix = suffix_of(path)
    if suffix in (".csv", ".tsv"):
        cells = _only_column(_bounded_text(path)) or _named_column(path)
    elif suffix in (".json", *TABLE_SUFFIXES):
        cells = _named_column(path)
    else:
        cells = _below_headings(_bounded_text(path).strip().split("\n"))
    questions = [q for q in map(str.strip, cells) if q and not _NO_QUESTION.fullmatch(q)]
    if not questions:
        raise InputError(f"{path}: holds no questions")
    if all(map(_LIST_MARK.match, questions)):
        return [_LIST_MARK.sub("", question, count=1) for question in questions]
    return questions


def _bounded_text(path: Path) -> str:
    if (text := read_text(path)).count("\n") > limits.QUESTION_LIST_LINES:
        raise LimitError(f"{path}: has more than the limit of {limits.QUESTION_LIST_LINES:,} lines")
    return text


def _below_headings(lines: list[str]) -> list[str]:
    """Only what is marked as a title is dropped, since "Name the winner" is a question."""
    top = takewhile(lambda line: "?" not in line, lines[:_HEADING_LINES])
    headings = [n for n, line in enumerate(top) if _HEADING.fullmatch(line) or _TITLE.match(line)]
    return lines[headings[-1] + 1 :] if headings else lines


def _named_column(path: Path) -> list[str]:
    rows = read_rows(path, ["question"], ["questions"])
    return [row.text("question", "") or row.text("questions", "") for row in rows]


def _only_column(text: str) -> list[str]:
    """The cells of a table that has one column and no heading; of any other, none."""
    if _HEADING.search(text) or " " not in text:
        return []
    cells, end = [], 0
    while end < len(text):
        if not (cell := _ONE_CELL.match(text, end)):
            return []
        cells.append(cell[2] or (cell[1] or "").replace('""', '"'))
        end = cell.end()
    return cells
