"""From texts, files and folders to something that can be searched."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from tacitqa.errors import InputError, StorageError
from tacitqa.formats.documents import Document, holds_many, read_documents
from tacitqa.qa.passages import Passage, is_short
from tacitqa.qa.retrieval.files import Listing, list_files
from tacitqa.qa.retrieval.kept import kept_store
from tacitqa.qa.retrieval.ranking import Ranker
from tacitqa.qa.retrieval.store import Store
from tacitqa.qa.retrieval.widening import search_terms

if TYPE_CHECKING:
    from tacitqa.kg.graph import Graph

Article = str | Path | Document

# Less than this is indexed in a blink, so nothing of it is kept on disk.
_KEPT_FROM_BYTES = 500_000
_SMALL_COLLECTION = 50
# Folders hold drafts and copies. This many of a passage don't crowd out the others.
_COPIES = 5


class Index:
    """Passages to search, from any number of threads. `skipped` names what could not be read."""

    def __init__(
        self, documents: Sequence[Document], store: Store | None, skipped: Iterable[str]
    ) -> None:
        self.skipped = tuple(skipped)
        self._documents = documents
        self._all_short = store is None and all(is_short(each.text) for each in documents)
        self._lock = threading.Lock()
        self._store = store
        self._ranker: Ranker | None = None

    def search(self, question: str, graph: "Graph | None", count: int) -> list[Passage]:
        """At most `count` passages, best first. `graph` widens the question's words."""
        if self._all_short and len(self._documents) <= count:
            return [Passage(document, 0, len(document.text)) for document in self._documents]
        ideas = search_terms(question, graph)
        with self._lock, _indexing():
            store, ranker = self._ready()
            scores = ranker.best(ideas, count * _COPIES)
            if not scores and ranker.size <= _SMALL_COLLECTION:
                scores = dict.fromkeys(store.first(count), 1.0)
            top = max(scores.values(), default=1.0)
            hits = store.passages({row: score / top for row, score in scores.items()})
            return list(islice(_distinct(hits), count))

    def _ready(self) -> tuple[Store, Ranker]:
        if self._store is None:
            self._store = _temporary(Listing())
        if self._ranker is None:
            self._store.hold(self._documents)
            self._ranker = Ranker(self._store)
        return self._store, self._ranker


def _distinct(passages: Iterable[Passage]) -> Iterator[Passage]:
    seen = set()
    for passage in passages:
        if passage.text not in seen:
            seen.add(passage.text)
            yield passage


def open_index(articles: Iterable[Article]) -> Index:
    """Make `articles` searchable. One that can't be read is skipped, unless all are like it."""
    articles = list(articles)
    paths = [article for article in articles if isinstance(article, Path)]
    documents, skipped = _texts(articles)
    listing = list_files(paths)
    skipped += listing.skipped
    files = list(listing.files.values())
    is_large = sum(file.size for file in files) >= _KEPT_FROM_BYTES
    store = None
    if len(articles) == len(files) == 1 and not is_large and not holds_many(files[0].path):
        documents = list(read_documents(files[0].path))
    elif files:
        with _indexing():
            store = kept_store(paths, listing.files) if is_large and not documents else None
            store = store or _temporary(listing)
            skipped += store.faults()
    if articles and not documents and not (store and store.first(1)):
        raise InputError(_why_empty(paths, skipped), "articles")
    return Index(documents, store, skipped)


def _texts(articles: Sequence[Article]) -> tuple[list[Document], list[str]]:
    """The articles that are in memory already, and the names of the empty ones."""
    documents, empty = [], []
    for number, article in enumerate(articles, 1):
        if isinstance(article, Path):
            continue
        if not isinstance(article, str | Document):
            kind = type(article).__name__
            raise InputError(f"an article is a str, a Path or a Document, not {kind}", "articles")
        document = Document(article) if isinstance(article, str) else article
        if document.text and not document.text.isspace():
            documents.append(document)
        elif len(articles) == 1 and not document.source:
            empty.append("the text is empty")
        else:
            empty.append(f"{document.source or document.id or f'text {number}'}: has no text")
    return documents, empty


def _temporary(listing: Listing) -> Store:
    store = Store(listing.files)
    store.update()
    return store


def _why_empty(paths: Sequence[Path], skipped: Sequence[str]) -> str:
    if not skipped:
        return f"{', '.join(map(str, paths))}: holds no files (hidden ones and links don't count)"
    others = f"; nor could {len(skipped) - 1} more be read" if len(skipped) > 1 else ""
    return skipped[0] + others


@contextmanager
def _indexing() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(f"cannot use the search index: {error}") from error
    except sqlite3.DatabaseError as error:
        raise StorageError(f"the search index is damaged; clear the cache ({error})") from error
