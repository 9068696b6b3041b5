"""A list of questions: one a line, or the `question` column of a table."""

from pathlib import Path

from tacitqa.errors import InputError
from tacitqa.formats.decoding import read_text, suffix_of
from tacitqa.formats.tables import TABLE_SUFFIXES, column_key, read_rows

_COLUMNS = ("question", "questions")


def read_questions(path: Path) -> list[str]:
    """The questions in order, trimmed. Blank lines and a heading that says so are passed over."""
    if suffix_of(path) in (".json", *TABLE_SUFFIXES):
        rows = read_rows(path, *([name] for name in _COLUMNS))
        cells = [row.text("question", "") or row.text("questions", "") for row in rows]
    else:
        cells = read_text(path).split("\n")
    questions = [cell.strip() for cell in cells if cell.strip()]
    if questions and column_key(questions[0].rstrip(":")) in _COLUMNS:
        del questions[0]
    if not questions:
        raise InputError(f"{path}: holds no questions")
    return questions
