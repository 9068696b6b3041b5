"""Links, through the graph, between a question's words and the different words of a text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import ANSWER_CONFIDENCE, DEFINITION, SYNONYM, Sense, Triple
from tacitqa.text.forms import normalize
from tacitqa.text.stems import stem
from tacitqa.text.words import FUNCTION_WORDS, Word

# From the strongest down. "form" is one word in two forms, as buy and bought.
Tie = Literal["form", "synonym", "opposite", "definition", "close", "gloss"]

_SENSES = 6
_REMEMBERED = 50_000
_CLOSE_LINKS = ("similar", "hypernym", "derived")
_DEFINING_WORDS = 2
_GLOSS_WORD = re.compile(r"\w\w+")


class Link(NamedTuple):
    """The question's words `asked` are tied to the text's `written`; `fact` shows how."""

    tie: Tie
    asked: tuple[Word, ...]
    written: Word
    fact: Triple | None = None


class _Profile(NamedTuple):
    """All that a term is linked by. `senses`, `close` and `opposite` are ids of senses."""

    lemmas: frozenset[str]
    senses: frozenset[str]
    close: frozenset[str]
    opposite: frozenset[str]
    glosses: tuple[tuple[Sense, frozenset[str]], ...]
    gloss_stems: frozenset[str]


class _Term(NamedTuple):
    """One word, or two that the graph knows together ("ice cream"), spanned by `whole`."""

    whole: Word
    words: tuple[Word, ...]
    stem: str
    profile: _Profile


class Linker:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._profile = lru_cache(_REMEMBERED)(self._make_profile)

    def links(
        self, asked: Sequence[Word], missing: set[Word], written: Sequence[Word], thorough: bool
    ) -> list[Link]:
        """The strongest link for each of the `asked` content words that is `missing` from a text.

        `written` are the content words of that text which the question doesn't use. Unless
        `thorough`, only synonyms are sought, which takes a fraction of the time.
        """
        if not missing:
            return []
        ours = [term for term in self._terms(asked) if missing.intersection(term.words)]
        theirs = self._terms(written if thorough else self._possible_synonyms(ours, written))
        found = [link for term in ours for other in theirs if (link := self._tie(term, other))]
        for term in ours:
            if spelled := _spelling_out(term.profile, written):
                found.append(Link("definition", term.words, spelled[0][0], spelled[1]))
        for other in theirs:
            if spelled := _spelling_out(other.profile, asked):
                found.append(Link("definition", spelled[0], other.whole, spelled[1]))
        # A definition that explains several words beats a synonym for just one of them.
        found.sort(
            key=lambda link: (
                get_args(Tie).index(link.tie) - 3 * (len(missing.intersection(link.asked)) > 2)
            )
        )
        chosen, left = [], set(missing)
        for link in found:
            if left.intersection(link.asked):
                chosen.append(link)
                left.difference_update(link.asked)
        return chosen

    def _possible_synonyms(self, ours: Sequence[_Term], written: Sequence[Word]) -> list[Word]:
        graph = self.graph
        ids = [id for term in ours for id in term.profile.senses]
        senses = filter(
            None, map(graph.sense, [*ids, *(n for id in ids for n in graph.linked(id, "near"))])
        )
        names = [
            name for sense in senses for name in (*sense.lemmas, *graph.everyday_names(sense.id))
        ]
        for term in ours:
            if not graph.own_terms.isdisjoint(term.profile.lemmas):
                names += [fact.object for fact in graph.lookup(term.whole.text, SYNONYM)]
        stems = {stem(part) for name in names for part in normalize(name).split()}
        is_verb = any(".v." in id for id in ids)
        return [
            word
            for word in written
            if stem(word.key) in stems
            or (is_verb and any(stem(base) in stems for base in graph.lemmas(word.key, "v")))
        ]

    def _terms(self, words: Sequence[Word]) -> list[_Term]:
        wholes: list[tuple[Word, tuple[Word, ...]]] = []
        for first, second in pairwise(words):
            key = f"{first.key} {second.key}"
            if second.start == first.end + 1 and (
                self.graph.names(key) or key in self.graph.own_terms
            ):
                whole = Word(f"{first.text} {second.text}", key, first.start, second.end)
                wholes.append((whole, (first, second)))
        wholes += [(word, (word,)) for word in words]
        return [
            _Term(whole, parts, stem(whole.key), self._profile(whole.key))
            for whole, parts in wholes
        ]

    def _tie(self, term: _Term, other: _Term) -> Link | None:
        ours, theirs = term.profile, other.profile
        if not ours.lemmas.isdisjoint(theirs.lemmas):
            return Link("form", term.words, other.whole)
        if not ours.opposite.isdisjoint(theirs.senses):
            return Link("opposite", term.words, other.whole)
        is_close = not (
            ours.senses.isdisjoint(theirs.senses)
            and ours.close.isdisjoint(theirs.senses)
            and theirs.close.isdisjoint(ours.senses)
        )
        if is_close or not self.graph.own_terms.isdisjoint(theirs.lemmas):
            for fact in self.graph.lookup(other.whole.text, SYNONYM):
                if fact.confidence >= ANSWER_CONFIDENCE and normalize(fact.object) in ours.lemmas:
                    return Link("synonym", term.words, other.whole, fact)
        if is_close or term.stem in theirs.gloss_stems or other.stem in ours.gloss_stems:
            return Link("close" if is_close else "gloss", term.words, other.whole)
        return None

    def _make_profile(self, key: str) -> _Profile:
        graph = self.graph
        senses = graph.senses(key)[:_SENSES]
        glosses = tuple((sense, _stems_of(sense.gloss) - {stem(key)}) for sense in senses)
        return _Profile(
            lemmas=frozenset((normalize(key), *graph.lemmas(key))),
            senses=frozenset(sense.id for sense in senses),
            close=frozenset(
                id for s in senses for link in _CLOSE_LINKS for id in graph.linked(s.id, link)
            ),
            opposite=frozenset(id for sense in senses for id in graph.linked(sense.id, "antonym")),
            glosses=glosses,
            gloss_stems=frozenset().union(*(gloss for _, gloss in glosses)),
        )


def _stems_of(gloss: str) -> frozenset[str]:
    return frozenset(map(stem, set(_GLOSS_WORD.findall(gloss.lower())) - FUNCTION_WORDS))


def _spelling_out(
    profile: _Profile, words: Sequence[Word]
) -> tuple[tuple[Word, ...], Triple] | None:
    """Those of `words` that spell out one of a term's definitions, and that definition."""
    shared = {stem(word.key): word for word in words if stem(word.key) in profile.gloss_stems}
    if len(shared) < _DEFINING_WORDS:
        return None
    sense, gloss = max(profile.glosses, key=lambda pair: len(pair[1].intersection(shared)))
    used = tuple(
        sorted((shared[each] for each in gloss.intersection(shared)), key=lambda word: word.start)
    )
    if len(used) < _DEFINING_WORDS:
        return None
    return used, Triple(sense.lemma, DEFINITION, sense.gloss, 1.0, sense.id, ("wordnet",))
