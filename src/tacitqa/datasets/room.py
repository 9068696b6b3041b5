"""Whether a phrase can take one word's place, and in which form.

Each function gives the phrase as it should be written there, or None if it would not read well.
"""

import re
from itertools import pairwise

from tacitqa.datasets.question import Slot
from tacitqa.lexicon.definitions import OBJECT, NounPhrase
from tacitqa.text.inflection import inflect, parts_of_speech, tags
from tacitqa.text.words import AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS

_OPENERS = DETERMINERS - {"that"} | {"what", "which", "many", "whose", "other", "most", "no"}
_ORDERING = {"first", "second", "third", "last", "only", "two", "three", "four", "five", "one"}
_KINDS = {"kind", "kinds", "type", "types", "sort"}
_PLACING = {"in", "at", "during", "before", "after", "by", "under", "between", "until", "since"}
_BE = {"is", "are", "was", "were", "be", "been", "being"}
_HAVE = {"has", "have", "had", "having"}
# A question whose first words stand for the object of its verb: "What did she make?"
_ASKS_FOR_OBJECT = re.compile(
    r"(?:what|which|who|whom|how many|how much)\b"
    r"(?! (?:year|century|decade|month|date|day|time|era|period|times)\b)",
    re.IGNORECASE,
)
_INVERTED = re.compile(r"\b(?:do|does|did|can|could|will|would|must|may|should) (?!not\b)\w+ \w")

_ONE_CLAUSE = re.compile(r"[\w\s'’-]+\?\s*$")
_SECOND_CLAUSE = re.compile(r"\b(?:that|which|who|when|where|because|if|and|but|before|after)\b")
_MOST_MOVED = 5
# These go before other adjectives, so nothing may precede a phrase that starts with one.
_LEADING = {"large", "small", "long", "short", "tall", "very", "tiny", "special", "severe"}


def fit_noun(slot: Slot, phrase: str) -> str | None:
    parsed = NounPhrase.parse(phrase)
    is_plural = slot.tags == ["NNS"]
    if slot.tags[1:] or not (_opens_noun(slot, parsed, is_plural) and _closes_noun(slot, parsed)):
        return None
    return parsed.plural() if is_plural else phrase


def fit_adjective(slot: Slot, phrase: str) -> str | None:
    """Such a phrase has an adverb of its own, so "most" or "very" can't go before it."""
    before = slot.neighbour(-1).lower()
    is_plain = slot.tags == ["JJ"] and before in (_OPENERS | _BE) - {"most"}
    return phrase if is_plain else None


def fit_adverb(slot: Slot, phrase: str) -> str | None:
    """The phrase moves to the end, so the adverb must qualify the question's only clause."""
    question, after = slot.question, slot.neighbour(1)
    if slot.neighbour(-1) in (*DETERMINERS, "most", "more", "not") or not _ONE_CLAUSE.match(
        question.text
    ):
        return None
    if (
        _has_second_clause(slot)
        or _infinitive_follows(slot)
        or question.words[-1].key in PREPOSITIONS
    ):
        return None
    is_by_verb = not after or (after.islower() and question.slots[slot.index + 1].pos == "v")
    return phrase if is_by_verb and len(question.words) - slot.index <= _MOST_MOVED else None


def fit_verb(slot: Slot, phrase: str) -> str | None:
    before, after = slot.neighbour(-1).lower(), slot.neighbour(1)
    if before in _OPENERS - {"what", "which"} or before in PREPOSITIONS - {"to"}:
        return None
    if "VBG" in slot.tags or after in ("and", "or") or before in ("and", "or"):
        return None
    takes_object, ends_with_object = OBJECT in phrase, phrase.endswith(OBJECT)
    if _is_passive(slot):
        fits = takes_object and not ends_with_object and after in ("", *_PLACING)
        forms = ["VBN"]
    else:
        if _has_object(slot):
            # In "caused the ship to sink" the verb governs more than its object.
            fits = ends_with_object and not _infinitive_follows(slot)
        elif _ASKS_FOR_OBJECT.match(slot.question.text) and _INVERTED.search(slot.question.text):
            fits = takes_object and not after and not _has_second_clause(slot)
        else:
            fits = not takes_object and after in ("", *_PLACING)
        helpers = _helpers(slot)
        is_perfect = bool(helpers) and helpers[-1] in _HAVE
        forms = [tag for tag in slot.tags if (tag == "VBN") == is_perfect]
    if not (fits and forms):
        return None
    words = " ".join(phrase.replace(OBJECT, "").split())
    if words.startswith("be "):
        # "Be" takes no "do", and its form depends on a subject that is seldom known.
        is_singular = forms == ["VBZ"] or ("VBD" in forms and before in ("who", "what"))
        be = "is" if forms == ["VBZ"] else "was"
        return be + words.removeprefix("be") if is_singular else None
    return slot.choose_form([inflect(words, "v", tag) for tag in forms])


def _opens_noun(slot: Slot, phrase: NounPhrase, is_plural: bool) -> bool:
    """Whether what comes before is a determiner, or an adjective that would sit by the head."""
    before, earlier = slot.neighbour(-1), slot.neighbour(-2).lower()
    if before == "'s" and earlier not in ("what", "who"):
        return phrase.tail[:1] != ["of"]
    if before.lower() in _OPENERS or (before in _ORDERING and earlier in _OPENERS):
        return True
    if before == "of" and earlier in _KINDS:
        return True
    if before in PREPOSITIONS or before in AUXILIARIES:
        return is_plural
    if earlier not in _OPENERS or phrase.modifiers[1:] or _LEADING.intersection(phrase.modifiers):
        return False
    if before.islower():
        return "a" in parts_of_speech(before) and slot.question.slots[slot.index - 1].pos == "a"
    # "Which French poet", but not "the Roman Empire" written in lower case.
    return earlier in ("what", "which") and bool(slot.question.graph.senses(before, "a"))


def _closes_noun(slot: Slot, phrase: NounPhrase) -> bool:
    """Whether the noun ends its phrase. After a tail, "of" or "that" would attach to the tail."""
    after = slot.neighbour(1)
    if not after or after in AUXILIARIES or after in _PLACING:
        return True
    if after in ("on", "from", "with"):
        return True
    if after in PREPOSITIONS or after in ("that", "which", "who", "where"):
        return not phrase.tail
    return "v" in parts_of_speech(after) and slot.question.slots[slot.index + 1].pos == "v"


def _is_passive(slot: Slot) -> bool:
    if "VBN" not in slot.tags:
        return False
    helpers = _helpers(slot)
    if slot.neighbour(1) == "by" or (helpers and helpers[-1] in _BE and not _has_object(slot)):
        return True
    return slot.tags == ["VBN"] and not _HAVE.intersection(helpers)


def _infinitive_follows(slot: Slot) -> bool:
    later = [word.text for word in slot.question.words[slot.index + 1 :]]
    return any(first == "to" and "VB" in tags(second) for first, second in pairwise(later))


def _helpers(slot: Slot) -> list[str]:
    return [word.key for word in slot.question.words[: slot.index] if word.key in AUXILIARIES]


def _has_second_clause(slot: Slot) -> bool:
    question = slot.question
    return bool(_SECOND_CLAUSE.search(question.text, question.words[1].end))


def _has_object(slot: Slot) -> bool:
    after = slot.neighbour(1)
    return (
        after in (DETERMINERS | PRONOUNS) - {"that"}
        or after in ("what", "which")
        or after[:1].isupper()
        or parts_of_speech(after) == {"n"}
    )
