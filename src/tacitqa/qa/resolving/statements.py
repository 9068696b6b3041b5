"""What a document itself says of a thing: "gray snow", "it had gone hard", "there was no snow"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tacitqa.kg.relations import Relation
from tacitqa.qa.resolving.modifiers import modifiers
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.forms import american
from tacitqa.text.sentences import sentence_around
from tacitqa.text.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    PREPOSITIONS,
    word_set,
)

_LINKING = AUXILIARIES | word_set(
    "'s turn turns turned go goes gone went become becomes became get gets got grow grows grew grown "
    "look looks looked feel feels felt taste tastes tasted smell smells smelled smelt sound sounds "
    "sounded seem seems seemed stay stays stayed remain remains remained served painted dyed kept "
    "come comes came run runs ran move moves moved"
)
_MAKING = word_set(
    "made built carved cast woven knitted forged molded moulded fashioned constructed"
)
_COVERING = word_set(
    "covered coated blanketed capped topped buried carpeted paved lined full filled"
)
_POINTING = word_set("it they them one ones mine ours this these which that each")
_PEOPLE = word_set("i he she we you there who")
_SURFACE = word_set("color temperature texture")
_OTHER_MENTIONS = 100
_FOLLOWING_CHARACTERS = 300


class Statement(NamedTuple):
    """The word at `place` in the document gives `value`; `is_spelled_out` if it is that value."""

    value: str
    place: tuple[int, int]
    word: str
    is_spelled_out: bool
    is_denied: bool = False
    is_by_pronoun: bool = False


def is_value(tools: Tools, relation: Relation, key: str) -> bool:
    if relation.group_of(american(key)) is not None:
        return (
            relation.name not in ("category", "sound")
            or relation.group_of(key) in (0, 1)
            and relation.name == "sound"
        )
    if relation.name == "color":
        return any(
            tools.taxonomy.sense_is_a(sense.id, "color") and sense.lemma not in relation.names
            for sense in tools.graph.senses(key, "n")[:1]
        )
    return False


def is_absent(scene: Scene, mention: Mention) -> bool:
    """ "There was no snow", "without any snow"."""
    place = _modifiers_start(scene, mention.first) - 1
    if scene.key(place) in ("any", "a", "an"):
        place -= 1
    return scene.key(place) in ("no", "without", "nor", "neither") or (
        scene.key(place + 1) == "any"
        and not NEGATIONS.isdisjoint(scene.keys[max(0, place - 2) : place + 1])
    )


def covering(scene: Scene, mention: Mention, relation: Relation) -> Mention | None:
    """What gives the mentioned thing its looks or feel: the snow that the top is covered with."""
    verbs = _MAKING | _COVERING if relation.name in _SURFACE else _MAKING
    if relation.name not in _SURFACE | {"hardness"}:
        return None
    sentence = scene.sentence(mention.first)
    for other in scene.mentions:
        lead = _modifiers_start(scene, other.first) - 1
        if other.first in sentence and other.first > mention.last:
            lead -= scene.key(lead) in DETERMINERS
            is_covered = scene.key(lead) in PREPOSITIONS and scene.key(lead - 1) in verbs
            if is_covered and _speaks_of(None, scene, mention, lead - 1) is not None:
                return _last_of_compound(scene, other)
        elif other.first in sentence and other.last < mention.first and relation.name in _SURFACE:
            between = [
                key for key in scene.keys[other.last : mention.first] if key not in DETERMINERS
            ]
            if (
                len(between) == 1
                and between[0].rstrip("s") + "ed" in _COVERING
                or between
                and len(between) == 1
                and between[0] in _COVERING
            ):
                return other
    return None


def statement(tools: Tools, scene: Scene, mention: Mention, relation: Relation) -> Statement | None:
    """What the document says of the relation, at this mention or else at another of the thing."""
    for nearby, named in _mentions_of(scene, mention):
        found = [*_before(tools, nearby, named, relation), *_after(tools, nearby, named, relation)]
        if found:
            return min(found, key=lambda s: (s.is_denied, not s.is_spelled_out, s.is_by_pronoun))
    return None


def describes_another(tools: Tools, scene: Scene, mention: Mention, place: int) -> bool:
    """Whether the value word at `place` is said of something else than the mentioned thing."""
    if noun := _described_noun(scene, place):
        return not _refers_to(tools, scene, noun, mention)
    return _speaks_of(tools, scene, mention, place) is None


def _mentions_of(scene: Scene, mention: Mention) -> Iterator[tuple[Scene, Mention]]:
    yield scene, mention
    stems = scene.stems[mention.first : mention.last]
    own_kind = scene.keys[_modifiers_start(scene, mention.first) : mention.first]

    def same_thing(where: Scene) -> Iterator[tuple[Scene, Mention]]:
        for other in where.mentions:
            kind = where.keys[_modifiers_start(where, other.first) : other.first]
            is_rival = kind and own_kind and kind != own_kind
            if where.stems[other.first : other.last] == stems and other != mention and not is_rival:
                yield where, other

    yield from same_thing(scene)
    if scene.end - scene.start < len(scene.text):
        pattern = re.compile(
            rf"\b{re.escape(scene.text[mention.start : mention.end])}", re.IGNORECASE
        )
        outside = (
            m for m in pattern.finditer(scene.text) if not scene.start <= m.start() < scene.end
        )
        for match in islice(outside, _OTHER_MENTIONS):
            start, end = sentence_around(scene.text, *match.span())
            yield from same_thing(
                Scene(scene.taxonomy, scene.text, start, end + _FOLLOWING_CHARACTERS)
            )


def _before(
    tools: Tools, scene: Scene, mention: Mention, relation: Relation
) -> Iterator[Statement]:
    """Values among the words that lead up to the noun, and "I burnt the toast"."""
    first = _modifiers_start(scene, mention.first)
    # The parts of a name that has facts of its own are no modifiers: a hot dog, white wine.
    is_known = any(
        f.sources != ("wordnet",) for f in tools.graph.lookup(mention.term, relation.name)
    )
    for place in reversed(range(first, mention.first if is_known else mention.last - 1)):
        yield from _said(tools, scene, relation, place)
    if scene.key(first - 1) in DETERMINERS and scene.joined(first - 1):
        verb = scene.key(first - 2)
        forms = (verb, f"{verb}ed", f"{verb}d")
        if (word := next((f for f in forms if f in modifiers()), None)) and tools.graph.senses(
            verb, "v"
        ):
            yield from _changed(scene, relation, first - 2, word)


def _after(tools: Tools, scene: Scene, mention: Mention, relation: Relation) -> Iterator[Statement]:
    """Values that a verb gives the thing, or a word that stands for it, soon afterwards."""
    stop = max(scene.sentence(mention.first, shift).stop for shift in range(3))
    for place in range(mention.last, stop):
        is_material = relation.name == "material" and _is_made_of(scene, place)
        said = list(_said(tools, scene, relation, place, is_material))
        if not said or (
            relation.name == "material" and not is_material and scene.key(place - 1) not in _LINKING
        ):
            continue
        if not is_material and (noun := _described_noun(scene, place)):
            # "The car is a red convertible", but not "the car hit a red gate".
            start = _modifiers_start(scene, place)
            if (
                not (scene.key(start - 1) in ("a", "an") and scene.key(start - 2) in _LINKING)
                and noun
            ):
                continue
        by_pronoun = _speaks_of(tools, scene, mention, place)
        if by_pronoun is not None:
            is_denied = not NEGATIONS.isdisjoint(scene.keys[max(0, place - 3) : place])
            for each in said:
                yield each._replace(is_denied=is_denied, is_by_pronoun=by_pronoun)


def _said(
    tools: Tools, scene: Scene, relation: Relation, place: int, is_material: bool = False
) -> Iterator[Statement]:
    word = scene.words[place]
    if is_material or is_value(tools, relation, word.key):
        yield Statement(word.text, (word.start, word.end), word.key, is_spelled_out=True)
    else:
        yield from _changed(scene, relation, place, word.key)


def _changed(scene: Scene, relation: Relation, place: int, modifier: str) -> Iterator[Statement]:
    if value := modifiers().get(modifier, {}).get(relation.name):
        word = scene.words[place]
        yield Statement(value, (word.start, word.end), modifier, is_spelled_out=False)


def _is_made_of(scene: Scene, place: int) -> bool:
    """Whether the word at `place` ends the noun in "made of spun sugar"."""
    if scene.keys[place] in FUNCTION_WORDS or _described_noun(scene, place):
        return False
    lead = _modifiers_start(scene, place) - 1
    lead -= scene.key(lead) in DETERMINERS
    return scene.key(lead) in ("of", "from", "in") and not _MAKING.isdisjoint(
        scene.keys[max(0, lead - 2) : lead]
    )


def _speaks_of(tools: Tools | None, scene: Scene, mention: Mention, place: int) -> bool | None:
    """Whether the clause at `place` has the thing as its subject by pronoun (True) or by name."""
    sentence = scene.sentence(place)
    verbs = [
        n
        for n in range(max(sentence.start, place - 6), place)
        if scene.keys[n] in _LINKING | _MAKING
    ]
    if not verbs:
        return (
            False
            if place == mention.last
            or (place == mention.last + 1 and scene.key(mention.last) == "of")
            else None
        )
    if any(
        verbs[-1] < other.first < _modifiers_start(scene, place)
        and scene.key(other.first - 1) in DETERMINERS
        for other in scene.mentions
    ):
        return None
    end = verbs[-1]
    while end > sentence.start:
        start = end - 1
        while (
            start > sentence.start
            and scene.joined(start)
            and scene.keys[start] not in CONJUNCTIONS | {"which", "that"}
        ):
            start -= 1
        for n in range(start, end):
            is_governed = (
                scene.key(
                    _modifiers_start(scene, n)
                    - 1
                    - (scene.key(_modifiers_start(scene, n) - 1) in DETERMINERS)
                )
                in PREPOSITIONS
            )
            if scene.keys[n] in _PEOPLE and not (scene.keys[n] == "there" and n > start):
                return None
            if scene.keys[n] in ("which", "that") and n == start:
                return False if n == mention.last else None
            if scene.keys[n] in _POINTING and (
                scene.keys[n] not in DETERMINERS or scene.key(n + 1) in FUNCTION_WORDS
            ):
                return True
            noun = next((m for m in scene.mentions if m.first == n), None)
            if noun and not is_governed:
                noun = _last_of_compound(scene, noun)
                if (
                    noun.last == mention.last
                    or scene.stems[noun.last - 1] == scene.stems[mention.last - 1]
                ):
                    return False
                return True if tools and _refers_to(tools, scene, noun, mention) else None
        # A clause with no subject shares that of the one before: "... and was quite black".
        end = start
    return None


def _refers_to(tools: Tools, scene: Scene, noun: Mention, mention: Mention) -> bool:
    """Whether `noun` is the mentioned thing again: "a crow ... the bird"."""
    same = scene.stems[noun.last - 1] == scene.stems[mention.last - 1]
    return same or tools.taxonomy.is_a(mention.term, noun.term)


def _described_noun(scene: Scene, place: int) -> Mention | None:
    """The thing that the word at `place` leads up to, as "blue" does in "the blue clay pot"."""
    for ahead in range(place + 1, place + 4):
        if not scene.joined(ahead) or scene.keys[ahead] in FUNCTION_WORDS:
            return None
        if noun := next((m for m in scene.mentions if m.first <= ahead < m.last), None):
            return _last_of_compound(scene, noun)
    return None


def _last_of_compound(scene: Scene, mention: Mention) -> Mention:
    """The "pot" of "clay pot"."""
    for other in scene.mentions:
        if (
            other.first == mention.last
            and scene.joined(other.first)
            and other.term.lower() not in _LINKING
        ):
            mention = other
    return mention


def _modifiers_start(scene: Scene, first: int) -> int:
    """Where the adjectives before the word at `first` begin."""
    start = first
    while (
        start > first - 3
        and start > 0
        and scene.keys[start - 1] not in FUNCTION_WORDS | _LINKING | _MAKING
    ):
        if not scene.joined(start) and not (scene.gap(start) == "," and start < first):
            break
        start -= 1
    return start
