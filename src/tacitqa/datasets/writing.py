"""Write generated rows in the format that a file's name asks for, without holding them all."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from tacitqa import home
from tacitqa.datasets.rows import COLUMNS, FACT_FIELDS, Row
from tacitqa.errors import InputError, MissingExtraError
from tacitqa.formats.tables import write_csv

_PARQUET_GROUP = 2_000
_json = partial(json.dumps, ensure_ascii=False)


def write_rows(rows: Iterable[Row], path: Path) -> None:
    """Write all of the file or none of it. `path` ends in one of FORMATS."""
    write = writer_for(path)
    with home.atomic_path(path) as draft:
        write(iter(rows), draft)


def writer_for(path: Path) -> Callable[[Iterator[Row], Path], None]:
    if writer := _WRITERS.get(path.suffix.lower()):
        return writer
    raise InputError(f"{path}: the name should end in one of {', '.join(FORMATS)}", "output")


def _write_lines(rows: Iterator[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{_json(row)}\n" for row in rows)


def _write_csv(rows: Iterator[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, COLUMNS, rows)


def _write_squad(rows: Iterator[Row], path: Path) -> None:
    """Written a paragraph at a time, as a file without titles is all one article."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write('{"version": "v2.0", "data": [')
        for number, (title, article) in enumerate(groupby(rows, itemgetter("title"))):
            file.write(f'{"," if number else ""}\n{{"title": {_json(title)}, "paragraphs": [')
            for place, (context, group) in enumerate(groupby(article, itemgetter("context"))):
                paragraph = {"context": context, "qas": list(map(_squad_question, group))}
                file.write(f"{', ' if place else ''}{_json(paragraph)}")
            file.write("]}")
        file.write("\n]}\n")


def _squad_question(row: Row) -> dict[str, Any]:
    question = {name: row[name] for name in COLUMNS if name not in ("title", "context")}
    for name in ("answers", "base_answers"):
        pairs = zip(row[name]["text"], row[name]["answer_start"], strict=True)
        question[name] = [{"text": text, "answer_start": start} for text, start in pairs]
    return question | {"is_impossible": not question["answers"]}


def _write_parquet(rows: Iterator[Row], path: Path) -> None:
    try:
        import pyarrow as arrow
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise MissingExtraError("Writing Parquet", "parquet") from None

    text = arrow.string()
    answers = arrow.struct({"text": arrow.list_(text), "answer_start": arrow.list_(arrow.int64())})
    facts = arrow.list_(arrow.struct(dict.fromkeys(FACT_FIELDS, text)))
    nested = {"answers": answers, "base_answers": answers, "facts": facts}
    schema = arrow.schema({name: nested.get(name, text) for name in COLUMNS})
    with ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, _PARQUET_GROUP)):
            writer.write_table(arrow.Table.from_pylist(group, schema))


_WRITERS = {
    ".json": _write_squad,
    ".jsonl": _write_lines,
    ".csv": _write_csv,
    ".parquet": _write_parquet,
}
FORMATS = tuple(_WRITERS)
