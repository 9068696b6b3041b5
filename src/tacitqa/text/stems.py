"""Stems, for telling quickly whether two texts use the same word."""

from functools import lru_cache

from Stemmer import Stemmer

from tacitqa.text.forms import american

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}


@lru_cache(200_000)
def stem(key: str) -> str:
    """The stem of a word in lower case. Spellings agree, and so do "ten" and "10"."""
    # A stemmer must not be shared between threads, and making one costs a microsecond.
    return _DIGITS.get(key) or Stemmer("english", 0).stemWord(american(key))
