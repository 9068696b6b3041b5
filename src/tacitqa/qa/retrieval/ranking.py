"""BM25 over weighted wordings, with work that doesn't grow with the collection."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from tacitqa.qa.retrieval.store import Store
from tacitqa.qa.retrieval.widening import Wordings

# The most telling terms bring in candidates, until this many matches have been scored.
_SCORED_MATCHES = 4_000
# The other terms only add to the scores of the best candidates, passing over this many matches.
_CANDIDATES = 200
_PASSED_MATCHES = 100_000
# A term in more passages than this is as good as a stop word.
_COMMONEST = 50_000


class _Term(NamedTuple):
    worth: float
    idea: int
    query: str
    matches: int


class Ranker:
    """FTS5 scores each term. An idea counts once in a passage, by its best wording there."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.size = store.size()
        self._count = lru_cache(50_000)(lambda query: store.count(query, _COMMONEST))

    def best(self, ideas: Sequence[Wordings], count: int) -> dict[int, float]:
        """The ids of the best passages with their scores, best first."""
        terms = sorted(self._terms(ideas), reverse=True)
        scores: list[dict[int, float]] = [{} for _ in ideas]
        budget, common = _SCORED_MATCHES, []
        for term in terms:
            if term.matches <= budget:
                budget -= term.matches
                self._score(term, None, scores)
            else:
                common.append(term)
        totals = _totals(scores)
        if not common:
            return dict(totals.most_common(count))

        candidates = {row for row, _ in totals.most_common(max(count, _CANDIDATES))}
        candidates.update(self._holding_most(common, ideas))
        budget = _PASSED_MATCHES
        for term in common:
            if term.matches <= budget:
                budget -= term.matches
                self._score(term, candidates, scores)
        return dict(_totals(scores).most_common(count))

    def _terms(self, ideas: Sequence[Wordings]) -> list[_Term]:
        terms = []
        for idea, wordings in enumerate(ideas):
            for phrase, weight in wordings.items():
                query = _quoted(phrase)
                if matches := self._count(query):
                    rarity = math.log(1 + self._odds(matches))
                    terms.append(_Term(weight * rarity, idea, query, matches))
        return terms

    def _odds(self, matches: int) -> float:
        return (max(0, self.size - matches) + 0.5) / (matches + 0.5)

    def _holding_most(self, common: list[_Term], ideas: Sequence[Wordings]) -> list[int]:
        """Passages in which common words of the question meet, though none is rare."""
        own = [term.query for term in common if ideas[term.idea].get(term.query[1:-1]) == 1]
        for length in range(min(len(own), 4), 0, -1):
            if rows := self._store.matches(" AND ".join(own[:length]), _CANDIDATES):
                return rows
        return []

    def _score(
        self, term: _Term, among: Collection[int] | None, scores: list[dict[int, float]]
    ) -> None:
        # FTS5 gives a term in half of the passages no weight, which fails in a small collection.
        scale = term.worth / max(math.log(self._odds(term.matches)), 1e-6)
        best = scores[term.idea]
        for row, score in self._store.bm25(term.query, among):
            if score * scale > best.get(row, 0):
                best[row] = score * scale


def _totals(scores: list[dict[int, float]]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for by_row in scores:
        totals.update(by_row)
    return totals


def _quoted(phrase: str) -> str:
    """`phrase` as an FTS5 query in which nothing is an operator."""
    return '"{}"'.format(phrase.replace('"', " "))
