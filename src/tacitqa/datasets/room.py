"""Whether a phrase can take one word's place, and in which form.

Each function gives the phrase as it should be written there, or None if it would not read well.
"""

import re
from collections.abc import Set
from itertools import pairwise
from typing import NamedTuple

from tacitqa.datasets.question import BE, HAVE, Slot
from tacitqa.lexicon.definitions import OBJECT, NounPhrase
from tacitqa.text.inflection import inflect, parts_of_speech, readings, tags
from tacitqa.text.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
    word_set,
)

_OPENERS = DETERMINERS - {"that"} | {"what", "which", "many", "whose", "other", "most", "no"}
_ORDERING = {"first", "second", "third", "last", "only", "two", "three", "four", "five", "one"}
_KINDS = {"kind", "kinds", "type", "types", "sort"}
_POSSESSIVES = {"'s", "his", "her", "its", "their", "our", "your", "my", "whose"}
# The only words that introduce a phrase with a tail gracefully.
_PLAIN_OPENERS = {"a", "an", "the", "what", "which", "many"}
_OBJECT_PRONOUN = re.compile(r"me|us|him|it|them|each|\w+sel(?:f|ves)")
_MEASURE = re.compile(r"(\w+) of (\d+) (\w+)s")
_REPLACED = re.compile(r"\[(\w+)\] (.+)")
_CLAUSE_OPENERS = {"that", "he", "she", "we", "they"}
# Prepositions that tell where or when, and so are not owed to the word before them.
_PLACING = {"in", "at", "during", "before", "after", "by", "under", "between", "until", "since"}
# The last word of a verb's phrase that the question must already have: "make reference to".
_GOVERNED = {"to", "of", "in", "on", "for", "from", "with", "that"}
_COMPLEMENT_OPENERS = {"a", "an", "the", "one", "what", "part", "more", "most"}
# Adverbs in -ly that qualify a whole clause, and so suit any verb.
_OF_TIME = word_set(
    "currently eventually finally formerly frequently generally initially normally originally "
    "previously recently typically ultimately usually"
)
_ASKING_SUBJECT = {"Who", "What", "Which"}
# After these an adverb is part of something larger: "how often", "the now famous", "to now".
_BEFORE_BOUND_ADVERB = (
    DETERMINERS | PREPOSITIONS | NEGATIONS | word_set("almost how less more most very")
)
# A question whose first words stand for the object of its verb: "What did she make?"
_ASKS_FOR_OBJECT = re.compile(
    r"(?:What|Which|Who|Whom|How many|How much)\b"
    r"(?! (?:year|century|decade|month|date|day|time|era|period|times)\b)"
    r".*\b(?:do|does|did|can|could|will|would|must|may|should) (?!not\b)\w+ \w"
)
_ASKS_FOR_TIME = re.compile(r"^When|[Ww]h(?:at|ich) (?:year|century|decade|month|date|day)\b")
_SECOND_CLAUSE = re.compile(
    r"[,;:\"(]|\b(?:that|which|who|when|where|because|if|and|but|as(?! ?\?))\b"
)
# The most words that a phrase, or its second half, may move past.
_MOST_PASSED = 5
_PASSED_BY_ADVERB = {"of", "as", "from", "in", "by", "for", "with"}


class Fit(NamedTuple):
    """The text for `length` words of the question, and any that goes at its end."""

    text: str
    ending: str = ""
    length: int = 1


def fit_noun(slot: Slot, cut: str) -> Fit | None:
    phrase, takes_of, _ = cut.partition(f" {OBJECT}")
    is_asked = slot.neighbour(-1).lower() in ("what", "which", "many")
    if is_asked and (measure := _MEASURE.fullmatch(phrase)):
        phrase = measure.expand(r"\2-\3 \1")  # People ask "In what 10-year period".
    parsed = NounPhrase.parse(phrase)
    is_plural = slot.tags == ["NNS"]
    if slot.tags[1:] or not _opens_noun(slot, parsed, is_plural):
        return None
    if not (takes_of if slot.neighbour(1) == "of" else _closes_noun(slot, 1, bool(parsed.tail))):
        return None
    text = parsed.plural() if is_plural else phrase
    return Fit(text) if text else None


def fit_adjective(slot: Slot, phrase: str) -> Fit | None:
    """Such a phrase has an adverb of its own, so "most" or "very" can't go before it."""
    before = slot.neighbour(-1).lower()
    if slot.tags != ["JJ"] or before not in (_OPENERS | _ORDERING | BE) - {"most"}:
        return None
    if phrase.startswith(OBJECT):
        return _fit_after_noun(slot, phrase.removeprefix(f"{OBJECT} "))
    if before not in BE and slot.neighbour(1) in ("", *FUNCTION_WORDS):
        return None
    if phrase.startswith("most ") and "the" not in (before, slot.neighbour(-2)) and before != "'s":
        return None
    if "a" in parts_of_speech(slot.neighbour(1)) and slot.pos_of(1) == "a":
        return None
    return None if phrase.startswith("most ") and _opens_compound(slot) else Fit(phrase)


def fit_adverb(slot: Slot, phrase: str) -> Fit | None:
    """The phrase goes to the end of a short clause. Between commas it would be stilted."""
    before, after = slot.neighbour(-1), slot.neighbour(1)
    if before.lower() in _BEFORE_BOUND_ADVERB or before.endswith("ly"):
        return None
    if _ASKS_FOR_TIME.search(slot.question.text):
        return None  # "When was it shown in the beginning?"
    if after and not _opens_predicate(slot):
        return None
    is_doubled = phrase.split()[0] == slot.question.words[-1].key  # "used in in many cases"
    is_short = _can_pass_the_rest(slot, 2, _PASSED_BY_ADVERB) and not _has_second_clause(slot)
    return Fit("", phrase) if is_short and not is_doubled else None


def fit_verb(slot: Slot, phrase: str) -> Fit | None:
    before, after = slot.neighbour(-1).lower(), slot.neighbour(1)
    if before in _OPENERS - {"what", "which"} or before in PREPOSITIONS - {"to"}:
        return None
    if {before, after} & {"and", "or"} or _clashes(slot, phrase) or not _suits_helper(slot):
        return None
    if "VBG" in slot.tags and not (after == "to" and _helper(slot) in BE):
        return None  # It may be a noun or a modifier, unlike the one in "is trying to".
    if phrase.endswith(" to be"):
        fit, forms = _fit_before_complement(slot, phrase), ["VBN"]
    elif _is_passive(slot):
        fit, forms = _fit_passive(slot, phrase), ["VBN"]
    elif "VBN" in slot.tags and _helper(slot) in BE and before not in ("who", "that", "which"):
        return None  # "When was it renamed Oslo?" is passive, though a name follows.
    else:
        fit, forms = _fit_active(slot, phrase), _active_tags(slot)
    if not (fit and forms):
        return None
    if fit.text.startswith("be "):
        be = _form_of_be(slot, forms)
        return fit._replace(text=be + fit.text.removeprefix("be")) if be else None
    return fit._replace(text=slot.choose_form([inflect(fit.text, "v", tag) for tag in forms]))


def _fit_before_complement(slot: Slot, phrase: str) -> Fit | None:
    """As in "is deemed to be a hero" and "is deemed to be correct"."""
    after = slot.neighbour(1)
    is_complement = after in _COMPLEMENT_OPENERS or parts_of_speech(after) == {"a"}
    is_passive = "VBN" in slot.tags and _helper(slot) in BE
    return Fit(phrase) if is_passive and is_complement and slot.neighbour(-1) != "be" else None


def _fit_passive(slot: Slot, phrase: str) -> Fit | None:
    first, _, second = phrase.partition(f" {OBJECT} ")
    after = slot.neighbour(1)
    ends_clause = after in ("", "for", *_PLACING) or _is_dated(slot)
    return Fit(f"{first} {second}") if ends_clause and second not in ("", "to") else None


def _fit_active(slot: Slot, phrase: str) -> Fit | None:
    """The header of `reviewed/definitions.txt` shows each shape that a phrase can have."""
    first, marked, second = (part.strip() for part in phrase.partition(OBJECT))
    after = slot.neighbour(1)
    ends_clause = after in ("", *_PLACING) or _is_dated(slot)
    verb, _, last = phrase.rpartition(" ")
    if replaced := _REPLACED.fullmatch(first):
        is_next = after == replaced[1] and slot.neighbour(2) != "be"
        return Fit(replaced[2], length=2) if is_next and slot.neighbour(2) else None
    if second == "to":
        return Fit(first) if _has_object(slot) and _infinitive_follows(slot) else None
    if last in _GOVERNED:
        return Fit(verb) if after == last and "as" not in slot.question.lemmas else None
    if _has_object(slot) and second:
        return Fit(first, second) if _can_pass_the_rest(slot, 1, {"of"}) else None
    if _has_object(slot):
        # In "caused the ship to sink" the verb governs more than its object.
        return Fit(first) if marked and not _infinitive_follows(slot) else None
    if _ASKS_FOR_OBJECT.match(slot.question.text):
        is_stranded = slot.question.words[-1].key in PREPOSITIONS
        fits = marked and ends_clause and not is_stranded and not _has_second_clause(slot)
        return Fit(f"{first} {second}".strip()) if fits else None
    is_owed = slot.question.words[0].key in ("from", "to", "of", "with")  # "From where did it ..."
    return Fit(phrase) if ends_clause and not (marked or is_owed) else None


def _is_dated(slot: Slot) -> bool:
    """Whether "on" follows as in "founded on May 1", and not as in "founded on trust"."""
    return slot.neighbour(1) == "on" and not slot.neighbour(2).islower() and bool(slot.neighbour(2))


def _form_of_be(slot: Slot, forms: list[str]) -> str | None:
    """It takes no "do", and its form depends on a subject that is seldom known here."""
    if forms == ["VBZ"]:
        return "is"
    if "VBD" not in forms or _helper(slot) or slot.neighbour(-slot.index) not in _ASKING_SUBJECT:
        return None
    subject = [word.key for word in slot.question.words[1 : slot.index]]
    if FUNCTION_WORDS.intersection(subject):
        return None
    number = tags(subject[-1]) & {"NN", "NNS"} if subject else {"NN"}
    return "was" if number == {"NN"} else "were" if number == {"NNS"} else None


def _fit_after_noun(slot: Slot, phrase: str) -> Fit | None:
    """As in "an event of great significance" and "was of great significance"."""
    before, noun = slot.neighbour(-1).lower(), slot.neighbour(1)
    if before in BE:
        return Fit(phrase) if noun in ("", *PREPOSITIONS) else None
    if before not in _PLAIN_OPENERS or not noun.islower() or noun in FUNCTION_WORDS:
        return None
    is_alone = slot.question.slots[slot.index + 1].is_open and _closes_noun(slot, 2, has_tail=True)
    return Fit(f"{noun} {phrase}", length=2) if is_alone and slot.pos_of(1) == "n" else None


def _opens_noun(slot: Slot, phrase: NounPhrase, is_plural: bool) -> bool:
    """Whether the noun has no owner or modifier, which would pile up with the phrase's own."""
    before, earlier = slot.neighbour(-1).lower(), slot.neighbour(-2).lower()
    if before in _POSSESSIVES:
        return before == "'s" and not (phrase.tail or _is_graded(phrase))
    if phrase.tail:
        return before in _PLAIN_OPENERS and not (earlier == "of" and "of" in phrase.tail)
    if "JJR" in tags(phrase.modifiers[0]):
        # "the greater part of the voters", but not "the greater part of voters"
        return (before, slot.neighbour(1), slot.neighbour(2)) == ("the", "of", "the")
    if before in _OPENERS or (before in _ORDERING and earlier in _OPENERS):
        return True
    if before == "of" and earlier in _KINDS:
        return True
    if before in PREPOSITIONS or before in AUXILIARIES or earlier == "to":
        # "For centuries" and its like are idioms.
        return is_plural and before != "for" and (earlier != "to" or slot.pos_of(-1) == "v")
    return earlier in _OPENERS and _is_outer_modifier(slot) and not _is_graded(phrase)


def _is_outer_modifier(slot: Slot) -> bool:
    """Whether a nationality or superlative comes before: "the French military force" reads well."""
    before = slot.neighbour(-1)
    is_nationality = before.istitle() and not readings(before.lower())
    is_adjective = bool(slot.question.graph.senses(before, "a"))
    return "JJS" in tags(before) or (is_nationality and is_adjective)


def _is_graded(phrase: NounPhrase) -> bool:
    """Whether it opens with a word like "large", which must go before any other modifier."""
    return bool(inflect(phrase.modifiers[0], "a", "JJR"))


def _closes_noun(slot: Slot, offset: int, has_tail: bool) -> bool:
    """Whether a noun's phrase ends before `offset`. "In" or "that" would attach to a tail."""
    after = slot.neighbour(offset)
    if after in ("", *AUXILIARIES):
        return True
    if after in (*PREPOSITIONS, *_PLACING, "that", "which", "who", "where"):
        return not has_tail
    is_finite = tags(after) - {"VBG", "VBN"} and slot.question.slots[slot.index + offset].is_open
    return bool(is_finite) and slot.pos_of(offset) == "v"


def _opens_predicate(slot: Slot) -> bool:
    """Whether an adverb stands before a verb, or between "be" and its complement."""
    before, after = slot.neighbour(-1), slot.neighbour(1)
    return (
        after in AUXILIARIES
        or bool(tags(after) & {"VBN", "VBD"})
        or (before in BE and after in DETERMINERS | PREPOSITIONS)
        or slot.pos_of(1) == "v"
    )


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
        # "critically has an effect on", unlike "originally had ownership of"
        (before.endswith("ly") and parts_of_speech(before) == {"r"} and before not in _OF_TIME)
        # "to make an effort to"
        or (before == "to" and re.search(r"(?<!~) to\b(?! ~)", phrase))
        # "gave rise to a loss to the industry"
        or (phrase.endswith(f" to {OBJECT}") and "to" in later)
        # "took the place of him", "set up himself"
        or (phrase.endswith(OBJECT) and _OBJECT_PRONOUN.fullmatch(after))
    )


def _suits_helper(slot: Slot) -> bool:
    """Otherwise it is an adjective: "access to restricted files", "When is it open?"."""
    before = slot.neighbour(-1)
    if before in ("to", "do", "does", "did"):
        return "VB" in slot.tags
    return slot.tags != ["VB"] or _helper(slot) not in BE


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
        or (after not in FUNCTION_WORDS and after[:1].isalpha() and slot.pos_of(1) in ("n", "a"))
    )


def _can_pass_the_rest(slot: Slot, offset: int, prepositions: Set[str]) -> bool:
    """Whether the words from `offset` on are few, and hold no verb for a phrase to attach to."""
    rest = slot.question.slots[slot.index + offset :]
    if len(rest) > _MOST_PASSED or _SECOND_CLAUSE.search(slot.question.text, slot.word.end):
        return False
    keys = [other.word.key for other in rest]
    return not (
        AUXILIARIES.intersection(keys)
        or (PREPOSITIONS - prepositions).intersection(keys)
        or QUESTION_WORDS.intersection(keys)
        or keys[-1:] == ["of"]
        or any(key.isdigit() for key in keys)
        or any("v" in parts_of_speech(other.word.text) and other.pos != "n" for other in rest)
    )


def _infinitive_follows(slot: Slot) -> bool:
    later = [word.text for word in slot.question.words[slot.index + 1 :]]
    return any(first == "to" and "VB" in tags(second) for first, second in pairwise(later))


def _has_second_clause(slot: Slot) -> bool:
    question = slot.question
    return bool(_SECOND_CLAUSE.search(question.text, question.words[1].end))
