"""Questions that their form gives away: yes or no, either-or, comparisons and word meanings."""

import re
from collections.abc import Sequence

from tacitqa.kg.graph import Graph
from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.questions.intents import ClaimQuestion, Comparison, Phrase, WordQuestion
from tacitqa.qa.questions.phrases import HEDGES, phrase
from tacitqa.text.forms import american
from tacitqa.text.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    PREPOSITIONS,
    Word,
    word_set,
    words,
)

_TERM = r"(?:the (?:word|term|phrase|verb|noun|adjective) )?[\"'“‘*_]?(?P<term>[\w' -]+?)[\"'”’*_]?"
_HERE = r"(?:,? (?:here|there|as used\b.*|(?:in|as in) (?:th\w+|context|here|h\w+|[\"'“]).*))?\W*$"
_MEANING = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"what (?:does|do|did) {_TERM} mean{_HERE}",
        rf"(?:what(?: is|'s|s) (?:meant by|the (?:meaning|definition|sense) of)|define) {_TERM}{_HERE}",
        rf"in (?:what|which) sense is {_TERM} (?:used|meant){_HERE}",
    )
]
_SYNONYM = re.compile(
    rf"(?:(?:another|other|different|similar) words?|synonyms?) (?:for|of) {_TERM}{_HERE}",
    re.IGNORECASE,
)
_BARE_DEFINITION = re.compile(rf"what(?: is|'s| are) (?:an? )?{_TERM}\W*$", re.IGNORECASE)
# A tail that sets the scene, and is no part of the claim.
_CIRCUMSTANCE = re.compile(
    r",? (?:to (?:the )?(?:touch|taste|eat|drink|lift|carry|hold)|at room temperature|"
    r"in (?:colou?r|shape|size|taste|texture|flavou?r|general)|(?:when|if|while)\b.*)\W*$",
    re.IGNORECASE,
)
_VERBS = {verb: relation for relation in RELATIONS.values() for verb in relation.verbs}
_LINKING = word_set("be feel look seem taste smell sound move go")
_FILLERS = HEDGES | word_set("very quite really rather pretty more a an kind type sort of to")
_DEGREES = {"more": False, "most": False, "less": True, "least": True}


def word_question(question: str, has_article: bool) -> WordQuestion | None:
    if match := _SYNONYM.search(question):
        return WordQuestion(match["term"], wants_synonym=True)
    patterns = _MEANING if has_article else [*_MEANING, _BARE_DEFINITION]
    for pattern in patterns:
        if (match := pattern.search(question)) and len(match["term"].split()) <= 3:
            return WordQuestion(match["term"])
    return None


def comparison(question: str, asked: Sequence[Word], graph: Graph) -> Comparison | None:
    keys = [word.key for word in asked]
    is_polar = keys[0] in AUXILIARIES
    if not (
        "or" in keys
        or "than" in keys
        and is_polar
        or keys[:2] == ["which", "of"]
        or keys[0] == "of"
    ):
        return None
    if not (found := _comparative(keys, graph)):
        return None
    first, last, quality, is_reversed = found
    if is_polar and keys[last : last + 1] == ["than"]:
        sides = [asked[1:first], asked[last + 1 :]]
    else:
        listed = asked[last:] if "or" in keys[last:] else asked[1:first]
        sides = _listed_things(question, listed)
    sides = [_trimmed(side) for side in sides]
    if not all(sides):
        return None
    things = tuple(phrase(question, side, graph) for side in sides)
    return Comparison(quality, things, is_reversed, is_yes_no="than" in keys and is_polar)


def claim_question(question: str, graph: Graph) -> ClaimQuestion | None:
    """ "Is the top cold?", "Is it made of wood or metal?", "What shape is it, round or square?"."""
    question = _CIRCUMSTANCE.sub("", question)
    asked = words(question)
    keys = [word.key for word in asked]
    if len(asked) < 3 or keys[0] not in AUXILIARIES or NEGATIONS.intersection(keys):
        return None
    claims: list[str] = []
    end = len(asked)
    while True:
        start = _claim_start(keys, end, graph)
        claims.insert(0, " ".join(american(key) for key in keys[start:end]))
        end = start
        lead = end
        while lead > 2 and keys[lead - 1] in _FILLERS | PREPOSITIONS | {"made", "the"}:
            lead -= 1
        if keys[lead - 1] == "or":
            end = lead - 1
        elif len(claims) > 1 and "," in question[asked[lead - 1].end : asked[lead].start]:
            end = lead
        else:
            break
        if end < 3:
            return None
    subject_end, relation = _predicate(keys, end)
    if subject_end < 2 or any(claim in FUNCTION_WORDS for claim in claims):
        return None
    return ClaimQuestion(phrase(question, asked[1:subject_end], graph), tuple(claims), relation)


def _claim_start(keys: list[str], end: int, graph: Graph) -> int:
    """A claim is one word, or a term of two ("string instrument", "lay eggs")."""
    if end < 4 or keys[end - 2] in FUNCTION_WORDS or keys[end - 3] in DETERMINERS - {"a", "an"}:
        return end - 1
    is_term = (
        keys[end - 3] in _FILLERS
        or keys[end - 3] in _VERBS
        or graph.senses(" ".join(keys[end - 2 : end]))
    )
    return (
        end - 2
        if is_term and keys[end - 2] not in _FILLERS | _LINKING | _VERBS.keys() and end > 4
        else end - 1
    )


def _predicate(keys: list[str], claim: int) -> tuple[int, Relation | None]:
    """Where the subject ends, and the relation that the words before the claim point to."""
    end = claim
    while end > 2 and keys[end - 1] in _FILLERS | PREPOSITIONS | {"the"}:
        end -= 1
    if keys[end - 1] in _VERBS.keys() | _LINKING and end > 2:
        relation, end = _VERBS.get(keys[end - 1]), end - 1
    else:
        end = claim
        while (
            end > 2
            and keys[end - 1] in _FILLERS - {"of", "to"}
            or keys[end - 2 : end] in (["kind", "of"], ["type", "of"], ["sort", "of"])
        ):
            end -= 1
        is_class = {"a", "an"}.intersection(keys[end:claim])
        relation = (
            RELATIONS["ability"]
            if keys[0] in ("can", "could")
            else RELATIONS["category"]
            if is_class
            else None
        )
    while end > 2 and keys[end - 1] in HEDGES | {"be", "to"}:
        end -= 1
    return end, relation


def _comparative(keys: list[str], graph: Graph) -> tuple[int, int, str, bool] | None:
    """The place of "heavier" or "less heavy", its plain adjective, and whether it is "less"."""
    for place, key in enumerate(keys[1:], 1):
        if key in _DEGREES:
            verb = next((n for n in (place - 1, place - 2) if keys[n].startswith("weigh")), None)
            if verb:
                return verb, place + 1, "heavy", _DEGREES[key]
            if place + 1 < len(keys) and graph.lemmas(keys[place + 1], "a"):
                return place, place + 2, keys[place + 1], _DEGREES[key]
        elif key.endswith(("er", "est")):
            bases = [base for base in graph.lemmas(key, "a") if base != key]
            follows_noun_article = (
                keys[place - 1] in DETERMINERS
                and key.endswith("er")
                and keys[place - 2] not in AUXILIARIES
            )
            if bases and not follows_noun_article:
                return place, place + 1, bases[0], False
    return None


def _listed_things(question: str, listed: Sequence[Word]) -> list[Sequence[Word]]:
    """Cut "A, B or C" apart. Words before a comma that name no thing ("to lift, ") are dropped."""
    sides: list[list[Word]] = [[]]
    is_list = any(word.key == "or" for word in listed)
    for previous, word in zip([None, *listed], listed, strict=False):
        if is_list and previous and re.search("[,:—–]", question[previous.end : word.start]):
            sides.append([])
        if word.key == "or":
            sides.append([])
        else:
            sides[-1].append(word)
    return [
        side for side in sides if side and not (is_list and side[0].key in PREPOSITIONS | {"one"})
    ] or [[]]


def _trimmed(side: Sequence[Word]) -> Sequence[Word]:
    loose = (
        AUXILIARIES
        | HEDGES
        | word_set("the which what 's move moves go goes feel feels taste tastes")
    )
    while side and side[-1].key in loose:
        side = side[:-1]
    while (
        side
        and side[0].key in ("of", "two", "three")
        or len(side) > 2
        and side[1].key in ("two", "three")
    ):
        side = side[1:]
    return side
