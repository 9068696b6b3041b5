"""Passages in SQLite's full-text index, kept in step with the files they came from."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from time import monotonic

from tacitqa import progress
from tacitqa.errors import InputError
from tacitqa.formats.decoding import well_formed
from tacitqa.formats.documents import Document, read_documents
from tacitqa.qa.passages import Passage, passage_bounds
from tacitqa.qa.retrieval.files import File

# Raise this when the tables, the cutting or the extraction of text change.
FORMAT = 1
# Ids are never reused, so a reader's cached ones stay valid while another process updates.
_SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE files (path BLOB PRIMARY KEY, version TEXT, fault TEXT) WITHOUT ROWID;
CREATE TABLE documents (id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB, details TEXT, text TEXT);
CREATE INDEX documents_by_path ON documents (path);
CREATE TABLE passages (id INTEGER PRIMARY KEY AUTOINCREMENT, document INT, start INT, end INT);
CREATE INDEX passages_by_document ON passages (document);
CREATE VIRTUAL TABLE words USING fts5(
    title, body, content='', tokenize='porter unicode61 remove_diacritics 2'
);
INSERT INTO words (words, rank) VALUES ('hashsize', 33554432);
COMMIT;
"""
_SECONDS_BETWEEN_COMMITS = 5
_TITLE_CHARACTERS = 200


class Store:
    """An index in the file at `address`, or a private temporary one. Not thread-safe."""

    def __init__(self, files: Mapping[bytes, File], address: str = "") -> None:
        self._db = sqlite3.connect(address, timeout=600, check_same_thread=False)
        self._files = files
        self._held: dict[int, Document] = {}
        self._stored = lru_cache(32)(self._load)

    def close(self) -> None:
        self._db.close()

    def _rows(self, query: str, *values: object) -> list[tuple]:
        return self._db.execute(query, values).fetchall()

    def _versions(self) -> dict[bytes, str] | None:
        if not self._rows("SELECT 1 FROM sqlite_master"):
            return None
        return dict(self._rows("SELECT path, version FROM files"))

    def is_current(self) -> bool:
        return self._versions() == {path: file.version for path, file in self._files.items()}

    def update(self) -> None:
        """Index new and changed files and forget the rest. Stopped, it keeps most of its work."""
        if (known := self._versions()) is None:
            self._db.executescript(_SCHEMA)
            known = {}
        self._rows("PRAGMA secure_delete = ON")
        due = {path: file for path, file in self._files.items() if known.get(path) != file.version}
        committed = monotonic()
        with self._db, progress.step("Indexing", sum(f.size for f in due.values())) as advance:
            for path in known:
                if path in due or path not in self._files:
                    self._forget(path)
            for path, file in due.items():
                self._add_file(path, file)
                advance(file.size)
                if monotonic() - committed > _SECONDS_BETWEEN_COMMITS:
                    self._db.commit()
                    committed = monotonic()

    def hold(self, documents: Collection[Document]) -> None:
        """Index documents that stay in memory, so that the caller gets its own objects back."""
        with self._db:
            for document in documents:
                self._held[self._add(document, None)] = document

    def _add_file(self, path: bytes, file: File) -> None:
        fault = None
        try:
            for document in read_documents(file.path):
                self._add(document, path)
        except InputError as error:
            self._forget(path)
            fault = well_formed(str(error).removeprefix(str(file.path)).lstrip(":, "))
        self._rows("INSERT INTO files VALUES (?, ?, ?)", path, file.version, fault)

    def _add(self, document: Document, path: bytes | None) -> int:
        text = document.text
        stored: tuple[str | None, str | None] = (None, None)
        if path is None:
            text = well_formed(text)
        else:
            details = (document.title, document.id, document.metadata, document.page_starts)
            stored = (json.dumps(details), text)
        number = self._insert("INSERT INTO documents VALUES (NULL, ?, ?, ?)", path, *stored)
        title = _indexed_title(document.title)
        for start, end in passage_bounds(text):
            row = self._insert("INSERT INTO passages VALUES (NULL, ?, ?, ?)", number, start, end)
            self._insert(
                "INSERT INTO words (rowid, title, body) VALUES (?, ?, ?)",
                *(row, title, text[start:end]),
            )
        return number

    def _insert(self, statement: str, *values: object) -> int:
        return self._db.execute(statement, values).lastrowid or 0

    def _forget(self, path: bytes) -> None:
        for (number,) in self._rows("SELECT id FROM documents WHERE path = ?", path):
            document = self._load(number)
            title = _indexed_title(document.title)
            bounds = self._rows("SELECT id, start, end FROM passages WHERE document = ?", number)
            # The index holds no text, so it must be told which words to take out.
            self._db.executemany(
                "INSERT INTO words (words, rowid, title, body) VALUES ('delete', ?, ?, ?)",
                ((row, title, document.text[start:end]) for row, start, end in bounds),
            )
            self._rows("DELETE FROM passages WHERE document = ?", number)
        self._rows("DELETE FROM documents WHERE path = ?", path)
        self._rows("DELETE FROM files WHERE path = ?", path)

    def _load(self, number: int) -> Document:
        [(path, details, text)] = self._rows(
            "SELECT path, details, text FROM documents WHERE id = ?", number
        )
        title, id, metadata, page_starts = json.loads(details)
        file = self._files.get(path)
        source = str(file.path) if file else path.decode(errors="replace")
        return Document(text, source, title, id, metadata, tuple(page_starts))

    def faults(self) -> list[str]:
        """The name and the cause for each file that could not be read."""
        faults = dict(self._rows("SELECT path, fault FROM files WHERE fault NOT NULL"))
        return [f"{f.path}: {faults[path]}" for path, f in self._files.items() if path in faults]

    def size(self) -> int:
        return self._rows("SELECT count(*) FROM passages")[0][0]

    def first(self, count: int) -> list[int]:
        return [row for (row,) in self._rows("SELECT id FROM passages ORDER BY id LIMIT ?", count)]

    def passages(self, scores: Mapping[int, float]) -> Iterator[Passage]:
        """The passages with these ids, but any that another process has since taken out."""
        for row, score in scores.items():
            query = "SELECT document, start, end FROM passages WHERE id = ?"
            for number, start, end in self._rows(query, row):
                yield Passage(self._held.get(number) or self._stored(number), start, end, score)

    def matches(self, query: str, most: int) -> str:
        """The first ids that match an FTS5 query, in order. One text with commas is fastest."""
        found = "SELECT rowid AS id FROM words WHERE words MATCH ? ORDER BY rowid LIMIT ?"
        return self._rows(f"SELECT group_concat(id) FROM ({found})", query, most)[0][0] or ""

    def bm25(self, query: str, among: list[int]) -> list[tuple[int, float]]:
        """The id and the BM25 score of each of these passages that matches an FTS5 query."""
        # The plus makes it one pass over the matches, rather than one query for each id.
        return self._rows(
            "SELECT rowid, -bm25(words) FROM words "
            "WHERE words MATCH ? AND +rowid IN (SELECT value FROM json_each(?))",
            query,
            json.dumps(among),
        )


def _indexed_title(title: str | None) -> str:
    return well_formed(title or "")[:_TITLE_CHARACTERS]
