"""Questions that compare things: which quality, and among what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tacitqa.kg.graph import Graph
from tacitqa.qa.questions.intents import Comparison
from tacitqa.qa.questions.phrases import HEDGES, PLACEHOLDERS, phrase
from tacitqa.text.words import AUXILIARIES, BE, DETERMINERS, FUNCTION_WORDS, Word, word_set, words

_IS_LESS = {"more": False, "most": False, "less": True, "least": True}
# "Weighs more" compares what "heavier" does.
_MEASURING = {"weigh": "heavy", "cost": "expensive", "hold": "large", "break": "fragile"}
_ASKING = word_set("which what who")
_LOOSE = (
    AUXILIARIES
    | BE
    | HEDGES
    | _ASKING
    | word_set("the of out between among two three mentioned listed named")
)
_MOVING = word_set("move go run travel fly swim grow feel taste stand")
_BECOMING = BE | word_set("be get gets")
_PAUSE = re.compile(r"[,:;?—–]")


class _Comparative(NamedTuple):
    first: int
    last: int
    quality: str
    is_reversed: bool = False


def comparison(question: str, graph: Graph) -> Comparison | None:
    asked = words(question)
    keys = [word.key for word in asked]
    is_polar = keys[0] in AUXILIARIES
    if not (is_polar or _ASKING.intersection(keys)) or not (found := _comparative(keys, graph)):
        return None
    before, after = asked[: found.first], asked[found.last :]
    is_yes_no = is_polar and keys[found.last : found.last + 1] == ["than"]
    sides: list[Sequence[Word]]
    # "Is the oddest find light or heavy?" offers values, not things.
    if is_polar and "or" in (keys if is_yes_no else keys[found.last :]):
        return None
    if is_yes_no:
        sides = [before[1:], after[1:]]
    elif "or" in keys[found.last :]:
        sides = _listed(question, after, "or", skip_lead=True)
    elif joiner := next((key for key in ("or", "and") if key in keys[: found.first]), None):
        sides = _listed(question, before[is_polar:], joiner, skip_lead=False)
    elif after and after[0].key in PLACEHOLDERS:
        sides = [after]
    elif not is_polar and len(after) in (0, 2) and (not after or after[0].key == "to"):
        sides = [before]
    else:
        return None
    sides = [_trimmed(side, graph) for side in sides]
    sides = [side for side in sides if side]
    if len(sides) < (2 if is_polar else 1):
        return None
    things = tuple(phrase(question, side, graph) for side in sides)
    return Comparison(found.quality, things, found.is_reversed, is_yes_no)


def _comparative(keys: list[str], graph: Graph) -> _Comparative | None:
    """The "heavier", "less heavy" or "weighs more". One after "is" wins, or else the last."""
    for place in sorted(range(len(keys) - 1, 0, -1), key=lambda n: keys[n - 1] not in _BECOMING):
        key = keys[place]
        if key in _IS_LESS:
            for verb in (place - 1, place - 2):
                if quality := _MEASURING.get(keys[verb].removesuffix("s")):
                    return _Comparative(verb, place + 1, quality, _IS_LESS[key])
            if place + 1 < len(keys) and graph.lemmas(keys[place + 1], "a"):
                return _Comparative(place, place + 2, keys[place + 1], _IS_LESS[key])
        elif key.endswith(("er", "est")):
            # "The lighter" is a thing, unless it follows a verb: "which is the lighter".
            is_thing = keys[place - 1] in DETERMINERS - BE and keys[place - 2] not in BE | {"be"}
            bases = [base for base in graph.lemmas(key, "a") if base != key]
            # WordNet lists only some of the adjectives that turn "y" into "ier".
            if key.endswith("ier") and not graph.senses(key):
                bases = [f"{key[:-3]}y"]
            if bases and not (is_thing and key.endswith("er")):
                return _Comparative(place, place + 1, bases[0])
    return None


def _listed(
    question: str, listed: Sequence[Word], joiner: str, skip_lead: bool
) -> list[Sequence[Word]]:
    """Cut "A, B or C" apart. A lead such as "to lift," or "animal," belongs to the quality."""
    sides: list[list[Word]] = [[]]
    for word in listed:
        follows_pause = _PAUSE.search(
            question, sides[-1][-1].end if sides[-1] else word.start - 2, word.start
        )
        if word.key == joiner or follows_pause:
            sides.append([])
        if word.key != joiner:
            sides[-1].append(word)
    return [*sides[skip_lead and len(sides) > 2 :]]


def _trimmed(side: Sequence[Word], graph: Graph) -> Sequence[Word]:
    """Drop the words that frame the question: "Which of the two animals runs" leaves "animals"."""
    while side and (
        side[-1].key in _LOOSE
        or (_MOVING.intersection(graph.lemmas(side[-1].key, "v")) and len(side) > 2)
    ):
        side = side[:-1]
    while (
        side and side[0].key in _LOOSE and not (side[0].key == "the" and side[1].key not in _LOOSE)
    ):
        side = side[1:]
    return side if any(word.key not in FUNCTION_WORDS or word.key == "it" for word in side) else ()
