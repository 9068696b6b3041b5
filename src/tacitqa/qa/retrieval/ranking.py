"""BM25 over weighted wordings, with work that hardly grows with the collection.

Scoring a match costs thirty times as much as listing it. So passages are first ranked by which
terms they hold, and FTS5 scores only the best of those.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tacitqa.qa.retrieval.store import Store
from tacitqa.qa.retrieval.widening import Wordings

_CANDIDATES = 150
# A term in more passages than this is as good as a stop word. Stand-ins must be rarer still.
_COMMONEST = 100_000
_COMMONEST_STAND_IN = 2_000


class _Term(NamedTuple):
    worth: float
    query: str
    rows: np.ndarray


class Ranker:
    """An idea counts once in a passage, by its best wording there."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.size = store.size()
        self._rows = lru_cache(500)(self._list_rows)

    def best(self, ideas: Sequence[Wordings], count: int) -> dict[int, float]:
        """The ids of the best passages with their scores, best first."""
        found = [terms for wordings in ideas if (terms := self._terms(wordings))]
        if not found:
            return self._all_common(ideas, count)
        candidates = _candidates(found, max(count, _CANDIDATES))
        totals: Counter[int] = Counter()
        for terms in found:
            totals.update(self._scores(terms, candidates))
        return dict(totals.most_common(count))

    def _list_rows(self, query: str, most: int) -> np.ndarray:
        """The passages that match, or none if there are `most` or more."""
        rows = np.fromstring(self._store.matches(query, most), np.int64, sep=",")
        return rows if len(rows) < most else np.empty(0, np.int64)

    def _terms(self, wordings: Wordings) -> list[_Term]:
        terms = []
        for place, (phrase, weight) in enumerate(wordings.items()):
            query = _quoted(phrase)
            rows = self._rows(query, _COMMONEST_STAND_IN if place else _COMMONEST)
            if len(rows):
                terms.append(_Term(weight * math.log(1 + self._odds(rows)), query, rows))
        return terms

    def _odds(self, rows: np.ndarray) -> float:
        return (max(0, self.size - len(rows)) + 0.5) / (len(rows) + 0.5)

    def _scores(self, terms: list[_Term], candidates: np.ndarray) -> dict[int, float]:
        best: dict[int, float] = {}
        for term in terms:
            nearest = term.rows.take(np.searchsorted(term.rows, candidates), mode="clip")
            if among := candidates[nearest == candidates].tolist():
                # FTS5 gives no weight to a term in half the passages, which fails if they are few.
                scale = term.worth / max(math.log(self._odds(term.rows)), 1e-6)
                for row, score in self._store.bm25(term.query, among):
                    best[row] = max(score * scale, best.get(row, 0))
        return best

    def _all_common(self, ideas: Sequence[Wordings], count: int) -> dict[int, float]:
        """For a question with no rare word: the best of the first passages that have them all."""
        query = " AND ".join(_quoted(next(iter(wordings))) for wordings in ideas)
        rows = self._store.matches(query, _CANDIDATES) if query else ""
        scores = self._store.bm25(query, list(map(int, rows.split(",")))) if rows else []
        return dict(Counter(dict(scores)).most_common(count))


def _candidates(ideas: list[list[_Term]], count: int) -> np.ndarray:
    """The passages whose terms are worth most together."""
    end = 1 + max(int(term.rows[-1]) for terms in ideas for term in terms)
    totals, best = np.zeros((2, end), np.float32)
    for terms in ideas:
        for term in terms:
            gain = np.maximum(term.worth - best[term.rows], 0)
            totals[term.rows] += gain
            best[term.rows] += gain
        for term in terms:
            best[term.rows] = 0
    rows = np.flatnonzero(totals > 0)
    return rows if len(rows) <= count else rows[np.argpartition(-totals[rows], count)[:count]]


def _quoted(phrase: str) -> str:
    """`phrase` as an FTS5 query in which nothing is an operator."""
    return '"{}"'.format(phrase.replace('"', " "))
