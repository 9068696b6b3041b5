"""Which relation a question asks for, told by the words around its subject.

"What would | the lemon | taste like" has the frame "what does it taste like". Frames are compared
by meaning with the examples in `data/relations.toml`, so a new wording needs no new pattern.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tacitqa.kg.graph import Graph
from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.qa.questions.intents import AttributeQuestion
from tacitqa.qa.questions.phrases import HEDGES, phrase
from tacitqa.text.forms import american
from tacitqa.text.stems import stem
from tacitqa.text.words import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    PRONOUNS,
    Word,
    word_set,
    words,
)

_ALIKE = 0.72
# The likeness of a frame that is an example but for a tail: "How does it feel when wet?"
_WITH_A_TAIL = 0.9
_LONGEST_OPENING = 8
_LONGEST_ENDING = 7
_OPENERS = word_set("what which how where in at on from of to")
_ANYONE = word_set("you people we one")
_THING_PRONOUNS = word_set("it they them")
_RELATIVES = word_set("that which where i he she we they you")
_SUBJECT_FOLLOWS = word_set("of on in from with inside")
_DOING = word_set("do did would will might should")
_OF_ONE_OCCASION = BE | word_set("did had")
_OTHER_FRAMES = (
    "what is the name of it", "what is it called", "what is it known for", "what does it do",
    "how long is it", "how long does it take", "how old is it", "how much does it cost",
    "how many does it have", "how far is it", "where is it located", "where does it go",
    "where does it come from", "what year does it", "how is it made", "how does it work",
    "how is it used", "what does it make", "what does it use", "what does it say",
    "how does it feel about", "what does it think", "what does it look like", "what does it mean",
    "what country is it in", "what city is it in", "what is it part of", "what is the result of it",
    "what is the goal of it", "what is the value of it", "what does it contain",
    "what is it based on", "what does it want", "how often is it", "how well does it work",
    "what animal is it", "what plant is it", "what part is it", "what room is it",
    "how many people does it have", "how many parts is it in",
)  # fmt: skip


class _Split(NamedTuple):
    """The subject is the words from `first` up to `last`; `frame` is what is left."""

    frame: str
    first: int
    last: int


class Frames:
    def __init__(self, graph: Graph, encoder: SentenceEncoder) -> None:
        self.graph = graph
        self.encoder = encoder
        # The other frames come near the examples in meaning, but ask for something else.
        self._examples: dict[str, Relation | None] = dict.fromkeys(_OTHER_FRAMES)
        self._endings = set(HEDGES)
        for relation in RELATIONS.values():
            for ask in relation.asks:
                before, after = map(words, ask.split("{}"))
                self._examples[_frame(before, after)] = relation
                self._endings.update(word.key for word in after[:1])
        self._own_relations = {
            tuple(stem(word.key) for word in words(name)): Relation(name, open=True)
            for name in graph.relations()
            if name not in RELATIONS
        }
        self._nearest = lru_cache(20_000)(self._find_nearest)

    def worded_alike(self, question: str) -> AttributeQuestion | None:
        """The question, if it is worded as an example is, or names a relation of the user's own."""
        asked = words(question)
        splits = list(self._splits(asked))
        for split in splits:
            if relation := self._examples.get(split.frame):
                return self._question(question, split, relation, 1.0)
        for split in splits:
            for stop in range(len(asked) - 1, split.last, -1):
                relation = self._examples.get(
                    _frame(asked[: split.first], asked[split.last : stop])
                )
                if (
                    relation
                    and asked[stop].key in FUNCTION_WORDS - {"about"}
                    and asked[split.last].key not in FUNCTION_WORDS
                ):
                    return self._question(question, split, relation, _WITH_A_TAIL)
        return self._naming_own_relation(question, asked)

    def meaning_alike(self, question: str) -> AttributeQuestion | None:
        """The question, if its frame means what an example does. This runs a model."""
        splits = [s for s in self._splits(words(question)) if set(s.frame.split()) - FUNCTION_WORDS]
        if not splits:
            return None
        best = max(splits, key=lambda split: self._nearest(split.frame)[0])
        likeness, relation = self._nearest(best.frame)
        if relation is None or likeness < _ALIKE:
            return None
        return self._question(question, best, relation, likeness)

    def _question(
        self, question: str, split: _Split, relation: Relation, likeness: float
    ) -> AttributeQuestion | None:
        asked = words(question)
        subject = asked[split.first : split.last]
        keys = {word.key for word in asked}
        is_hedged = not keys.isdisjoint(HEDGES)
        is_of_one_occasion = any(word.key in _OF_ONE_OCCASION for word in asked[: split.first])
        if (
            relation.passing
            and is_of_one_occasion
            and not is_hedged
            and keys.isdisjoint(relation.names)
        ):
            return None
        thing = phrase(question, subject, self.graph)
        # In "What is Bath known for?" the last word belongs to the verb before it.
        is_bare = bool(split.frame) and set(split.frame.split()) <= FUNCTION_WORDS
        has_relative = any(word.key in _RELATIVES for word in subject[1:])
        if is_bare and thing.clause and thing.name and not has_relative:
            return None
        # "What color did they choose?" and "How does she feel?" are about what people did or felt.
        is_possessive = subject[0].key in DETERMINERS
        if (
            subject[0].key in PRONOUNS
            and not is_possessive
            and (thing.clause or subject[0].key not in _THING_PRONOUNS)
        ):
            return None
        return AttributeQuestion(
            relation,
            thing,
            before=question[: subject[0].start].strip(),
            after=question[subject[-1].end : asked[-1].end].strip(),
            likeness=likeness,
            is_hedged=is_hedged,
        )

    def _splits(self, asked: Sequence[Word]) -> Iterator[_Split]:
        """Each way to cut out the subject, the longest frame first."""
        keys = [word.key for word in asked]
        verb = next((n for n, key in enumerate(keys[:-1]) if key in AUXILIARIES | BE), 0)
        if not 0 < verb < _LONGEST_OPENING or keys[0] not in _OPENERS:
            return
        later = [
            n + 1
            for n, key in enumerate(keys[: verb + 6])
            if n > verb + 2 and key in _SUBJECT_FOLLOWS
        ]
        firsts = [*later[:1], *([verb + 3] if keys[verb + 1] in _ANYONE else []), verb + 1]
        for first in firsts:
            if first < len(keys) and not self._continues_verb(*keys[first : first + 2]):
                for last in [*self._lasts(keys, first, keys[verb] not in BE), len(keys)]:
                    yield _Split(_frame(asked[:first], asked[last:]), first, last)

    def _continues_verb(self, key: str, following: str = "") -> bool:
        """ "What plants were | chosen" has no subject after its verb; "| cooking oil" is one."""
        if key in NEGATIONS:
            return True
        is_participle = key.endswith(("ed", "en", "ing")) and following in FUNCTION_WORDS | {""}
        return is_participle and any(s.pos == "v" for s in self.graph.senses(key)[:1])

    def _lasts(self, keys: list[str], first: int, needs_verb: bool) -> list[int]:
        """Where a subject that starts at `first` may end, short of the question's end."""
        reach = range(max(first + 1, len(keys) - _LONGEST_ENDING), len(keys))
        places = [n for n in reach if keys[n - 1] not in ("the", "a", "an")]
        lasts = [n for n in places if keys[n] in self._endings]
        if needs_verb and all(keys[n] in FUNCTION_WORDS for n in lasts):
            lasts += [n for n in places if keys[n] in self.graph.lemmas(keys[n], "v")][-1:]
        return lasts[-3:]

    def _naming_own_relation(
        self, question: str, asked: Sequence[Word]
    ) -> AttributeQuestion | None:
        """ "What is the voltage of the XJ-200?" The subject is whatever else the question names."""
        stems = tuple(stem(word.key) for word in asked)
        for naming, relation in self._own_relations.items():
            for place in range(len(stems)):
                if stems[place : place + len(naming)] != naming:
                    continue
                for side in (range(place + len(naming), len(asked)), range(place)):
                    named = [
                        n
                        for n in side
                        if asked[n].key not in FUNCTION_WORDS or asked[n].text.isupper()
                    ]
                    name = question[asked[named[0]].start : asked[named[-1]].end] if named else ""
                    if name and self.graph.lookup(name, relation.name):
                        return self._question(
                            question, _Split("", named[0], named[-1] + 1), relation, 1.0
                        )
        return None

    def _find_nearest(self, frame: str) -> tuple[float, Relation | None]:
        likeness = self._example_vectors @ self.encoder.encode([frame])[0]
        return float(likeness.max()), list(self._examples.values())[int(likeness.argmax())]

    @cached_property
    def _example_vectors(self) -> np.ndarray:
        return self.encoder.encode(self._examples)


def _frame(before: Sequence[Word], after: Sequence[Word]) -> str:
    """Tense, spelling and hedges say nothing of the relation, so they are evened out."""
    keys = [*(word.key for word in before), "it", *(word.key for word in after)]
    keys = " ".join(key for key in keys if key not in HEDGES).replace(" to be", "").split()
    if "be" in keys:
        keys = ["is" if key in AUXILIARIES else key for key in keys if key != "be"]
    return " ".join(map(_evened, keys))


def _evened(key: str) -> str:
    if key in BE:
        return "is"
    if key in _DOING:
        return "does"
    return "what" if key == "which" else american(key)
