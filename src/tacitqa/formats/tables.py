"""Rows from CSV, TSV, JSON, JSON Lines and Parquet files, and CSV that is safe in a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from tacitqa import limits
from tacitqa.errors import InputError, MissingExtraError
from tacitqa.formats.decoding import (
    lines,
    open_binary,
    open_text,
    read_text,
    suffix_of,
    well_formed,
)
from tacitqa.formats.jsontext import json_values

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", *JSON_LINES_SUFFIXES)
_SEPARATORS = "\t,;|"
_LINES_ABOVE_HEADER = 30
# A leading apostrophe is escaped too, where it would be mistaken for an escape.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")

csv.field_size_limit(limits.LINE_BYTES)


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name as it is compared: "Gold Label", "goldLabel" and "gold_label" are one."""
    return re.sub(r"[\s_\-\ufeff]+", "", name).lower()


class Row(Mapping[str, Any]):
    """One record, and its `place` for messages. Column names match however they are spelled."""

    def __init__(self, values: Mapping[str, Any], place: str, line: int) -> None:
        self.place, self.line = place, line
        self._values = values
        self._names = {column_key(name): name for name in values}

    def __getitem__(self, name: str) -> Any:
        return self._values[name if name in self._values else self._names[column_key(name)]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def has(self, layout: Sequence[str]) -> bool:
        return all(name in self for name in layout)

    def text(self, name: str, default: str | None = None) -> str:
        """The cell as text, untrimmed. A blank one gives `default`, or without one an error."""
        value = self.get(name)
        if isinstance(value, dict | list):
            raise self.error(f"'{name}' should be text, not a {type(value).__name__}")
        if value is not None and str(value).strip():
            return well_formed(str(value))
        if default is None:
            raise self.error(f"'{name}' is {'empty' if name in self else 'missing'}")
        return default

    def flag(self, name: str) -> bool:
        """The cell as true or false. Blank is false."""
        word = self.text(name, "false").strip().lower()
        if word in ("true", "yes", "y", "1", "1.0", "x"):
            return True
        if word in ("false", "no", "n", "0", "0.0"):
            return False
        raise self.error(f"'{name}' should be true or false, not {word[:40]!r}")

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")


def read_rows(path: Path, *layouts: Sequence[str], tab_quotes: bool = True) -> Iterator[Row]:
    """The records of a file whose columns include those of one of the `layouts`.

    The layouts find the header and the separator under any title rows; empty rows are passed
    over. Without `tab_quotes`, quotation marks in a tab-separated file are ordinary characters.
    """
    with open_binary(path) as stream:
        magic = stream.read(4)
    if magic == b"PAR1":
        rows = _parquet_rows(path)
    elif magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: is a workbook or an archive; save the table as CSV")
    elif _is_json(path):
        rows = _json_rows(path)
    else:
        rows = _delimited_rows(path, layouts, tab_quotes)
    if (first := next(rows, None)) is None:
        return
    if layouts and not any(map(first.has, layouts)):
        raise first.error(_expected(layouts, first))
    yield first
    yield from rows


def read_cells(path: Path, tab_quotes: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row that isn't empty, for a file with no header."""
    head = list(islice(filter(str.strip, lines(path)), _LINES_ABOVE_HEADER))
    # The separator is the one that most rows have, and then the one that comes first in them.
    separator = min(
        _SEPARATORS,
        key=lambda s: (sum(s not in row for row in head), sum(row.find(s) for row in head)),
    )
    return _cells(path, _Header(0, separator, [], spaced=False), tab_quotes)


def write_csv(stream: IO[str], columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Write to a stream opened with newline="". Lists and dicts become JSON, None a blank.

    Text that a spreadsheet would run as a formula gets a leading apostrophe; reading removes it.
    """
    writer = csv.writer(stream)
    for cells in chain([columns], ([row.get(name) for name in columns] for row in rows)):
        writer.writerow(map(_escape, cells))


def _escape(value: Any) -> Any:
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _expected(layouts: Sequence[Sequence[str]], found: Iterable[str]) -> str:
    wanted = " or ".join(", ".join(layout) for layout in layouts)
    return f"expected the columns {wanted}; found {', '.join(found)[:120] or 'none'}"


def _is_json(path: Path) -> bool:
    if suffix_of(path) in (".json", *JSON_LINES_SUFFIXES):
        return True
    return bool(re.match(r'(\[\s*)?\{\s*"', _opening(path)))


def _opening(path: Path) -> str:
    with open_text(path) as stream:
        return stream.read(1000).lstrip()


def _json_rows(path: Path) -> Iterator[Row]:
    name = str(path)
    if suffix_of(path) in JSON_LINES_SUFFIXES and not _opening(path).startswith("["):
        values: Iterator[tuple[int, Any]] = chain.from_iterable(
            json_values(line, name, number) for number, line in enumerate(lines(path), 1)
        )
    else:
        values = json_values(read_text(path), name)
    for line, value in values:
        records = value.get("data") if isinstance(value, dict) else value
        if isinstance(records, list):
            for number, record in enumerate(records, 1):
                yield as_row(record, f"{name}, item {number}", number)
        else:
            yield as_row(value, f"{name}, line {line}", line)


def as_row(record: Any, place: str, line: int) -> Row:
    if not isinstance(record, Mapping):
        raise InputError(f"{place}: expected a JSON object, found {str(record)[:40]!r}")
    return Row(record, place, line)


def _parquet_rows(path: Path) -> Iterator[Row]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise MissingExtraError("Reading Parquet", "parquet") from None

    with open_binary(path) as stream:
        try:
            batches = pyarrow.parquet.ParquetFile(stream).iter_batches(256)
            records = chain.from_iterable(batch.to_pylist() for batch in batches)
            for number, record in enumerate(records, 1):
                yield Row(record, f"{path}, row {number}", number)
        except pyarrow.ArrowException as error:
            raise InputError(f"{path}: not a readable Parquet file ({error})") from error


@dataclass(frozen=True)
class _Header:
    """`spaced` means that a space follows each separator, as in a table typed by hand."""

    line: int
    separator: str
    names: list[str]
    spaced: bool


def _find_header(path: Path, layouts: Sequence[Sequence[str]]) -> _Header | None:
    candidates = [
        _Header(
            number, separator, [_unescape(cell).strip() for cell in cells], f"{separator} " in line
        )
        for number, line in enumerate(islice(lines(path), _LINES_ABOVE_HEADER), 1)
        for separator in _SEPARATORS
        for cells in csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True)
        if any(map(str.strip, cells))
    ]
    if not candidates:
        return None
    fitting = [
        header
        for header in candidates
        if any(map(Row(dict.fromkeys(header.names), "", 0).has, layouts or [()]))
    ]
    header = min(fitting or candidates, key=lambda header: (header.line, -len(header.names)))
    if not fitting:
        raise InputError(f"{path}, line {header.line}: {_expected(layouts, header.names)}")
    keys = [column_key(name) for name in header.names if name]
    if repeated := next((key for key in keys if keys.count(key) > 1), None):
        raise InputError(f"{path}, line {header.line}: there are two columns named '{repeated}'")
    return header


def _delimited_rows(
    path: Path, layouts: Sequence[Sequence[str]], tab_quotes: bool
) -> Iterator[Row]:
    if (header := _find_header(path, layouts)) is None:
        return
    width = max(index for index, name in enumerate(header.names, 1) if name)
    for line, cells in _cells(path, header, tab_quotes):
        if [cell.strip() for cell in cells] in (header.names, ["```"]):
            continue  # joined files repeat their header, and a pasted table ends in a fence
        if any(map(str.strip, cells[width:])):
            raise InputError(
                f"{path}, line {line}: more cells than the header's {width}; "
                f"put quotation marks around text that holds {header.separator!r}"
            )
        padded = cells + [""] * (width - len(cells))
        values = {name: cell for name, cell in zip(header.names, padded, strict=False) if name}
        yield Row(values, f"{path}, line {line}", line)


def _cells(path: Path, header: _Header, tab_quotes: bool) -> Iterator[tuple[int, list[str]]]:
    separator, skip = header.separator, header.line
    reader = csv.reader(
        islice(lines(path, keep_ends=True), skip, None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if tab_quotes or separator != "\t" else csv.QUOTE_NONE,
        skipinitialspace=header.spaced,
        strict=True,
    )
    line = skip + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, [_unescape(cell) for cell in cells]
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: unbalanced quotation marks ({error})") from None
