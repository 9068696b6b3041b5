"""Putting a word into another word's place: its form, its capitals and the article before it."""

import re
from functools import lru_cache

_CLASSES = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_UNIVERSAL = {pos: name for name, pos in _CLASSES.items()}
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|uni(?![nmd])|unanim|u[bcfklrstv][aeiou])[aeiou]"
    r"|h(?:our|onest|onor|onour|eir)|8|1[18]\b",
    re.IGNORECASE,
)
_ARTICLE_AT_END = re.compile(r"\b(an?)(\s+)$", re.IGNORECASE)


@lru_cache(maxsize=50_000)
def readings(word: str) -> tuple[tuple[str, str, str], ...]:
    """Each (lemma, part of speech, Penn tag) that a lower-case word can be: books is NNS or VBZ."""
    from lemminflect import getAllLemmas

    return tuple(
        (lemma, _CLASSES[name], tag)
        for name, lemmas in getAllLemmas(word).items()
        if name in _CLASSES
        for lemma in lemmas
        for tag, forms in _forms(lemma, _CLASSES[name]).items()
        # The lexicon lists most nouns as their own plural too, for their uncounted use.
        if word in (forms[:1] if tag == "NNS" else forms)
    )


def lemmas_of(word: str) -> set[str]:
    """The word itself and all that it can be a form of."""
    return {word, *(lemma for lemma, _, _ in readings(word))}


def parts_of_speech(word: str) -> set[str]:
    return {pos for _, pos, _ in readings(word)}


def tags(word: str) -> set[str]:
    return {tag for _, _, tag in readings(word)}


def inflect(term: str, pos: str, tag: str) -> str | None:
    """`term` in the form that a Penn tag names, or None if the lexicon knows of no such form.

    A verb of several words changes its first word, and any other term its last.
    """
    if tag in ("NN", "VB", "JJ", "RB"):
        return term
    parts = term.split()
    head = 0 if pos == "v" else -1
    if not (forms := _forms(parts[head], pos).get(tag)):
        return None
    parts[head] = forms[0]
    return " ".join(parts)


def article(phrase: str) -> str:
    """The indefinite article that goes before `phrase`."""
    return "an" if _VOWEL_SOUND.match(phrase) else "a"


def substitute(text: str, start: int, end: int, phrase: str) -> str:
    """`text` with `phrase` for `text[start:end]`, keeping a capital and mending a or an."""
    before = _ARTICLE_AT_END.sub(
        lambda found: _cased(article(phrase), found[1]) + found[2], text[:start]
    )
    return before + _cased(phrase, text[start:end]) + text[end:]


def _cased(phrase: str, model: str) -> str:
    return phrase[0].upper() + phrase[1:] if model[0].isupper() else phrase


@lru_cache(maxsize=50_000)
def _forms(lemma: str, pos: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllInflections

    forms = dict(getAllInflections(lemma, _UNIVERSAL[pos]))
    forms.pop("VBP", None)
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    return forms
