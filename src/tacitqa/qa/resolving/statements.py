"""What a document itself says of a thing: "gray snow", "it had gone hard", "there was no snow"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tacitqa.kg.evidence import CONCRETE_FIELDS
from tacitqa.kg.modifiers import modifiers
from tacitqa.kg.relations import Relation
from tacitqa.qa.resolving.grammar import (
    LINKING,
    described_noun,
    is_denied,
    is_likened,
    is_made_of,
    is_part,
    modifiers_start,
    subject_of,
)
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.forms import american
from tacitqa.text.sentences import sentence_around
from tacitqa.text.words import DETERMINERS

_OTHER_MENTIONS = 100
_FOLLOWING_CHARACTERS = 300
_FOLLOWING_SENTENCES = 2
# The least score at which the reader confirms whom a value is said of.
_CONFIRMED = 0.02


class Statement(NamedTuple):
    """`word`, at `place` in the document, gives `value`; `is_spelled_out` if it is that value."""

    value: str
    place: tuple[int, int]
    word: str
    is_spelled_out: bool
    is_denied: bool = False
    is_indirect: bool = False


def statement(tools: Tools, scene: Scene, mention: Mention, relation: Relation) -> Statement | None:
    """What the document says of the relation, at this mention or else at another of the thing."""
    for nearby, named in _mentions_of(scene, mention):
        found = [*_before(tools, nearby, named, relation), *_after(tools, nearby, named, relation)]
        if found:
            return min(found, key=lambda s: (s.is_denied, not s.is_spelled_out, s.is_indirect))
    return None


def is_value(tools: Tools, scene: Scene, relation: Relation, place: int) -> bool:
    """Whether the word at `place` spells out a value of the relation."""
    key = american(scene.keys[place])
    if scene.is_name(place) or (relation.open and not relation.verbs):
        return False
    if relation.name == "color" and key not in relation.names:
        senses = tools.graph.senses(key, "n")[:1]
        if any(tools.taxonomy.sense_is_a(sense.id, "color") for sense in senses):
            return True
    if relation.name == "shape" and scene.key(place + 1) == "shaped":
        return True
    # "Crow" and "ring" are sounds, but rarely describe the noun beside them as "loud" does.
    return relation.group_of(key) is not None and (
        relation.name != "sound" or tools.graph.senses(key)[:1] == tools.graph.senses(key, "a")[:1]
    )


def is_anothers(tools: Tools, scene: Scene, mention: Mention, place: int) -> bool:
    """Whether the word at `place` is plainly said of something else than the mentioned thing."""
    owner = described_noun(scene, place) or subject_of(scene, place)
    if (
        owner is None
        or scene.same_name(owner, mention)
        or tools.taxonomy.is_a(mention.term, owner.term)
    ):
        return False
    if is_part(scene, owner):
        return False
    # "The prop is very light" may be the boulder again, by a name that the graph can't link to it.
    is_concrete = any(s.field in CONCRETE_FIELDS for s in tools.graph.senses(owner.term, "n")[:2])
    return tools.taxonomy.is_everyday(owner.term) or (
        is_concrete and bool(described_noun(scene, place))
    )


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
    """Values given to the thing soon after. Where grammar can't tell whose, the reader does."""
    stop = max(scene.sentence(mention.first, n).stop for n in range(_FOLLOWING_SENTENCES + 1))
    unsure = []
    for place in range(mention.last, stop):
        is_material = relation.name == "material" and is_made_of(scene, place)
        if (
            relation.name == "material"
            and not is_material
            and LINKING.isdisjoint(scene.keys[place - 2 : place])
        ):
            continue
        is_named_value = is_material or (
            not relation.open and is_likened(scene, place, relation.verbs)
        )
        for said in _said(tools, scene, relation, place, is_named_value):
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
            elif said.is_spelled_out and not is_anothers(tools, scene, mention, place):
                unsure.append(said._replace(is_indirect=True))
    if unsure and relation.asks:
        spans = tools.read(relation.asks[0].format(f"the {mention.term}"), scene)[:1]
        sentence_end = scene.words[scene.sentence(mention.first).stop - 1].end
        for said in unsure:
            # In the thing's own sentence, it is enough that the reader finds nothing likelier.
            least = 0 if said.place[0] < sentence_end else _CONFIRMED
            if any(span.score > least and span.start <= said.place[0] < span.end for span in spans):
                yield said


def _said(
    tools: Tools, scene: Scene, relation: Relation, place: int, is_named_value: bool = False
) -> Iterator[Statement]:
    word = scene.words[place]
    if is_named_value or is_value(tools, scene, relation, place):
        end = scene.words[place + 1].end if scene.key(place + 1) == "shaped" else word.end
        yield Statement(scene.text[word.start : end], (word.start, end), word.key, True)
    else:
        yield from _changed(scene, relation, place, word.key)


def _changed(scene: Scene, relation: Relation, place: int, modifier: str) -> Iterator[Statement]:
    if value := modifiers().get(modifier, {}).get(relation.name):
        word = scene.words[place]
        yield Statement(value, (word.start, word.end), modifier, False)
