"""Words with their offsets, and the ones that carry no topic."""

import re
from typing import NamedTuple

# Clitics ("n't", "'s") are words of their own; codes and numbers (XJ-200, 3.5) stay whole.
_WORD = re.compile(
    r"[^\W_]+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b"
    r"|[^\W_]+(?:(?:-(?=\d)|(?<=\d)[.,](?=\d))[^\W_]+)*",
    re.IGNORECASE,
)


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


DETERMINERS = word_set(
    "a an the this that these those my your his her its our their some any each every another "
    "either both such 's"
)
PRONOUNS = word_set(
    "i me you he him she it we us they them mine yours hers ours theirs myself yourself himself "
    "herself itself ourselves themselves someone something anyone anything everyone everything"
)
AUXILIARIES = word_set(
    "am is are was were be been being do does did has have had having can could will would shall "
    "should may might must ca wo 're 've 'll 'd 'm"
)
BE = word_set("am is are was were 's 're")
PREPOSITIONS = word_set(
    "about above across after against along among around as at before behind below beneath beside "
    "between beyond by despite down during for from in inside into like near of off on onto out "
    "outside over per since through throughout to toward towards under until up upon via with "
    "within without"
)
CONJUNCTIONS = word_set(
    "and or but so yet because if than then though although while unless whether"
)
QUESTION_WORDS = word_set("what which who whom whose when where why how")
NEGATIONS = word_set("no not n't never none neither nor nothing nobody without cannot")
FUNCTION_WORDS = (
    DETERMINERS
    | PRONOUNS
    | AUXILIARIES
    | PREPOSITIONS
    | CONJUNCTIONS
    | QUESTION_WORDS
    | NEGATIONS
    | word_set("there here also too very just all many much more most other same own only")
)


class Word(NamedTuple):
    """`key` is `text` in lower case with a straight apostrophe, for comparing."""

    text: str
    key: str
    start: int
    end: int


def words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """The words of `text[start:end]`, with offsets into `text`."""
    return [
        Word(match[0], match[0].lower().replace("’", "'"), *match.span())
        for match in _WORD.finditer(text, start, len(text) if end is None else end)
    ]


def content_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    return [word for word in words(text, start, end) if word.key not in FUNCTION_WORDS]
