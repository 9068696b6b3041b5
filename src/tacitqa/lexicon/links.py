"""Links, through the graph, between a question's words and the different words of a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import DEFINITION, SYNONYM, Sense, Triple
from tacitqa.text.stems import stem
from tacitqa.text.words import Word, content_words

Tie = Literal["form", "synonym", "definition", "close", "gloss", "opposite"]

_SENSES = 6
_REMEMBERED = 50_000
_CLOSE_LINKS = ("similar", "hypernym", "derived")
_DEFINING_WORDS = 2


class Link(NamedTuple):
    """The question's words `asked` are tied to the text's `written`; `fact` shows how."""

    tie: Tie
    asked: tuple[Word, ...]
    written: Word
    fact: Triple | None = None


class _Profile(NamedTuple):
    """All that a term is linked by. `close` and `opposite` hold the ids of other senses."""

    lemmas: frozenset[str]
    senses: dict[str, Sense]
    close: frozenset[str]
    opposite: frozenset[str]
    glosses: tuple[tuple[Sense, frozenset[str]], ...]
    gloss_stems: frozenset[str]


class Linker:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._profile = lru_cache(_REMEMBERED)(self._make_profile)

    def links(
        self, asked: Sequence[Word], missing: set[Word], written: Sequence[Word]
    ) -> list[Link]:
        """The best link for each of the `missing` ones among the `asked` content words.

        `written` are the content words of the text that the question doesn't use.
        """
        if not missing:
            return []
        found = [
            link
            for word in self._terms(written)
            for link in self._links_to(word, asked, missing, written)
        ]
        found.sort(key=lambda link: (_STRENGTH.index(link.tie), -len(link.asked)))
        chosen, left = [], set(missing)
        for link in found:
            if left.intersection(link.asked):
                chosen.append(link)
                left.difference_update(link.asked)
        return chosen

    def _links_to(
        self, word: Word, asked: Sequence[Word], missing: set[Word], written: Sequence[Word]
    ) -> Iterator[Link]:
        theirs = self._profile(word.key)
        for term in self._terms([each for each in asked if each in missing]):
            parts = tuple(each for each in asked if term.start <= each.start < term.end)
            if tie := self._tie(self._profile(term.key), theirs, term, word):
                yield Link(tie[0], parts, word, tie[1])
            if fact := self._own_synonym(term, word):
                yield Link("synonym", parts, word, fact)
            if used := self._defining(self._profile(term.key), written):
                if word in used[0]:
                    yield Link("definition", parts, word, used[1])
        if (used := self._defining(theirs, asked)) and missing.intersection(used[0]):
            yield Link("definition", used[0], word, used[1])

    def _terms(self, words: Sequence[Word]) -> list[Word]:
        """The words, and neighbours that make one term ("ice cream")."""
        pairs = [
            Word(
                f"{first.text} {second.text}", f"{first.key} {second.key}", first.start, second.end
            )
            for first, second in pairwise(words)
            if second.start == first.end + 1
        ]
        return [*words, *(pair for pair in pairs if self.graph.names(pair.key))]

    def _tie(
        self, ours: _Profile, theirs: _Profile, term: Word, word: Word
    ) -> tuple[Tie, Triple | None] | None:
        if ours.lemmas & theirs.lemmas:
            return "form", None
        if not ours.opposite.isdisjoint(theirs.senses):
            return "opposite", None
        if not (ours.close.isdisjoint(theirs.senses) and theirs.close.isdisjoint(ours.senses)) or (
            ours.senses.keys() & theirs.senses.keys()
        ):
            facts = self.graph.lookup(word.key, SYNONYM)
            fact = next((f for f in facts if f.object.lower() in ours.lemmas), None)
            return ("synonym", fact) if fact else ("close", None)
        if stem(term.key) in theirs.gloss_stems or stem(word.key) in ours.gloss_stems:
            return "gloss", None
        return None

    def _own_synonym(self, term: Word, word: Word) -> Triple | None:
        return None

    @staticmethod
    def _defining(
        profile: _Profile, words: Sequence[Word]
    ) -> tuple[tuple[Word, ...], Triple] | None:
        """Those of `words` that spell out one of a term's definitions."""
        shared = [word for word in words if stem(word.key) in profile.gloss_stems]
        if len(shared) < _DEFINING_WORDS:
            return None
        used, sense = max(
            ((tuple(w for w in shared if stem(w.key) in gloss), s) for s, gloss in profile.glosses),
            key=lambda pair: len(pair[0]),
        )
        if len({stem(word.key) for word in used}) < _DEFINING_WORDS:
            return None
        return used, Triple(sense.lemma, DEFINITION, sense.gloss, 1.0, sense.id, ("wordnet",))

    def _make_profile(self, key: str) -> _Profile:
        graph = self.graph
        senses = graph.senses(key)[:_SENSES]
        glosses = tuple(
            (sense, frozenset(stem(word.key) for word in content_words(sense.gloss)) - {stem(key)})
            for sense in senses
        )
        return _Profile(
            lemmas=frozenset((key, *graph.lemmas(key))),
            senses={sense.id: sense for sense in senses},
            close=frozenset(
                id
                for sense in senses
                for link in _CLOSE_LINKS
                for id in graph.linked(sense.id, link)
            ),
            opposite=frozenset(id for sense in senses for id in graph.linked(sense.id, "antonym")),
            glosses=glosses,
            gloss_stems=frozenset().union(*(gloss for _, gloss in glosses)),
        )


_STRENGTH = ("form", "synonym", "opposite", "definition", "close", "gloss")
