"""What a document itself says of a thing: "gray snow", "it had gone hard", "there was no snow"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tacitqa.kg.modifiers import modifiers
from tacitqa.kg.relations import Relation
from tacitqa.qa.resolving.calibration import probability
from tacitqa.qa.resolving.grammar import (
    LINKING,
    described_noun,
    is_denied,
    modifiers_start,
    subject_of,
)
from tacitqa.qa.resolving.loose_values import loose_values
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.value_words import is_named_value, is_value
from tacitqa.text.sentences import sentence_around
from tacitqa.text.words import DETERMINERS

_OTHER_MENTIONS = 100
_FOLLOWING_CHARACTERS = 300
_FOLLOWING_SENTENCES = 2


class Statement(NamedTuple):
    """`word`, at `place` in the document, gives `value`; `is_spelled_out` if it is that value.

    `doubt` is the chance that the word is said of something else.
    """

    value: str
    place: tuple[int, int]
    word: str
    is_spelled_out: bool
    is_denied: bool = False
    doubt: float = 0

    @property
    def is_plain(self) -> bool:
        return self.is_spelled_out and not self.doubt

    @property
    def is_likely(self) -> bool:
        return self.doubt < 0.5


def statement(tools: Tools, scene: Scene, mention: Mention, relation: Relation) -> Statement | None:
    """What the document says of the relation, at this mention or else at another of the thing."""
    found: list[Statement] = []
    for nearby, named in _mentions_of(scene, mention):
        found += [*_before(tools, nearby, named, relation), *_after(tools, nearby, named, relation)]
        if not any(said.is_plain and not said.is_denied for said in found):
            found += _loose(tools, nearby, named, relation)
        if any(said.is_likely for said in found):
            break
    found.sort(key=lambda s: (not s.is_likely, s.is_denied, not s.is_spelled_out, s.doubt))
    return found[0] if found else None


def _mentions_of(scene: Scene, mention: Mention) -> Iterator[tuple[Scene, Mention]]:
    """The mention, the scene's others of that thing, then those in the rest of the document."""
    head = scene.stems[mention.first : mention.last]
    own_kind = scene.keys[modifiers_start(scene, mention.first) : mention.first]

    def same_thing(where: Scene) -> Iterator[tuple[Scene, Mention]]:
        for other in where.mentions:
            kind = where.keys[modifiers_start(where, other.first) : other.first]
            # The old car is not the new car.
            is_rival = kind and own_kind and kind != own_kind
            if where.stems[other.first : other.last] == head and other != mention and not is_rival:
                yield where, other

    yield scene, mention
    yield from same_thing(scene)
    if scene.end - scene.start < len(scene.text):
        name = re.compile(rf"\b{re.escape(scene.text[mention.start : mention.end])}", re.IGNORECASE)
        outside = (m for m in name.finditer(scene.text) if not scene.start <= m.start() < scene.end)
        for match in islice(outside, _OTHER_MENTIONS):
            start, end = sentence_around(scene.text, *match.span())
            end = min(len(scene.text), end + _FOLLOWING_CHARACTERS)
            yield from same_thing(Scene(scene.taxonomy, scene.text, start, end))


def _before(
    tools: Tools, scene: Scene, mention: Mention, relation: Relation
) -> Iterator[Statement]:
    """Values among the words that lead up to the noun, and "I burnt the toast"."""
    first = modifiers_start(scene, mention.first)
    # The parts of a name that has facts of its own are no modifiers: a hot dog, white wine.
    is_known = any(
        fact.sources != ("wordnet",) for fact in tools.graph.lookup(mention.term, relation.name)
    )
    if relation.name != "material" or scene.key(first - 1) != "of":
        for place in reversed(range(first, mention.first if is_known else mention.last - 1)):
            yield from _said(tools, scene, relation, place)
    verb = scene.key(first - 2)
    if (
        scene.key(first - 1) in DETERMINERS
        and scene.joined(first - 1)
        and tools.graph.senses(verb, "v")
    ):
        for participle in (verb, f"{verb}ed", f"{verb}d"):
            yield from _changed(scene, relation, first - 2, participle)


def _after(tools: Tools, scene: Scene, mention: Mention, relation: Relation) -> Iterator[Statement]:
    """Values given to the thing soon after, where grammar leaves no doubt."""
    stop = max(scene.sentence(mention.first, n).stop for n in range(_FOLLOWING_SENTENCES + 1))
    for place in range(mention.last, stop):
        is_named = is_named_value(scene, relation, place)
        is_linked = not LINKING.isdisjoint(scene.keys[place - 2 : place])
        if relation.name == "material" and not (is_named or is_linked):
            continue
        for said in _said(tools, scene, relation, place, is_named):
            said = said._replace(is_denied=is_denied(scene, place))
            owner = None if described_noun(scene, place) else subject_of(scene, place)
            # "The snow melted", but not "the cook melted the butter".
            has_changed = (
                place == mention.last
                and not said.is_spelled_out
                and scene.joined(place)
                and scene.key(place + 1) not in DETERMINERS
            )
            if has_changed or (owner and scene.same_name(owner, mention)):
                yield said


def _loose(tools: Tools, scene: Scene, mention: Mention, relation: Relation) -> Iterator[Statement]:
    for place, signs in loose_values(tools, scene, mention, relation):
        for said in _said(tools, scene, relation, place, is_given=True):
            doubt = 1 - probability("loose_value", signs)
            yield said._replace(is_denied=is_denied(scene, place), doubt=doubt)


def _said(
    tools: Tools, scene: Scene, relation: Relation, place: int, is_given: bool = False
) -> Iterator[Statement]:
    word = scene.words[place]
    if is_given or is_value(tools, scene, relation, place):
        end = scene.words[place + 1].end if scene.key(place + 1) == "shaped" else word.end
        yield Statement(scene.text[word.start : end], (word.start, end), word.key, True)
    else:
        yield from _changed(scene, relation, place, word.key)


def _changed(scene: Scene, relation: Relation, place: int, modifier: str) -> Iterator[Statement]:
    if value := modifiers().get(modifier, {}).get(relation.name):
        word = scene.words[place]
        yield Statement(value, (word.start, word.end), modifier, False)
