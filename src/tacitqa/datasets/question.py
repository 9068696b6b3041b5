"""A base question, with what the models make of each of its words."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from tacitqa.datasets.rows import Skip
from tacitqa.formats.squad import Example
from tacitqa.kg.triples import Sense
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.models.masked_lm import MaskedLM
from tacitqa.text.inflection import lemmas_of, parts_of_speech, readings
from tacitqa.text.sentences import sentence_around
from tacitqa.text.words import FUNCTION_WORDS, Word, words

BE = frozenset(("is", "are", "was", "were", "be", "been", "being"))
HAVE = frozenset(("has", "have", "had", "having"))

_QUOTED = re.compile(r"""["“‘`][^"”’]*(?:["”’]|$)|(?<!\w)'.*?'(?!\w)|\([^)]*\)""")
# The fillers of a gap that vote on its part of speech, and the share that the winner needs.
_VOTERS = 30
_CLEAR_VOTE = 0.8
# How much likelier one form of a word must be than another (began, begun) to be chosen.
_CLEAR_FORM = 4


@lru_cache(64)
def vocabulary(text: str) -> dict[str, Word]:
    """Each word and base form in `text`, with where it first occurs."""
    return {lemma: word for word in reversed(words(text)) for lemma in lemmas_of(word.key)}


class Question:
    def __init__(self, example: Example, chooser: SenseChooser, language_model: MaskedLM) -> None:
        self.example = example
        self.text = example.question
        self.words = words(self.text)
        self.chooser = chooser
        self.graph = chooser.graph
        self.language_model = language_model
        self.passage = vocabulary(example.context)
        self.slots = [Slot(self, index) for index in range(len(self.words))]

    @cached_property
    def is_well_written(self) -> bool:
        """Whether it has a capital, a question mark and no misspelling for variants to inherit."""
        text = self.text.strip()
        return (text[0].isupper() and text[-1] == "?") and all(
            word.key in self.passage or readings(word.key) or self.graph.lemmas(word.key)
            for word in self.words
            if word.text.isalpha() and word.text.islower() and word.key not in FUNCTION_WORDS
        )

    @cached_property
    def answer_lemmas(self) -> set[str]:
        keys = {word.key for answer in self.example.answers for word in words(answer)}
        return {lemma for key in keys - FUNCTION_WORDS for lemma in lemmas_of(key)}

    @cached_property
    def lemmas(self) -> set[str]:
        return {lemma for word in self.words for lemma in lemmas_of(word.key)}

    @cached_property
    def quotations(self) -> list[range]:
        return [range(*quoted.span()) for quoted in _QUOTED.finditer(self.text)]


@dataclass
class Slot:
    """One word's place in a question. The models run only when asked, and once."""

    question: Question
    index: int

    @property
    def word(self) -> Word:
        return self.question.words[self.index]

    def neighbour(self, offset: int) -> str:
        """The word so many places away, as written, or "" past either end."""
        at, words = self.index + offset, self.question.words
        return words[at].text.replace("’", "'") if 0 <= at < len(words) else ""

    @property
    def is_open(self) -> bool:
        """Whether this is an ordinary word, outside names, quotations and compounds."""
        word, text = self.word, self.question.text
        return (
            word.text.isalpha()
            and word.text.islower()
            and word.key not in FUNCTION_WORDS
            and text[word.start - 1 : word.start].isspace()
            and text[word.end : word.end + 1] in ("", " ", "?", ",", ".")
            and not any(word.start in quoted for quoted in self.question.quotations)
            and not self._is_named()
        )

    @cached_property
    def in_passage(self) -> Word | None:
        found = (self.question.passage.get(lemma) for lemma in sorted(lemmas_of(self.word.key)))
        return next(filter(None, found), None)

    @property
    def in_fixed_phrase(self) -> bool:
        """Whether the graph lists it with its neighbours, as in "take place" or "high school"."""
        for first, last in ((-1, 0), (0, 1), (-2, 0), (-1, 1), (0, 2)):
            phrase = [self.neighbour(offset) for offset in range(first, last + 1)]
            is_whole = all(phrase) and phrase[0].lower() not in ("a", "an", "the")
            if is_whole and self.question.graph.senses(" ".join(phrase)):
                return True
        return False

    @cached_property
    def fillers(self) -> np.ndarray:
        text, word = self.question.text, self.word
        return self.question.language_model.fill(text[: word.start], text[word.end :])

    def chance(self, word: str) -> float:
        """How likely the language model finds `word` here; 0 for one that it doesn't know."""
        place = self.question.language_model.vocabulary.get(word)
        return 0.0 if place is None else float(self.fillers[place])

    @cached_property
    def pos(self) -> str | None:
        """The part of speech, or None if in doubt. Words that could fill the slot vote on it."""
        possible = parts_of_speech(self.word.key)
        if len(possible) < 2:
            return next(iter(possible), None)
        votes = dict.fromkeys(sorted(possible), 0.0)
        for filler, chance in self.question.language_model.likeliest(self.fillers, _VOTERS):
            if len(classes := parts_of_speech(filler) & possible) == 1:
                votes[classes.pop()] += chance
        best = max(votes, key=votes.__getitem__)
        return best if votes[best] > _CLEAR_VOTE * sum(votes.values()) else None

    def pos_of(self, offset: int) -> str | None:
        """The part of speech of a neighbour, which must exist."""
        return self.question.slots[self.index + offset].pos

    @property
    def lemma(self) -> str:
        found = {lemma for lemma, pos, _ in readings(self.word.key) if pos == self.pos}
        if not found:
            raise Skip("the part of speech is unclear")
        # An inflection is likelier than a rare verb of the same spelling: "found", "saw", "lay".
        return min(found, key=lambda lemma: ((lemma == self.word.key) == (self.pos == "v"), lemma))

    @property
    def tags(self) -> list[str]:
        lemma = self.lemma
        return [tag for *reading, tag in readings(self.word.key) if reading == [lemma, self.pos]]

    def choose_form(self, forms: list[str | None]) -> str:
        """Of a wording's form for each of `tags`, the one that is right here."""
        known = sorted(set(filter(None, forms)))
        known.sort(key=lambda form: -self.chance(form.split()[0]))
        chances = [self.chance(form.split()[0]) for form in known]
        if not all(forms) or (chances[1:] and chances[0] <= _CLEAR_FORM * chances[1]):
            raise Skip("the form of the new word is unclear")
        return known[0]

    @cached_property
    def senses(self) -> list[tuple[Sense, float]]:
        """Ranked by the question and by the passage's own sentence with the word."""
        question, text = self.question, self.question.text
        if found := self.in_passage:
            context = question.example.context
            text += " " + context[slice(*sentence_around(context, found.start, found.end))]
        among = [s for s in question.graph.senses(self.lemma, self.pos) if s.lemma == self.lemma]
        return question.chooser.rank(text, self.word.start, self.word.end, among=among)

    def _is_named(self) -> bool:
        """Whether the passage capitalizes it, as part of a name, though the question doesn't."""
        context, found = self.question.example.context, self.in_passage
        return bool(
            found
            and found.text[0].isupper()
            and re.search(r"[\w,\"“] ?$", context[max(0, found.start - 2) : found.start])
        )
