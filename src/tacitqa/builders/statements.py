"""What an English sentence says about things, by patterns. Ranking decides what each is worth."""

import re
from collections.abc import Iterator, Mapping

from tacitqa.kg.naming import QUALIFIERS, RELATION_NAMED, VALUE_WORDS
from tacitqa.kg.relations import RELATIONS
from tacitqa.text.forms import american, base_forms
from tacitqa.text.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, NEGATIONS, PREPOSITIONS

# A relation, a value and the cue that gave it.
Statement = tuple[str, str, str]

_TOKEN = re.compile(r"[^\W\d_]+|[^\s\w]|\d+")
_ENDS_HEAD = (PREPOSITIONS - {"to"}) | {
    "that",
    "which",
    "who",
    "whose",
    "where",
    "used",
    "made",
    ";",
    ":",
}
_ENDS_PHRASE = (FUNCTION_WORDS - DETERMINERS) | {"used", "especially", "usually", "etc", "made"}
_ASIDE = re.compile(r" ?\([^()]*\)")
_NEAR = 4
_BEFORE_THE_HEAD = {"any", "one", "kind", "type", "variety", "species", "piece", "either"}
_JOINED_NAMES = {"colored": "color", "shaped": "shape", "tasting": "taste"}
# A phrase that ends like "southern" or "grown widely" was cut short of its noun.
_UNFINISHED = ("ern", "central", "tropical", "ly", "most")
_COPULAS = {"is", "are", "was", "were"}
_VAGUE = {"various", "several", "kind", "type", "form", "variety", "part", "piece", "one", "area"}
_PHRASE = r" ((?:[A-Za-z-]+ ?){1,7})"
_INTRODUCERS = {
    "material": r"\b(?:made|built|composed|woven|distilled|brewed) (?:\w+ly )?(?:out of|of|from)",
    "purpose": r"\b(?:(?:used|designed|worn) (?:\w+ly )?(?:to|for)|(?:for|used in)(?= \w+ing\b))",
    "location": r"\b(?:(?:found|lives?|living|grows?|growing|worn|located|kept) (?:\w+ly )?"
    r"(?:in|on|around|over)|native to|inhabit(?:s|ing)?)",
    "diet": r"\b(?:(?:feeds?|feeding|preys?) (?:\w+ly )?on|eats)",
}
_OPEN_PATTERNS = {name: re.compile(start + _PHRASE) for name, start in _INTRODUCERS.items()}
_HOLDS_OPEN_PATTERN = re.compile(
    r"made|built|composed|woven|distilled|brewed|used|designed|worn|for |found|liv|grow|located"
    r"|kept|native|inhabit|feed|prey|eats"
)


def tokens(text: str) -> list[str]:
    """Words and marks. Capitals are kept, so that names match no noun or value."""
    return _TOKEN.findall(text.replace("grey", "gray"))


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text) if "(" in text else text


def defined(definition: str) -> Iterator[Statement]:
    """What a definition such as "a small yellow fruit used for flavoring" says of its subject."""
    words = tokens(without_asides(definition))
    head = next((i for i, word in enumerate(words) if i and _ends_head(words, i)), len(words))
    for place, relation, value, named in _values(words):
        if place >= head or not _is_of_the_whole(relation, value, words[place + 1 : place + 3]):
            yield relation, value, "named elsewhere" if named else "definition"
        else:
            yield relation, value, "named" if named else "head"
    yield from phrases(definition)


def described(sentence: str) -> Iterator[Statement]:
    """What a later sentence of an article may say of the article's subject."""
    for _, relation, value, named in _values(tokens(sentence)):
        yield relation, value, "named in article" if named else "article"
    for relation, value, _ in phrases(sentence):
        yield relation, value, "phrase in article"


def kind_named(definition: str, nouns: Mapping[str, bool]) -> str | None:
    """The noun that heads a definition: "fruit" in "a kind of small yellow fruit that..."."""
    words = _leading_phrase(re.sub(r"^.{0,30}?\b(?:kind|type|species|genus)s? of ", "", definition))
    while words and not noun_at(words, len(words) - 1, nouns):
        words.pop()
    pairs = (noun_at(words, start, nouns) for start in range(max(0, len(words) - 2), len(words)))
    kind = next((noun for noun, end in filter(None, pairs) if end == len(words)), None)
    return None if kind in _VAGUE else kind


def phrases(sentence: str) -> Iterator[Statement]:
    """Values that the sentence introduces by name: "made of wax", "used for cutting"."""
    if not _HOLDS_OPEN_PATTERN.search(sentence):
        return
    for relation, pattern in _OPEN_PATTERNS.items():
        for match in pattern.finditer(sentence):
            words = _leading_phrase(match[1])
            before = sentence[max(0, match.start() - 12) : match.start()].split()
            is_whole = words and words[-1] not in _VAGUE and not words[-1].endswith(_UNFINISHED)
            if is_whole and len(words[-1]) > 1 and NEGATIONS.isdisjoint(before):
                yield (
                    relation,
                    " ".join(words[:4] if relation == "purpose" else words[-2:]),
                    "phrase",
                )


def mentions(words: list[str], nouns: Mapping[str, bool]) -> Iterator[tuple[str, Statement]]:
    """Things that the words describe in passing: "white snow", "snow is white", "white as snow"."""
    for place, word in enumerate(words):
        if word in VALUE_WORDS:
            for noun, cue in _described_nouns(words, place, nouns):
                if nouns[noun] and noun != word:
                    yield from ((noun, (*found, cue)) for found in VALUE_WORDS[word])


def near_colors(words: list[str], nouns: Mapping[str, bool]) -> Iterator[tuple[str, Statement]]:
    """Things named within a few words of a color: weak clues, for things that have no others."""
    for place, word in enumerate(words):
        if RELATIONS["color"].group_of(word) is not None:
            for start in range(max(0, place - _NEAR), place + _NEAR + 1):
                noun, _ = noun_at(words, start, nouns) or ("", 0)
                if nouns.get(noun) and noun not in VALUE_WORDS:
                    yield noun, ("color", word, "near")


def noun_at(words: list[str], start: int, nouns: Mapping[str, bool]) -> tuple[str, int] | None:
    """The longest noun of one or two words that starts at `start`, and where it ends."""
    if not 0 <= start < len(words) or words[start] in FUNCTION_WORDS:
        return None
    for end in (start + 2, start + 1):
        if end <= len(words):
            written = " ".join(map(american, words[start:end]))
            for form in (*base_forms(written, "n"), written):
                if form in nouns and len(form) > 2:
                    return form, end
    return None


def _described_nouns(
    words: list[str], place: int, nouns: Mapping[str, bool]
) -> Iterator[tuple[str, str]]:
    after = place + 1
    following = words[after] if after < len(words) else ""
    if following in ("as", "like", "of"):
        start = after + 1 + (words[after + 1 : after + 2] in (["a"], ["an"], ["the"]))
        if found := _whole_noun(words, start, nouns):
            yield found, "owner" if following == "of" else "simile"
    elif (found := _whole_noun(words, after, nouns)) and f"{words[place]} {found}" not in nouns:
        yield found, "modifier"
    elif following not in nouns:
        before = place - 1
        while before > 0 and words[before] in QUALIFIERS:
            before -= 1
        link = words[before] if before >= 0 else ""
        if link in _COPULAS or link == "-":
            if found := _noun_before(words, before, nouns):
                yield found, "simile" if link == "-" else "predicate"
        elif VALUE_WORDS[words[place]][0][0] == "sound" and (
            found := _noun_before(words, place, nouns)
        ):
            yield found, "predicate"


def _whole_noun(words: list[str], start: int, nouns: Mapping[str, bool]) -> str | None:
    """The noun at `start`, unless it only modifies the next word."""
    if not (found := noun_at(words, start, nouns)):
        return None
    noun, end = found
    goes_on = words[end : end + 1] == ["-"] or noun_at(words, end, nouns)
    return None if goes_on else noun


def _noun_before(words: list[str], end: int, nouns: Mapping[str, bool]) -> str | None:
    for start in (end - 2, end - 1):
        if (found := noun_at(words[:end], start, nouns)) and found[1] == end:
            return found[0]
    return None


def _values(words: list[str]) -> Iterator[tuple[int, str, str, bool]]:
    """Each value word: its place, relation and value, and whether the relation is named nearby."""
    for place, word in enumerate(words):
        if word in VALUE_WORDS and NEGATIONS.isdisjoint(words[max(0, place - 2) : place]):
            nearby = {
                RELATION_NAMED.get(american(near).removesuffix("s"))
                for near in words[max(0, place - 3) : place + 4]
            }
            for relation, value in VALUE_WORDS[word]:
                yield place, relation, value, relation in nearby


def _is_of_the_whole(relation: str, value: str, following: list[str]) -> bool:
    """Not so in "long-tailed" or "light blue", nor is "a tick that..." a sound."""
    if following[:1] == ["-"]:
        return _JOINED_NAMES.get("".join(following[1:])) == relation
    before_another = not VALUE_WORDS.keys().isdisjoint(following[:1])
    return relation != "sound" and not (value in ("light", "metal") and before_another)


def _ends_head(words: list[str], place: int) -> bool:
    word, before = words[place], words[place - 1]
    if word == "of" and before in _BEFORE_THE_HEAD:
        return False
    follows_noun = before.isalpha() and before not in DETERMINERS and before not in VALUE_WORDS
    return word in _ENDS_HEAD or (word.endswith("ing") and follows_noun)


def _leading_phrase(text: str) -> list[str]:
    """The words before the first that ends a phrase, without determiners."""
    found = []
    for word in re.findall(r"[\w-]+|[^\w\s,]", text):
        if word in _ENDS_PHRASE or word in AUXILIARIES or not word[0].isalpha():
            break
        if word not in DETERMINERS:
            found.append(word)
    return found
