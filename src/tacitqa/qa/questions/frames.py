"""Which relation a question asks for, told by the words around its subject.

"What would | the lemon | taste like" has the frame "what would it taste like". Frames are compared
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
from tacitqa.qa.questions.phrases import HEDGES, PLACEHOLDERS, phrase
from tacitqa.text.forms import american
from tacitqa.text.stems import stem
from tacitqa.text.words import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS, Word, word_set, words

_ALIKE = 0.72
_LONGEST_OPENING = 8
_LONGEST_ENDING = 7
_BE = word_set("am is are was were be 's 're")
_PAST = word_set("was were did had")
_OPENERS = word_set("what which how where in at on from of to")
_SUBJECT_FOLLOWS = word_set("of on in from with inside")
# Frames that come near the examples in meaning, but ask for something else.
_OTHER_FRAMES = (
    "what is the name of it|what is it called|what is it known for|what does it do|how long is it|"
    "how long does it take|how old is it|how much does it cost|how many does it have|how far is it|"
    "where is it located|where does it go|where does it come from|what year does it|how is it made|"
    "how does it work|how is it used|what does it make|what does it use|what does it say|"
    "how does it feel about|what does it think|what does it look like|what does it mean|"
    "what country is it in|what city is it in|what state is it in|what is it part of|how does it die|"
    "what is the result of it|what is the goal of it|what is the value of it|what does it contain|"
    "what language is it|what is it based on|what does it want|how often is it|how well does it work"
)


class _Split(NamedTuple):
    """The subject is `words[first:last]`; `frame` is what is left."""

    frame: str
    first: int
    last: int


class Frames:
    def __init__(self, graph: Graph, encoder: SentenceEncoder) -> None:
        self.graph = graph
        self.encoder = encoder
        self._examples: dict[str, Relation | None] = dict.fromkeys(_OTHER_FRAMES.split("|"))
        self._endings: set[str] = set()
        for relation in RELATIONS.values():
            for ask in relation.asks:
                before, after = map(words, ask.split("{}"))
                self._examples[_frame(before, after)] = relation
                self._endings.update(word.key for word in after)
        self._endings -= PREPOSITIONS - {"for", "like"}
        self._named = {
            tuple(stem(word.key) for word in words(name.replace("_", " "))): Relation(
                name, open=True
            )
            for name in graph.relations()
            if name not in RELATIONS
        }
        self._nearest = lru_cache(20_000)(self._find_nearest)

    def worded_alike(self, question: str, asked: Sequence[Word]) -> AttributeQuestion | None:
        """The question, if it is worded as an example is or names a user's own relation."""
        for split in self._splits(asked):
            if relation := self._examples.get(split.frame):
                return self._question(question, asked, split, relation, 1.0)
        return self._naming_a_relation(question, asked)

    def meaning_alike(self, question: str, asked: Sequence[Word]) -> AttributeQuestion | None:
        """The question, if its frame means what an example does. This runs a model."""
        splits = [s for s in self._splits(asked) if not set(s.frame.split()) <= FUNCTION_WORDS]
        if not splits:
            return None
        best = max(splits, key=lambda split: self._nearest(split.frame)[0])
        likeness, relation = self._nearest(best.frame)
        if relation is None or likeness < _ALIKE:
            return None
        return self._question(question, asked, best, relation, likeness)

    def _question(
        self,
        question: str,
        asked: Sequence[Word],
        split: _Split,
        relation: Relation,
        likeness: float,
    ) -> AttributeQuestion | None:
        opening, subject = asked[: split.first], asked[split.first : split.last]
        keys = {word.key for word in asked}
        tense = {word.key for word in opening} & AUXILIARIES
        is_general = bool(keys & HEDGES) or not (tense & (_PAST | _BE))
        if relation.passing and not is_general and relation.names[0] not in keys:
            return None
        return AttributeQuestion(
            relation,
            phrase(question, subject, self.graph),
            before=question[: opening[-1].end],
            after=question[subject[-1].end : asked[-1].end].strip(),
            likeness=likeness,
            is_general=bool(keys & HEDGES),
        )

    def _splits(self, asked: Sequence[Word]) -> Iterator[_Split]:
        """Each way to cut out the subject, longest frame first."""
        keys = [word.key for word in asked]
        verb = next((n for n, key in enumerate(keys) if key in AUXILIARIES | _BE), len(keys))
        if not keys or keys[0] not in _OPENERS or not 0 < verb < _LONGEST_OPENING:
            return
        firsts = [verb + 1]
        if keys[verb + 1 : verb + 2] in (["you"], ["people"], ["we"], ["one"]):
            firsts += [verb + 3]
        firsts += [
            n + 1
            for n in range(verb + 3, verb + 6)
            if keys[n : n + 1] and keys[n] in _SUBJECT_FOLLOWS
        ][:1]
        for first in reversed(firsts):
            for last in self._lasts(keys, first, needs_verb=keys[verb] not in _BE):
                yield _Split(_frame(asked[:first], asked[last:]), first, last)

    def _lasts(self, keys: list[str], first: int, needs_verb: bool) -> list[int]:
        """Where a subject that starts at `first` may end."""
        places = range(max(first + 1, len(keys) - _LONGEST_ENDING), len(keys))
        places = [n for n in places if keys[n - 1] not in ("the", "a", "an")]
        lasts = [n for n in places if keys[n] in self._endings or keys[n] in HEDGES]
        if needs_verb and not lasts:
            lasts = [n for n in places if keys[n] in self.graph.lemmas(keys[n], "v")][-1:]
        return [*lasts[-3:], len(keys)] if first < len(keys) else []

    def _naming_a_relation(self, question: str, asked: Sequence[Word]) -> AttributeQuestion | None:
        stems = tuple(stem(word.key) for word in asked)
        for name, relation in self._named.items():
            for place in range(len(stems)):
                if stems[place : place + len(name)] == name:
                    sides = (asked[place + len(name) :], asked[:place])
                    for side in sides:
                        content = [n for n, w in enumerate(side) if w.key not in FUNCTION_WORDS]
                        if content:
                            subject = side[content[0] : content[-1] + 1]
                            before = question[: subject[0].start].strip()
                            after = question[subject[-1].end : asked[-1].end].strip()
                            thing = phrase(question, subject, self.graph)
                            return AttributeQuestion(relation, thing, before, after)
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
    keys = [key for key in keys if key not in HEDGES]
    if "be" in keys:
        keys = [
            "is" if key in AUXILIARIES else key
            for key in " ".join(keys).replace(" to be", "").split()
            if key != "be"
        ]
    return " ".join(map(_evened, keys))


def _evened(key: str) -> str:
    if key in _BE:
        return "is"
    if key in ("do", "did", "would", "will", "might", "should"):
        return "does"
    return "what" if key == "which" else american(key)
