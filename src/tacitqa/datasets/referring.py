"""Turn a question into a phrase for its answer: "What did Ida buy?" gives "that Ida bought"."""

import re
from typing import NamedTuple

from tacitqa.datasets.question import BE, HAVE, Question, Slot
from tacitqa.datasets.rows import Skip
from tacitqa.text.inflection import inflect, parts_of_speech, tags
from tacitqa.text.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS

_PLAIN = re.compile(r"[\w\s'’-]+\?\s*")
_WHAT = r"(?:[Ww]hat|[Ww]hich)(?: (?:kind|type|sort)s? of)?"
_OPENING = re.compile(rf"\s*(?:(In|From|On|With|To|Out of|Of(?! what d)) )?{_WHAT} ")
_CLOSING = re.compile(rf" {_WHAT}((?: [a-z]+){{0,2}})\?\s*$")
# Words that make the answer one of several, a name, or something that may not be so.
_UNSUITABLE = re.compile(
    r"\b(?:nam(?:e|es|ed)|call(?:ed|s)?|terms?|words?|mean\w*|known as|refer\w*|examples?|also"
    r"|else|besides|not|no|never|if|what|which|who|whose|how|why|compar\w+|resembl\w+|like|shaped?"
    r"|other|another)\b|n't",
    re.IGNORECASE,
)
_NOUN = re.compile(rf"(?:(?!(?:{'|'.join(sorted(FUNCTION_WORDS))})\b)[\w-]+ ?){{0,3}}(?:\b of .+)?")
_SECOND_VERB = re.compile(r"^(?:(?!that\b|when\b)\S+ )*(?:is|are|was|were|has|did|does|can)\b")
_TENSES = {"do": "VB", "does": "VBZ", "did": "VBD"}
_MOST_WORDS = 18
_UNCLEAR = "the question's grammar is unclear"


class Reference(NamedTuple):
    """`noun` is what the question calls its answer, or "" if just "what"; `rest` follows it."""

    noun: str
    rest: str


def reference_to_answer(question: Question) -> Reference:
    text = question.text
    asking = _OPENING.match(text) or _CLOSING.search(text)
    if not (asking and _PLAIN.fullmatch(text)) or len(question.words) > _MOST_WORDS:
        raise Skip("the question is not a short what-question")
    if _UNSUITABLE.search(text[: asking.start()] + text[asking.end() :]):
        raise Skip("the question doesn't single out a thing")
    slots = [slot for slot in question.slots if slot.word.start not in range(*asking.span())]
    if _strands_after_noun(slots):
        raise Skip(_UNCLEAR)
    if asking.re is _CLOSING:
        return _from_statement(asking[1].strip(), slots)
    verb = next((at for at, slot in enumerate(slots[:6]) if _is_finite_verb(slot)), len(slots))
    end = verb - 1 if 0 < verb < len(slots) and _is_adverb(slots[verb - 1]) else verb
    if not slots[verb + 1 :] or not _NOUN.fullmatch(noun := _text(slots[:end])):
        raise Skip(_UNCLEAR)
    helper, rest = slots[verb].word.key, slots[verb + 1 :]
    if asking[1]:
        return Reference(noun, f"{asking[1].lower()} which {_uninverted(helper, rest)}")
    if helper not in AUXILIARIES and _SECOND_VERB.search(_text(rest)):
        raise Skip(_UNCLEAR)  # "What widely used product is..."
    if helper not in AUXILIARIES or _continues_verb(helper, rest):
        return Reference(noun, f"that {_text(slots[end:])}")
    if helper in BE and not _strands_preposition(rest):
        return _from_description(noun, helper, rest)
    return Reference(noun, f"that {_uninverted(helper, rest)}")


def _from_statement(noun: str, slots: list[Slot]) -> Reference:
    """As in "The roof is made of what metal?"."""
    keys = [slot.word.key for slot in slots]
    is_clause = any(map(_is_finite_verb, slots[1:])) and keys[0] not in PREPOSITIONS
    if not (is_clause and _NOUN.fullmatch(noun)) or {
        "and",
        "that",
        "when",
        "because",
        "as",
    }.intersection(keys):
        raise Skip(_UNCLEAR)
    if (
        keys[-1] in BE
        or keys[-1].endswith("ing")
        or (keys[-1] not in PREPOSITIONS and slots[-1].pos != "v")
    ):
        raise Skip(_UNCLEAR)
    text = _text(slots)
    is_name = not re.search(rf"\b{re.escape(keys[0])}\b", slots[0].question.example.context)
    if keys[0] in FUNCTION_WORDS or not is_name:
        text = text[0].lower() + text[1:]
    return Reference(noun, f"that {text}")


def _from_description(noun: str, helper: str, rest: list[Slot]) -> Reference:
    """As in "What is the main crop of Fiji?", where the description is phrase enough."""
    if noun and rest[0].word.key in ("the", "a", "an", "most", *PREPOSITIONS):
        if any(_is_main_verb(helper, slot) for slot in rest):
            raise Skip(_UNCLEAR)
        return Reference(noun, f"that {helper} {_text(rest)}")
    if noun or rest[0].word.key != "the":
        raise Skip(_UNCLEAR)
    ends = (at for at in range(2, len(rest)) if _follows_noun(rest[at]))
    end = next(ends, len(rest))
    return Reference(_text(rest[1:end]), _text(rest[end:]))


def _uninverted(helper: str, rest: list[Slot]) -> str:
    """ "did | Ida buy" gives "Ida bought", and "was | it made of" gives "it was made of"."""
    main = next((at for at in range(1, len(rest)) if _is_main_verb(helper, rest[at])), None)
    if helper not in AUXILIARIES or not main:
        raise Skip(_UNCLEAR)
    start = main - 1 if main > 1 and _is_adverb(rest[main - 1]) else main
    subject, adverb, verb = _text(rest[:start]), _text(rest[start:main]), rest[main].word.key
    if rest[main + 1 :] and tags(rest[main + 1].word.text) == {"VB"}:
        raise Skip(_UNCLEAR)  # "What did the royal act restrict?"
    if helper in _TENSES:
        helper, verb = "", inflect(verb, "v", _TENSES[helper]) or ""
    if not verb or re.search(r"^\w+ing |\b(?:that|when|to|is|are|was|were|has)\b", subject):
        raise Skip(_UNCLEAR)
    return " ".join(filter(None, (subject, helper, adverb, verb, _text(rest[main + 1 :]))))


def _text(slots: list[Slot]) -> str:
    return slots[0].question.text[slots[0].word.start : slots[-1].word.end] if slots else ""


def _is_finite_verb(slot: Slot) -> bool:
    word = slot.word.text
    finite = {"VBD", "VBZ", "VB"} if "NNS" in tags(slot.neighbour(-1)) else {"VBD", "VBZ"}
    return word in AUXILIARIES or (bool(tags(word) & finite) and slot.pos == "v")


def _is_adverb(slot: Slot) -> bool:
    return parts_of_speech(slot.word.text) == {"r"}


def _follows_noun(slot: Slot) -> bool:
    word = slot.word.text
    return word in PREPOSITIONS or word == "that" or ("VBN" in tags(word) and slot.pos == "v")


def _strands_preposition(rest: list[Slot]) -> bool:
    """Whether a preposition has lost its object to the front: "made of", "known for in 1860"."""
    marks = [slot.word.key in PREPOSITIONS for slot in rest]
    return any(first and second for first, second in zip(marks, [*marks[1:], True], strict=True))


def _strands_after_noun(slots: list[Slot]) -> bool:
    """As in "...five species of?", which reads badly once it is inside another question."""
    return len(slots) > 1 and slots[-1].word.key in PREPOSITIONS and slots[-2].pos == "n"


def _continues_verb(helper: str, rest: list[Slot]) -> bool:
    """Whether the helper's own verb comes next, so that the question asks for its subject."""
    following = [slot.word.text for slot in rest]
    while following[1:] and (parts_of_speech(following[0]) == {"r"} or following[0] == "most"):
        following.pop(0)
    if helper not in BE | HAVE:
        return following[0] in ("be", "have")
    if helper in HAVE and not any(_is_main_verb(helper, slot) for slot in rest[:5]):
        return True
    # "What is dried fruit made of?" only starts the same way.
    next_word = following[1] if following[1:] else "in"
    is_modifier = next_word not in FUNCTION_WORDS and "n" in parts_of_speech(next_word)
    return following[0] == "been" or ("VBN" in tags(following[0]) and not is_modifier)


def _is_main_verb(helper: str, slot: Slot) -> bool:
    before = slot.neighbour(-1).lower()
    if before in DETERMINERS or before in PREPOSITIONS:
        return False
    wanted = {"VBN", "VBG"} if helper in BE else {"VBN"} if helper in HAVE else {"VB"}
    word = slot.word.text
    return word in ("be", "been", "have") or (bool(wanted & tags(word)) and slot.pos == "v")
