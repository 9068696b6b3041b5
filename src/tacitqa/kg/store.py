"""The graph file: opening it, checking its format, and reading rows."""

import json
import sqlite3
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tacitqa.errors import GraphError
from tacitqa.kg.evidence import Evidence, Source

APPLICATION_ID = int.from_bytes(b"TCQA")
FORMAT_VERSION = 1


@dataclass(frozen=True)
class SourceRecord:
    """What a graph remembers of one source."""

    name: str
    version: str
    files: list[str]
    counts: dict[str, int]


def is_graph(path: Path) -> bool:
    """Whether the file starts as a graph does, however damaged the rest."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return int.from_bytes(stream.read(72)[68:]) == APPLICATION_ID


def own_facts_file(graph: Path) -> Path:
    """The plain file that keeps a user's facts and removals."""
    return graph.with_name(f"{graph.name}.facts.jsonl")


def damaged(graph: Path, cause: Exception) -> GraphError:
    return GraphError(
        f"{graph} is damaged or is not a graph ({cause}); "
        f"make it again with: tacitqa build --fresh -o {graph}"
    )


def read_only_address(path: Path) -> str:
    # A build replaces the file and never changes it, so SQLite needs no locks or journal.
    return f"{path.resolve().as_uri()}?mode=ro&immutable=1"


class Store:
    """One read-only connection, shared by all threads."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise GraphError(f"there is no graph at {path}; make one with: tacitqa build -o FILE")
        self.path = path
        self._lock = threading.Lock()
        try:
            self._connection = sqlite3.connect(
                read_only_address(path), uri=True, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise GraphError(f"cannot read the graph {path}: {error}") from error
        try:
            self._check_format()
            self.sources = {
                name: SourceRecord(name, version, json.loads(files), json.loads(counts))
                for _, name, version, files, counts in self.rows("SELECT * FROM sources")
            }
            numbers = ", ".join(f"{Source[name]:d}" for name in self.sources)
            self._evidence_query = f"SELECT * FROM evidence WHERE source IN ({numbers})"
        except (ValueError, KeyError) as error:
            self.close()
            raise damaged(self.path, error) from error
        except GraphError:
            self.close()
            raise

    def rows(self, query: str, *values: Any) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(query, values).fetchall()
        except UnicodeEncodeError:
            return []  # half a surrogate pair, which no stored term holds
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise damaged(self.path, error) from error

    def clues(self, about: Sequence[str]) -> list[tuple[str, Source, list[Evidence]]]:
        """What each source says about each of these keys and sense ids."""
        query = f"{self._evidence_query} AND about IN ({', '.join('?' * len(about))})"
        try:
            return [
                (key, Source(source), Evidence.unpack(lines))
                for source, key, lines in self.rows(query, *about)
            ]
        except (ValueError, AttributeError) as error:
            raise damaged(self.path, error) from error

    def close(self) -> None:
        self._connection.close()

    def _check_format(self) -> None:
        [(application,)] = self.rows("PRAGMA application_id")
        [(version,)] = self.rows("PRAGMA user_version")
        if application != APPLICATION_ID:
            raise GraphError(f"{self.path} is not a tacitqa graph")
        if version > FORMAT_VERSION:
            raise GraphError(
                f"{self.path} is in graph format {version}, and this release reads up to "
                f"{FORMAT_VERSION}; upgrade tacitqa"
            )
