"""Words that spell out a value of a relation."""

from tacitqa.kg.relations import Relation
from tacitqa.qa.resolving.grammar import (
    described_noun,
    is_likened,
    is_made_of,
    is_part,
    subject_of,
)
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.forms import american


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
    return tools.taxonomy.is_everyday(owner.term) or (
        tools.taxonomy.is_concrete(owner.term) and bool(described_noun(scene, place))
    )


def is_named_value(scene: Scene, relation: Relation, place: int) -> bool:
    """Whether the words before it make it one: "made of sugar", "smells of bacon"."""
    if relation.name == "material":
        return is_made_of(scene, place)
    return not relation.open and is_likened(scene, place, relation.verbs)
