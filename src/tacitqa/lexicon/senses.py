"""Which sense a word has in its context."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import Sense
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.models.head import softmax

# The columns of `SenseChooser.signs`, and their weights from `benchmarks/senses.py --fit`.
SIGNS = ("uses", "rank", "everyday", "is_name", "entry_like_use", "entry", "neighbours")
WEIGHTS = np.array([0.51, 0.37, 1.81, -3.16, 6.22, 6.0, 4.4])

# Characters on each side of the word that count as its context.
_REACH = 250
_REMEMBERED_SENSES = 20_000
_LINKS = ("hypernym", "similar", "derived", "part", "hyponym")
_NEIGHBOURS_PER_LINK = 4
_TELLING_RELATIONS = ("category", "purpose", "location", "part", "ability", "diet", "sound")


class SenseChooser:
    """Weighs how common each sense is against how well it fits the context. Thread-safe."""

    def __init__(self, graph: Graph, encoder: SentenceEncoder) -> None:
        self.graph = graph
        self.encoder = encoder
        self.vectors = lru_cache(_REMEMBERED_SENSES)(self._describe)
        self.word_vector = lru_cache(_REMEMBERED_SENSES)(lambda word: encoder.encode([word])[0])

    def rank(
        self,
        text: str,
        start: int,
        end: int,
        pos: str | None = None,
        among: Iterable[Sense] | None = None,
    ) -> list[tuple[Sense, float]]:
        """The senses of `text[start:end]` with their probabilities, best first.

        `among` replaces the graph's senses of the term; give them commonest first.
        """
        senses = self.graph.senses(text[start:end], pos) if among is None else tuple(among)
        if len(senses) < 2:
            return [(sense, 1.0) for sense in senses]
        chances = softmax(self.signs(text, start, end, senses) @ WEIGHTS)
        return sorted(zip(senses, chances.tolist(), strict=True), key=lambda pair: -pair[1])

    def signs(self, text: str, start: int, end: int, senses: Sequence[Sense]) -> np.ndarray:
        """A row of evidence for each sense."""
        before, term = text[max(0, start - _REACH) : start], text[start:end]
        after = text[end : end + _REACH]
        span = (len(before), len(before) + len(term))
        [as_used] = self.encoder.encode_spans(before + term + after, [span])
        # With the word left in, its best-known sense would drown what the other words say.
        [around] = self.encoder.encode([before + after])
        rows = []
        for place, sense in enumerate(senses, 1):
            entry, neighbours = self.vectors(sense)
            rows.append(
                (
                    np.log1p(sense.count),
                    -np.log(place),
                    bool(self.graph.everyday_names(sense.id)),
                    term.islower() and not sense.lemma.islower(),
                    entry @ as_used,
                    entry @ around,
                    neighbours @ around,
                )
            )
        return np.array(rows)

    def _describe(self, sense: Sense) -> np.ndarray:
        """A vector for the sense's dictionary entry, and one for the words that go with it."""
        classes = ", ".join(self._linked_names(sense, "hypernym")[:2])
        examples = ". ".join(sense.examples[:3])
        neighbours = [sense.lemma]
        for link in _LINKS:
            neighbours += self._linked_names(sense, link)
        if self.graph.everyday_names(sense.id):
            neighbours += [
                fact.object
                for fact in self.graph.facts_of(sense.id)
                if fact.relation in _TELLING_RELATIONS and "starter" in fact.sources
            ]
        return self.encoder.encode(
            [
                f"{', '.join(sense.lemmas)}: {sense.gloss}. {classes}. {examples}",
                ", ".join(dict.fromkeys(neighbours)),
            ]
        )

    def _linked_names(self, sense: Sense, link: str) -> list[str]:
        linked = self.graph.linked(sense.id, link)[:_NEIGHBOURS_PER_LINK]
        return [other.lemma for id in linked if (other := self.graph.sense(id))]
