"""Refusing text that cannot be judged, before any model sees it."""

import re
from collections.abc import Sequence

from tacitqa import limits
from tacitqa.errors import InputError, LimitError
from tacitqa.formats.decoding import well_formed
from tacitqa.formats.tasks import Task
from tacitqa.sense.interface import Texts
from tacitqa.text.inflection import readings
from tacitqa.text.words import FUNCTION_WORDS, words

# A bAbI story lists every move of its characters.
_STORY_CHARACTERS = 10 * limits.STATEMENT_CHARACTERS
_MOST_OPTIONS = 10
# How much likelier than English, in nats, another language must be.
_FOREIGN_MARGIN = 6.0
# The later parts of a name such as Stratford-upon-Avon are not foreign words.
_JOINED_NAME = re.compile(r"\b([A-Z]\w{2,})(?:[-'’]\w{2,})+")


def english(text: str, field: str, name: str | None = None) -> str:
    """`text` without outer spaces, if it is English. Messages call the `field` by its `name`."""
    name = name or field
    text = _present(text, field, name)
    if not any(map(str.isalpha, text)):
        raise InputError(f"the {name} has only numbers or symbols; write it in words", field)
    if _is_foreign(text):
        raise InputError(f"the {name} does not look like English, the only language served", field)
    return text


def options(given: Sequence[str]) -> Texts:
    """Options may be bare numbers or names, so their language is left unjudged."""
    if isinstance(given, str) or not 2 <= len(given) <= _MOST_OPTIONS:
        raise InputError(f"give a list of 2 to {_MOST_OPTIONS} options to choose from", "options")
    return tuple(
        _present(option, "options", f"option at position {number}")
        for number, option in enumerate(given, 1)
    )


def check_row(task: Task, texts: Texts) -> None:
    """Published sets have a few blank options and bare numbers, so a row is judged as a whole."""
    for text, field in zip(texts, task.fields, strict=True):
        if text or not field.startswith("option"):
            _present(text, field, field)
    if len(texts) > 2 and not any(texts[-3:]):
        raise InputError("every option is empty", "options")
    english(" ".join(texts)[: limits.STATEMENT_CHARACTERS], "text")


def _present(text: str, field: str, name: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"the {name} should be text, not {type(text).__name__}", field)
    limit = _STORY_CHARACTERS if field == "story" else limits.STATEMENT_CHARACTERS
    if len(text) > limit:
        raise LimitError(f"the {name} is longer than the limit of {limit:,} characters", field)
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise InputError(f"the {name} is empty", field)
    return well_formed(text.strip())


def _is_foreign(text: str) -> bool:
    """Language identifiers misjudge short text, so one is asked only about unfamiliar words."""
    text = _JOINED_NAME.sub(r"\1", text)
    found = [word for word in words(text) if word.text.isalpha()]
    unknown = [w.text for w in found if w.key not in FUNCTION_WORDS and not readings(w.key)]
    familiar = len(found) - len(unknown)
    names = [word for word in unknown if word[0].isupper() and not text.isupper()]
    if familiar:
        if len(unknown) < max(2, familiar / 2) or names == unknown:
            return False
        text = " ".join(word.text for word in found if word.text not in names)
    elif len(unknown) - len(names) > 2 or not re.search("[A-Za-z]", text):
        return True
    from py3langid import rank

    scores = dict(rank(text.lower()))
    return bool(max(scores.values()) - scores["en"] > _FOREIGN_MARGIN)
