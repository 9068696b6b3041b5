"""Refusing text that cannot be judged, before any model sees it."""

import re

from tacitqa import limits
from tacitqa.errors import InputError, LimitError
from tacitqa.formats.tasks import Task
from tacitqa.sense.interface import Texts
from tacitqa.text.inflection import readings
from tacitqa.text.words import FUNCTION_WORDS, words

# A bAbI story lists every move of its characters.
_STORY_CHARACTERS = 10 * limits.STATEMENT_CHARACTERS
# How much likelier than English, in nats, another language must be.
_FOREIGN_MARGIN = 6.0


def english(text: str, field: str) -> str:
    """`text` without outer spaces, if it is English and within the limit."""
    text = present(text, field)
    if not any(map(str.isalpha, text)):
        raise InputError(f"the {field} has only numbers or symbols; write it in words", field)
    if _is_foreign(text):
        raise InputError(f"the {field} does not look like English, the only language served", field)
    return text


def present(text: str, field: str) -> str:
    """`text` without outer spaces, if it is neither blank nor past the limit."""
    if not isinstance(text, str):
        raise InputError(f"the {field} should be text, not {type(text).__name__}", field)
    limit = _STORY_CHARACTERS if field == "story" else limits.STATEMENT_CHARACTERS
    if len(text) > limit:
        raise LimitError(f"the {field} is longer than the limit of {limit:,} characters", field)
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise InputError(f"the {field} is empty", field)
    return text.strip()


def check_row(task: Task, texts: Texts) -> None:
    """Published sets have a few blank options and bare numbers, so a row is judged as a whole."""
    for text, field in zip(texts, task.fields, strict=True):
        if text or not field.startswith("option"):
            present(text, field)
    english(" ".join(texts)[: limits.STATEMENT_CHARACTERS], "text")


def _is_foreign(text: str) -> bool:
    """Language identifiers misjudge short text, so one is asked only about unfamiliar words."""
    found = [word for word in words(text) if word.text.isalpha()]
    unknown = [w.text for w in found if w.key not in FUNCTION_WORDS and not readings(w.key)]
    familiar = len(found) - len(unknown)
    names = [word for word in unknown if word.istitle()]
    if familiar:
        if len(unknown) < max(2, familiar / 2) or names == unknown:
            return False
        text = " ".join(word.text for word in found if word.text not in names)
    elif len(unknown) - len(names) > 2 or not re.search("[A-Za-z]", text):
        return True
    from py3langid import rank

    scores = dict(rank(text.lower()))
    return bool(max(scores.values()) - scores["en"] > _FOREIGN_MARGIN)
