"""What `synonym` and `definition` share: choosing the words to replace, and replacing them."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tacitqa.datasets.question import Question, Slot
from tacitqa.datasets.rows import Skip, Variant
from tacitqa.kg.triples import Triple
from tacitqa.text.inflection import lemmas_of, substitute

# Questions about wording itself, whose answer changes with their words.
_ABOUT_WORDS = re.compile(
    r"\b(?:mean(?:s|t|ing)?|defin\w+|stands? for|translat\w+|synonym\w*|the (?:word|term|phrase)"
    r"(?! (?:for|used)\b)|(?:an)?other (?:word|name|term)s?|also (?:called|known))\b",
    re.IGNORECASE,
)
_MOST_WORDS = 40
_MOST_VARIANTS = 2


class Wording(NamedTuple):
    """New text for `length` words from a slot on, the fact that vouches for it, and any words that
    go at the very end."""

    text: str
    fact: Triple
    ending: str = ""
    length: int = 1

    def placed(self, slot: Slot) -> str:
        """The whole question with the new text in it."""
        question, start = slot.question.text, slot.word.start
        end = slot.question.words[slot.index + self.length - 1].end
        if self.text:
            question = substitute(question, start, end, self.text)
        else:
            question = question[:start].rstrip() + question[end:]
        return f"{question.rstrip('? ')} {self.ending}?" if self.ending else question


class Rewording(NamedTuple):
    """`might_serve` is a quick look at a slot; `word` runs the models and may raise Skip."""

    kind: str
    might_serve: Callable[[Slot], bool]
    word: Callable[[Slot, Random], Wording]

    def variants(self, question: Question, random: Random) -> list[Variant]:
        """Variants that each replace one word, best first."""
        if _ABOUT_WORDS.search(question.text):
            raise Skip("the question is about words")
        if len(question.words) > _MOST_WORDS:
            raise Skip("the question is too long")
        slots = [slot for slot in question.slots if slot.is_open and self.might_serve(slot)]
        random.shuffle(slots)
        # Taking away a word that the passage shares is what makes a question harder.
        slots.sort(key=lambda slot: not slot.in_passage)
        variants, skip = [], Skip(f"no word has a usable {self.kind}")
        for slot in slots:
            try:
                wording = self.checked_wording(slot, random)
            except Skip as reason:
                skip = reason
                continue
            variants.append(Variant(self.kind, wording.placed(slot), (wording.fact,)))
            if len(variants) == _MOST_VARIANTS:
                break
        if not variants:
            raise skip
        return variants

    def checked_wording(self, slot: Slot, random: Random) -> Wording:
        question, lemmas = slot.question, lemmas_of(slot.word.key)
        if lemmas & question.answer_lemmas:
            raise Skip("the word is part of the answer")
        if sum(bool(lemmas & lemmas_of(word.key)) for word in question.words) > 1:
            raise Skip("the word occurs twice")
        if slot.in_fixed_phrase:
            raise Skip("the word is in a fixed phrase")
        return self.word(slot, random)
