"""Whether a phrase can take one word's place, and in which form.

Each function gives the phrase as it should be written there, or None if it would not read well.
What follows an OBJECT mark in the result goes at the end of the question.
"""

import re
from itertools import pairwise

from tacitqa.datasets.question import BE, HAVE, Slot
from tacitqa.lexicon.definitions import OBJECT, NounPhrase
from tacitqa.text.inflection import inflect, parts_of_speech, tags
from tacitqa.text.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
)

_OPENERS = DETERMINERS - {"that"} | {"what", "which", "many", "whose", "other", "most", "no"}
_ORDERING = {"first", "second", "third", "last", "only", "two", "three", "four", "five", "one"}
_KINDS = {"kind", "kinds", "type", "types", "sort"}
_POSSESSIVES = {"'s", "his", "her", "its", "their", "our", "your", "my", "whose"}
# The only words that introduce a phrase with a tail gracefully.
_PLAIN_OPENERS = {"a", "an", "the", "what", "which", "many"}
_OBJECT_PRONOUN = re.compile(r"me|us|him|it|them|each|\w+sel(?:f|ves)")
_MEASURE = re.compile(r"(\w+) of (\d+) (\w+)s")
_CLAUSE_OPENERS = {"that", "he", "she", "we", "they"}
# Prepositions that tell where or when, and so are not owed to the word before them.
_PLACING = {"in", "at", "during", "before", "after", "by", "under", "between", "until", "since"}
# A question whose first words stand for the object of its verb: "What did she make?"
_ASKS_FOR_OBJECT = re.compile(
    r"(?:What|Which|Who|Whom|How many|How much)\b"
    r"(?! (?:year|century|decade|month|date|day|time|era|period|times)\b)"
    r".*\b(?:do|does|did|can|could|will|would|must|may|should) (?!not\b)\w+ \w"
)
_SECOND_CLAUSE = re.compile(r"[,;:\"(]|\b(?:that|which|who|when|where|because|if|and|but|as)\b")
# The most words that a phrase, or its second half, may move past.
_MOST_PASSED = 5


def fit_noun(slot: Slot, phrase: str) -> str | None:
    if slot.neighbour(-1).lower() not in ("a", "the") and (measure := _MEASURE.fullmatch(phrase)):
        phrase = measure.expand(r"\2-\3 \1")  # People ask "In what 10-year period".
    parsed = NounPhrase.parse(phrase)
    is_plural = slot.tags == ["NNS"]
    if slot.tags[1:] or not (_opens_noun(slot, parsed, is_plural) and _closes_noun(slot, parsed)):
        return None
    return parsed.plural() if is_plural else phrase


def fit_adjective(slot: Slot, phrase: str) -> str | None:
    """Such a phrase has an adverb of its own, so "most" or "very" can't go before it."""
    before = slot.neighbour(-1).lower()
    if phrase.startswith("most ") and "the" not in (before, slot.neighbour(-2)) and before != "'s":
        return None
    if "a" in parts_of_speech(slot.neighbour(1)) and slot.pos_of(1) == "a":
        return None
    if phrase.startswith("most ") and _opens_compound(slot):
        return None
    is_plain = slot.tags == ["JJ"] and before in (_OPENERS | _ORDERING | BE) - {"most"}
    return phrase if is_plain else None


def fit_adverb(slot: Slot, phrase: str) -> str | None:
    """The phrase moves to the end, so the adverb must qualify the question's only verb."""
    if slot.neighbour(-1) in (*DETERMINERS, "most", "more", "not") or _has_second_clause(slot):
        return None
    if slot.neighbour(1) and not (slot.pos_of(1) == "v" and _can_pass_the_rest(slot, 2)):
        return None
    return f"{OBJECT} {phrase}"


def fit_verb(slot: Slot, phrase: str) -> str | None:
    before, after = slot.neighbour(-1).lower(), slot.neighbour(1)
    if before in _OPENERS - {"what", "which"} or before in PREPOSITIONS - {"to"}:
        return None
    if "VBG" in slot.tags or {before, after} & {"and", "or"}:
        return None
    if _clashes(slot, phrase):
        return None
    first, marked, second = (part.strip() for part in phrase.partition(OBJECT))
    words, forms = f"{first} {second}".strip(), _active_tags(slot)
    ends_clause = after in ("", *_PLACING)
    if _is_passive(slot):
        fits, forms = bool(second) and (ends_clause or after in ("for", "on")), ["VBN"]
    elif "VBN" in slot.tags and _helper(slot) in BE and before not in ("who", "that", "which"):
        fits = False  # "When was it renamed Oslo?" is passive, though a name follows.
    elif phrase.endswith(" to"):
        fits, words = after == "to", phrase.removesuffix(" to")
    elif _has_object(slot) and second:
        fits, words = _can_pass_the_rest(slot, 1), phrase
    elif _has_object(slot):
        # In "caused the ship to sink" the verb governs more than its object.
        fits = bool(marked) and not _infinitive_follows(slot)
    elif _ASKS_FOR_OBJECT.match(slot.question.text):
        is_stranded = slot.question.words[-1].key in PREPOSITIONS
        fits = bool(marked) and ends_clause and not is_stranded and not _has_second_clause(slot)
    else:
        fits = not marked and ends_clause
    if not (fits and forms):
        return None
    if words.startswith("be "):
        # "Be" takes no "do", and its form depends on a subject that is seldom known here.
        be = "is" if forms == ["VBZ"] else "was" if "VBD" in forms and slot.index == 1 else None
        return be and be + words.removeprefix("be")
    return slot.choose_form([inflect(words, "v", tag) for tag in forms])


def _opens_noun(slot: Slot, phrase: NounPhrase, is_plural: bool) -> bool:
    """Whether the noun has no owner or modifier, which would pile up with the phrase's own."""
    before, earlier = slot.neighbour(-1).lower(), slot.neighbour(-2).lower()
    if before in _POSSESSIVES:
        return False
    if phrase.tail:
        return before in _PLAIN_OPENERS and not (earlier == "of" and "of" in phrase.tail)
    if before in _OPENERS or (before in _ORDERING and earlier in _OPENERS):
        return True
    if before == "of" and earlier in _KINDS:
        return True
    if before in PREPOSITIONS or before in AUXILIARIES or earlier == "to":
        # "For centuries" and its like are idioms.
        return is_plural and before != "for" and (earlier != "to" or slot.pos_of(-1) == "v")
    return False


def _closes_noun(slot: Slot, phrase: NounPhrase) -> bool:
    """Whether the noun ends its phrase. After a tail, "in" or "that" would attach to the tail."""
    after = slot.neighbour(1)
    if after in ("", *AUXILIARIES):
        return True
    if after in (*PREPOSITIONS, *_PLACING, "that", "which", "who", "where"):
        return after != "of" and not phrase.tail
    is_finite = tags(after) - {"VBG", "VBN"} and slot.question.slots[slot.index + 1].is_open
    return bool(is_finite) and slot.pos_of(1) == "v"


def _opens_compound(slot: Slot) -> bool:
    """Whether two nouns follow, as in "the main school library"."""
    second = slot.neighbour(2)
    is_noun = second not in FUNCTION_WORDS and "n" in parts_of_speech(second)
    return is_noun and slot.pos_of(2) == "n"


def _clashes(slot: Slot, phrase: str) -> bool:
    """Whether a verb's phrase would jar with the words around it."""
    before, after = slot.neighbour(-1).lower(), slot.neighbour(1)
    later = [word.key for word in slot.question.words[slot.index + 1 :]]
    return bool(
        # "critically has an effect on"
        (before.endswith("ly") and parts_of_speech(before) == {"r"})
        # "to make an effort to", "to go to see"
        or (before == "to" and re.search(r" to\b(?! ~)", phrase))
        # "gave rise to a loss to the industry"
        or (phrase.endswith(f" to {OBJECT}") and "to" in later)
        # "took the place of him", "set up himself"
        or (phrase.endswith(OBJECT) and _OBJECT_PRONOUN.fullmatch(after))
    )


def _is_passive(slot: Slot) -> bool:
    if "VBN" not in slot.tags:
        return False
    if slot.neighbour(1) == "by" or (_helper(slot) in BE and not _has_object(slot)):
        return True
    return slot.tags == ["VBN"] and _helper(slot) not in HAVE


def _active_tags(slot: Slot) -> list[str]:
    return [tag for tag in slot.tags if (tag == "VBN") == (_helper(slot) in HAVE)]


def _helper(slot: Slot) -> str | None:
    earlier = reversed(slot.question.words[: slot.index])
    return next((word.key for word in earlier if word.key in AUXILIARIES), None)


def _has_object(slot: Slot) -> bool:
    after = slot.neighbour(1)
    return (
        after in (DETERMINERS | PRONOUNS | {"what", "which"}) - _CLAUSE_OPENERS
        or after[:1].isupper()
        or parts_of_speech(after) == {"n"}
    )


def _can_pass_the_rest(slot: Slot, offset: int) -> bool:
    """Whether the words from `offset` on are few, and hold no verb for a phrase to attach to."""
    rest = slot.question.slots[slot.index + offset :]
    if len(rest) > _MOST_PASSED or _SECOND_CLAUSE.search(slot.question.text, slot.word.end):
        return False
    keys = [other.word.key for other in rest]
    return not (
        AUXILIARIES.intersection(keys)
        or (PREPOSITIONS - {"of"}).intersection(keys)
        or QUESTION_WORDS.intersection(keys)
        or keys[-1:] == ["of"]
        or any("v" in parts_of_speech(other.word.text) and other.pos != "n" for other in rest)
    )


def _infinitive_follows(slot: Slot) -> bool:
    later = [word.text for word in slot.question.words[slot.index + 1 :]]
    return any(first == "to" and "VB" in tags(second) for first, second in pairwise(later))


def _has_second_clause(slot: Slot) -> bool:
    question = slot.question
    return bool(_SECOND_CLAUSE.search(question.text, question.words[1].end))
