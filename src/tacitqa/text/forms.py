"""The forms of a term: the key it is stored under, and the base forms it may come from."""

import re
import unicodedata

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from tacitqa.text.words import FUNCTION_WORDS

_ARTICLES = frozenset({"a", "an", "the"})
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])[-‐‑](?=[^\W\d])")
_ACCENT = re.compile("[\u0300-\u036f]")
# Ending -> what replaces it. The order is that of likelihood.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh ies:y oes:o ves:f ves:fe men:man",
    "v": "s: ies:y es: ed:e ed: ied:y ing:e ing:",
    "a": "er: est: er:e est:e ier:y iest:y",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


def american(word: str) -> str:
    """The American spelling of a word in lower case."""
    return BRITISH_ENGLISH_SPELLINGS.get(word, word)


def normalize(term: str) -> str:
    """The key of `term`: lower case, American, no accents or articles, and words spaced.

    "The Ice-Cream" gives "ice cream". A hyphen beside a digit stays, so codes are whole (xj-200).
    """
    term = term.lower()
    if not term.isascii():
        term = _ACCENT.sub("", unicodedata.normalize("NFKD", term)).lower().replace("’", "'")
    if term.isalpha():
        return american(term)
    if "-" in term or not term.isascii():
        term = _JOINING_HYPHEN.sub(" ", term)
    parts = term.replace("_", " ").split()
    # The last word is kept, or "vitamin A" would be "vitamin".
    return " ".join(map(american, [p for p in parts[:-1] if p not in _ARTICLES] + parts[-1:]))


def base_forms(word: str, pos: str | None = None) -> list[str]:
    """What `word` may be a regular inflection of, as a noun (n), verb (v) or adjective (a).

    These are guesses, to be checked against a vocabulary, and `word` is not among them.
    """
    if not _may_be_inflected(word):
        return []
    guesses = (
        word.removesuffix(ending) + replacement
        for part in (pos or "nva")
        for ending, replacement in _RULES.get(part, ())
        if word.endswith(ending)
    )
    return list(dict.fromkeys(guess for guess in guesses if len(guess) > 1 and guess[-1] != " "))


def regular_plurals(noun: str) -> list[str]:
    """The words that `base_forms` would take for plurals of `noun`."""
    guesses = [noun.removesuffix(base) + end for end, base in _RULES["n"] if noun.endswith(base)]
    return [guess for guess in guesses if len(noun) > 1 and _may_be_inflected(guess)]


def _may_be_inflected(word: str) -> bool:
    return word not in FUNCTION_WORDS and not word.endswith("ss")


def is_acronym(term: str) -> bool:
    """Whether only its capitals set `term` apart from a word, as CAN from can."""
    return len(term) > 1 and term.isalpha() and term.isupper()
