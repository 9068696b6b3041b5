"""Articles: the text of a file or of standard input, whatever its format."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from tacitqa.errors import InputError
from tacitqa.formats import extraction
from tacitqa.formats.decoding import decode, read_bytes, read_whole, suffix_of
from tacitqa.formats.jsontext import json_values
from tacitqa.formats.tables import JSON_LINES_SUFFIXES, Row, as_row, read_rows

_ARTICLE_SUFFIXES = (".json", *JSON_LINES_SUFFIXES)
_MARKDOWN_SUFFIXES = (".md", ".markdown")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")


@dataclass(frozen=True, slots=True)
class Document:
    """A text and where it is from. `page_starts` holds the offset at which each page begins.

    Callers who retrieve passages themselves pass them as documents, with an `id` and `metadata`
    that come back in the evidence.
    """

    text: str
    source: str | None = None
    title: str | None = None
    id: str | None = None
    metadata: Mapping[str, Any] | None = None
    page_starts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        extraction.check_length(len(self.text), self.source or "the text")

    def page_at(self, offset: int) -> int | None:
        """The page, from 1, that holds the character at `offset`; None without pages."""
        return bisect_right(self.page_starts, offset) or None


def holds_many(path: Path) -> bool:
    """Whether the file is of a type that lists articles, and may be of any size."""
    return suffix_of(path) in _ARTICLE_SUFFIXES


def read_documents(path: Path) -> Iterator[Document]:
    """The articles in one file: many for JSON Lines, otherwise one. Having none is an error."""
    if holds_many(path):
        return _articles(read_rows(path, ["text"]), str(path))
    return parse_documents(read_bytes(path), str(path), suffix_of(path))


def read_stream(stream: IO[bytes], name: str = "standard input") -> list[Document]:
    """The articles in a stream, whose format is told from its first bytes."""
    return list(parse_documents(read_whole(stream, name), name))


def parse_documents(data: bytes, name: str, suffix: str | None = None) -> Iterator[Document]:
    """The articles in a file's content. `suffix` is its type, by default that of `name`."""
    suffix = Path(name).suffix.lower() if suffix is None else suffix
    if not data:
        raise InputError(f"{name}: is empty")
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        text, page_starts = extraction.pdf_text(data, name)
        yield Document(text, name, page_starts=page_starts)
        return
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or suffix == ".docx":
        text = extraction.docx_text(data, name)
    else:
        text = decode(data, name)
        if suffix in _ARTICLE_SUFFIXES or (not suffix and re.match(r'\{.*"text"\s*:', text[:999])):
            rows = (as_row(v, f"{name}, line {n}", n) for n, v in json_values(text, name))
            yield from _articles(rows, name)
            return
        extraction.check_length(len(text), name)
        if suffix in _MARKDOWN_SUFFIXES:
            text = extraction.markdown_text(text, name)
        elif suffix in _HTML_SUFFIXES or re.match(r"(?i)\s*<(!doctype html|html)", text[:999]):
            text = extraction.html_text(text, name)
        elif text.startswith("{\\rtf"):
            raise InputError(f"{name}: is Rich Text; save it as DOCX or plain text")
    if not text or text.isspace():
        raise InputError(f"{name}: has no text")
    yield Document(text, name)


def _articles(rows: Iterable[Row], name: str) -> Iterator[Document]:
    found = False
    for row in rows:
        if "text" not in row:
            raise row.error("'text' is missing")
        if text := row.text("text", ""):
            found = True
            title = row.text("title", "").strip() or None
            metadata = {"title": title, "line": row.line}
            yield Document(text, name, title, row.text("id", "") or None, metadata)
    if not found:
        raise InputError(f"{name}: has no text")
