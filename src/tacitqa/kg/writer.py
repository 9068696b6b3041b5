"""Writing a graph: sources are replaced in a copy, which takes the old file's place when whole."""

import json
import re
import shutil
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from tacitqa import home
from tacitqa.errors import StorageError
from tacitqa.kg.evidence import Evidence, Source
from tacitqa.kg.store import APPLICATION_ID, FORMAT_VERSION, damaged, read_only_address
from tacitqa.kg.triples import DEFINITION

LINES_IN_MEMORY = 1_000_000
_RELATION = re.compile(r"\n([^\t]+)")
_TABLES = ("sources", "senses", "names", "irregular", "evidence")


class Writer:
    """Changes a draft of a graph."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path

    def remove(self, source: Source) -> None:
        for table in _TABLES:
            self._connection.execute(f"DELETE FROM {table} WHERE source = {source:d}")

    @contextmanager
    def replacing(self, source: Source, version: str, files: Sequence[Path] = ()) -> Iterator[None]:
        """Drop what `source` said before, and record what the block adds for it."""
        self.remove(source)
        yield
        self._connection.execute(
            "INSERT INTO sources VALUES (?, ?, ?, ?, ?)",
            (
                source,
                source.name,
                version,
                json.dumps([f.name for f in files]),
                self._count(source),
            ),
        )

    def copy(self, source: Source, graph: Path) -> None:
        """Take a source as it is from another graph."""
        self.remove(source)
        self._connection.execute("ATTACH ? AS other", (read_only_address(graph),))
        for table in _TABLES:
            self._connection.execute(
                f"INSERT INTO {table} SELECT * FROM other.{table} WHERE source = {source:d}"
            )
        self._connection.commit()
        self._connection.execute("DETACH other")

    def add_evidence(self, source: Source, evidence: Iterable[tuple[str, Evidence]]) -> None:
        """Add pairs of a term's key, or a sense id, and something said about it."""
        remaining = iter(evidence)
        while True:
            lines = defaultdict(list)
            for about, said in islice(remaining, LINES_IN_MEMORY):
                lines[about].append(said.pack())
            if not lines:
                return
            self.add_lines(source, lines)

    def add_lines(self, source: Source, lines: Mapping[str, Iterable[str]]) -> None:
        """Add packed evidence, by what it is about."""
        self._connection.executemany(
            f"INSERT INTO evidence VALUES ({source:d}, ?, ?) "
            "ON CONFLICT DO UPDATE SET lines = lines || excluded.lines",
            ((about, "".join(dict.fromkeys(lines[about]))) for about in sorted(lines)),
        )

    def add_words(self, source: Source, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
        """Fill `senses`, `names` or `irregular`. Of rows with one key, the least is kept."""
        if rows:
            self._connection.executemany(
                f"INSERT OR IGNORE INTO {table} VALUES ({'?, ' * len(rows[0])}{source:d})",
                sorted(rows),
            )

    def narrow(self, source: Source, kept: Set[str], version: str) -> None:
        """Drop what `source` says about anything but the `kept` keys and sense ids."""
        self._connection.create_function("kept", 1, kept.__contains__)
        self._connection.execute(
            "DELETE FROM evidence WHERE source = ? AND NOT kept(about)", (source,)
        )
        self._connection.execute(
            "UPDATE sources SET version = version || '/' || ?, counts = ? WHERE source = ?",
            (version, self._count(source), source),
        )

    def so_far(self) -> Path:
        """A graph file of what has been written, to be read before anything more is."""
        self._connection.commit()
        return self._path

    def _count(self, source: Source) -> str:
        counts: Counter[str] = Counter()
        rows = self._connection.execute(f"SELECT lines FROM evidence WHERE source = {source:d}")
        while batch := rows.fetchmany(10_000):
            counts.update(_RELATION.findall("".join(["\n", *(lines for (lines,) in batch)])))
        [(counts[DEFINITION],)] = self._connection.execute(
            f"SELECT count(*) + ? FROM senses WHERE source = {source:d} AND gloss != ''",
            (counts[DEFINITION],),
        )
        return json.dumps(+counts, sort_keys=True)


@contextmanager
def updating(path: Path, fresh: bool) -> Iterator[Writer]:
    """Write the graph at `path`, from nothing or from a copy. The caller holds its lock."""
    with home.atomic_path(path) as draft:
        if not fresh:
            shutil.copyfile(path, draft)
        try:
            with closing(sqlite3.connect(draft.as_uri(), uri=True)) as connection:
                # The draft is thrown away on any failure, so it needs no journal.
                connection.executescript(
                    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                    "PRAGMA cache_size = -262144;"
                )
                if fresh:
                    _create_tables(connection)
                yield Writer(connection, draft)
                connection.commit()
        except sqlite3.OperationalError as error:
            raise StorageError(f"cannot write {path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise damaged(path, error) from error


def _create_tables(connection: sqlite3.Connection) -> None:
    connection.executescript(
        f"PRAGMA auto_vacuum = FULL; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {FORMAT_VERSION};"
        + Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    )
