"""A list of questions: one a line, or the `question` column of a table."""

import re
from pathlib import Path

from tacitqa.errors import InputError, LimitError
from tacitqa.formats.decoding import read_text, suffix_of
from tacitqa.formats.tables import TABLE_SUFFIXES, read_rows

_MOST_LINES = 2_000_000
_HEADING = re.compile(r'(?im)(?:^|[,;\t])[ "]*questions?[ ":]*(?:$|[,;\t])')
# A row of one cell: quoted, or with only such commas as a sentence has.
_ONE_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|((?:[^,;\t]|[,;] |,(?=\d{3}))*+))[,;\t]*')


def read_questions(path: Path) -> list[str]:
    """The questions in order, trimmed. Blank lines and a heading are passed over."""
    suffix = suffix_of(path)
    if suffix in (".csv", ".tsv"):
        cells = _only_column(_bounded_text(path)) or _named_column(path)
    elif suffix in (".json", *TABLE_SUFFIXES):
        cells = _named_column(path)
    else:
        cells = _bounded_text(path).strip().split("\n")
        cells = cells[1:] if _HEADING.fullmatch(cells[0]) else cells
    if not (questions := [cell.strip() for cell in cells if cell.strip()]):
        raise InputError(f"{path}: holds no questions")
    return questions


def _bounded_text(path: Path) -> str:
    if (text := read_text(path)).count("\n") > _MOST_LINES:
        raise LimitError(f"{path}: has more than the limit of {_MOST_LINES:,} lines")
    return text


def _named_column(path: Path) -> list[str]:
    rows = read_rows(path, ["question"], ["questions"])
    return [row.text("question", "") or row.text("questions", "") for row in rows]


def _only_column(text: str) -> list[str]:
    """The cells of a table that has one column and no heading; of any other, none."""
    if _HEADING.search(text) or " " not in text:
        return []
    cells = []
    for line in text.split("\n"):
        if not (cell := _ONE_CELL.fullmatch(line)):
            return []
        cells.append(cell[2] or (cell[1] or "").replace('""', '"'))
    return cells
