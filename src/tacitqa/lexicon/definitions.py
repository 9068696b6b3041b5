"""A sense's definition, cut to a phrase that can stand in a sentence."""

import re
from typing import NamedTuple

from tacitqa.kg.triples import Sense
from tacitqa.lexicon.reviewed import reviewed
from tacitqa.text.inflection import inflect, lemmas_of, parts_of_speech, readings, tags
from tacitqa.text.words import PREPOSITIONS

# Where a verb's object goes, or a noun's "of" phrase, or an adjective's noun.
OBJECT = "~"

# Glosses leave out objects and articles, and with them the prepositions that they need.
_JOINERS = {OBJECT, "a", "an", "the", "that", "at", "for", "from", "in", "of", "on", "to", "with"}
_RELATIVES = ("who", "that", "which", "where", "whose")
_PLURALS = {"person": "people", "is": "are", "has": "have"}


class NounPhrase(NamedTuple):
    """As in large | stream | of water."""

    modifiers: list[str]
    head: str
    tail: list[str]

    @classmethod
    def parse(cls, phrase: str) -> "NounPhrase":
        words = phrase.split()
        end = next((at for at in range(1, len(words)) if _opens_tail(words, at)), len(words))
        return cls(words[: end - 1], words[end - 1], words[end:])

    def plural(self) -> str | None:
        head = _PLURALS.get(self.head) or inflect(self.head, "n", "NNS")
        if not head or head == self.head or "or" in self.modifiers[-1:]:
            return None
        tail = ["their" if word == "its" else word for word in self.tail]
        if tail[1:] and tail[0] in ("who", "that", "which"):
            bases = [lemma for lemma, _, tag in readings(tail[1]) if tag == "VBZ"]
            tail[1] = _PLURALS.get(tail[1]) or (bases or tail[1:])[0]
        return " ".join([*self.modifiers, head, *tail])


def phrases(sense: Sense) -> tuple[str, ...]:
    """The reviewed cuts of the sense's gloss. Even a short gloss is usually stilted uncut."""
    listed = reviewed("definitions").get((sense.lemma, sense.pos), ())
    return tuple(phrase for phrase in listed if is_cut_of(phrase, sense.gloss))


def is_cut_of(phrase: str, gloss: str) -> bool:
    """Whether the gloss has the phrase's words, in any form, apart from those that only join.

    They keep their order, but the last may come first: "organization to gain political power"
    gives "political organization".
    """
    needed = [word for word in phrase.split() if word.strip("[]") not in _JOINERS]
    found = [lemmas_of(word) for word in re.findall(r"[\w'-]+", gloss)]
    return _in_order(needed, found) or _in_order(needed[-1:] + needed[:-1], found)


def _in_order(words: list[str], found: list[set[str]]) -> bool:
    remaining = iter(found)
    return all(any(word in forms for forms in remaining) for word in words)


def _opens_tail(words: list[str], at: int) -> bool:
    word = words[at]
    if word in PREPOSITIONS or word in _RELATIVES:
        return True
    if at == len(words) - 1 or "n" not in parts_of_speech(words[at - 1]):
        return False
    is_participle = bool(tags(word) & {"VBN", "VBG"})
    is_adjective = parts_of_speech(word) - {"n"} == {"a"}
    # "person skilled in", "vehicle carrying many", but not "large written work".
    return (is_participle and "a" not in parts_of_speech(words[at - 1])) or (
        (is_participle or is_adjective) and words[at + 1] in PREPOSITIONS
    )
