"""Questions about a word: all their other words are talk about language."""

import re

from tacitqa.qa.questions.intents import WordQuestion
from tacitqa.text.words import FUNCTION_WORDS, content_words, word_set, words

_MEANING = word_set("mean means meant meaning sense define definition refer refers")
_WORDING = word_set("word words way say said")
_OTHER = word_set("another other else instead replace same similar simpler different")
_SYNONYM = word_set("synonym synonyms")
_ABOUT_LANGUAGE = (
    _MEANING
    | _WORDING
    | _OTHER
    | _SYNONYM
    | word_set(
        "term phrase verb noun adjective used use explain suggest give name kind sort type "
        "exactly here being"
    )
)
_IN_THIS_TEXT = re.compile(
    r" in (?:this|these|that|the) (?:\w+ )?"
    r"(?:text|passage|story|article|context|sentence|line|letter|message|report|note|post|review"
    r"|recipe|manual|e?mail)s?\W*$",
    re.I,
)
_AFTER_MEAN = re.compile(r"(?<= mean) in [a-z].*")
_WHAT_IS = re.compile(r"what(?: is|'s| are) (?!the\b)", re.I)
_WHAT_IS_HERE = re.compile(r"what(?: is|'s| are) (?:an?|the) ", re.I)
_LONGEST_TERM = 3


def word_question(question: str, has_article: bool) -> WordQuestion | None:
    """With no article, "What is a decade?" asks for a definition too."""
    question = _IN_THIS_TEXT.sub(" here", _AFTER_MEAN.sub(" here", question))
    keys = {word.key for word in words(question)}
    wants_synonym = bool(keys & _SYNONYM or (keys & _WORDING and keys & _OTHER))
    asks_what = not keys.isdisjoint(("what", "which", "define", "explain", "used", "meaning"))
    is_bare = not has_article and _WHAT_IS.match(question)
    is_here = "here" in keys and ("used" in keys or _WHAT_IS_HERE.search(question))
    is_here = is_here or {"word", "being", "used"} <= keys
    if not (wants_synonym or (keys & _MEANING and asks_what) or is_here or is_bare):
        return None
    # A word of that talk can itself be asked about, if it is quoted.
    quoted = re.search(r"""(?<!\w)["'“‘*](\w[\w -]*)["'”’*](?!\w)""", question)
    rest = [word for word in content_words(question) if word.key not in _ABOUT_LANGUAGE]
    if not (quoted or rest):
        return None
    term = quoted[1] if quoted else question[rest[0].start : rest[-1].end]
    inner = [word.key for word in words(term)]
    if len(inner) > _LONGEST_TERM or (
        not quoted and (FUNCTION_WORDS | _MEANING).intersection(inner) - {"of"}
    ):
        return None
    return WordQuestion(term, wants_synonym, is_in_context="here" in keys)
