"""Writing a graph: sources are replaced in a copy, which takes the old file's place when whole."""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tacitqa import home
from tacitqa.errors import GraphError, StorageError
from tacitqa.kg.evidence import Evidence, Source
from tacitqa.kg.store import APPLICATION_ID, FORMAT_VERSION
from tacitqa.kg.triples import DEFINITION

_TABLES = ("sources", "senses", "names", "irregular", "evidence")


class Writer:
    """Changes a draft of a graph."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def remove(self, source: Source) -> None:
        for table in _TABLES:
            self._connection.execute(f"DELETE FROM {table} WHERE source = {source:d}")

    @contextmanager
    def replacing(self, source: Source, version: str, files: Sequence[Path] = ()) -> Iterator[None]:
        """Drop what `source` said before, and record what the block adds for it."""
        self.remove(source)
        yield
        counts = self._connection.execute(
            "SELECT relation, count(*) FROM evidence WHERE source = :source GROUP BY 1 UNION ALL "
            "SELECT :definition, count(*) FROM senses WHERE source = :source AND gloss != ''",
            {"source": source, "definition": DEFINITION},
        )
        names = json.dumps([file.name for file in files])
        counted = json.dumps({relation: count for relation, count in counts if count})
        self._connection.execute(
            "INSERT INTO sources VALUES (?, ?, ?, ?, ?)",
            (source, source.name, version, names, counted),
        )

    def add_evidence(self, source: Source, evidence: Iterable[Evidence]) -> None:
        """Of rows that say the same thing in the same way, the heaviest is kept."""
        self._connection.executemany(
            f"INSERT INTO evidence VALUES ({source:d}, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET weight = excluded.weight, support = excluded.support "
            "WHERE excluded.weight > weight",
            evidence,
        )

    def add_words(self, source: Source, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
        """Fill `senses`, `names` or `irregular`. Of rows with one key, the least is kept."""
        if rows:
            self._connection.executemany(
                f"INSERT OR IGNORE INTO {table} VALUES ({'?, ' * len(rows[0])}{source:d})",
                sorted(rows),
            )


@contextmanager
def updating(path: Path, fresh: bool) -> Iterator[Writer]:
    """Write the graph at `path`, from nothing or from a copy. The caller holds its lock."""
    # Under the lock, any other draft is what a killed build left.
    for leftover in path.parent.glob(".*.part"):
        if leftover.name.rsplit(".", 2)[0] == f".{path.name}":
            leftover.unlink()
    with home.atomic_path(path) as draft:
        if not fresh:
            shutil.copyfile(path, draft)
        try:
            with closing(sqlite3.connect(draft)) as connection:
                # The draft is thrown away on any failure, so it needs no journal.
                connection.executescript(
                    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                    "PRAGMA cache_size = -262144;"
                )
                if fresh:
                    _create_tables(connection)
                yield Writer(connection)
                connection.commit()
        except sqlite3.OperationalError as error:
            raise StorageError(f"cannot write {path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise GraphError(f"{path} is damaged ({error}); build it with --fresh") from error


def _create_tables(connection: sqlite3.Connection) -> None:
    connection.executescript(
        f"PRAGMA auto_vacuum = FULL; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {FORMAT_VERSION};"
        + Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    )
