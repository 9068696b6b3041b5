"""Whether a thing's values bear a claim out, or rule it out."""

from collections.abc import Sequence
from typing import NamedTuple

from tacitqa.kg.implications import conditions
from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.subjects import Subject
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value, value_of
from tacitqa.text.forms import american
from tacitqa.text.stems import stem
from tacitqa.text.words import content_words

DOING = ("ability", "purpose", "sound", "diet")
_COMMON_SENSES = 2
_UNLIKE, _UNLIKE_A_CHOICE = 0.25, 0.5


class Verdict(NamedTuple):
    holds: bool
    value: Value
    which: int


def most_alike(
    tools: Tools, claims: Sequence[str], known: Sequence[tuple[Relation, Value]], is_choice: bool
) -> tuple[str, Verdict, float] | None:
    """The claim that puts a known value in other words, and how unlike the two wordings are.

    A choice needs less likeness than a "yes", since one of the offers is taken to be true.
    """
    vector = tools.chooser.word_vector
    found = [
        (claim, Verdict(True, value, which), 1 - float(vector(claim) @ vector(each)))
        for claim in claims
        for relation, value in known
        for which, each in enumerate(value.objects)
        if (is_choice or relation.name in DOING) and not _are_opposite(tools, each, claim)
    ]
    best = min(found, key=lambda each: each[2], default=None)
    return best if best and best[2] < (_UNLIKE_A_CHOICE if is_choice else _UNLIKE) else None


def verdict_on(tools: Tools, claim: str, known: Sequence[tuple[Relation, Value]]) -> Verdict | None:
    for relation, value in known:
        objects = [american(each.lower()) for each in value.objects]
        for which, each in enumerate(objects):
            if _implies(tools, relation, each, claim):
                return Verdict(True, value, which)
        sense = value.facts[0].sense if value.facts else None
        # That a whisk is a whisk answers nothing.
        is_class = relation.name == "category" and sense not in _senses(tools, claim)
        if sense and is_class and tools.taxonomy.sense_is_a(sense, claim):
            return Verdict(True, value, 0)
        listed = [n for n, each in enumerate(objects) if relation.group_of(each) is not None]
        if listed and all(relation.excludes(objects[n], claim) for n in listed):
            return Verdict(False, value, listed[0])
        for which, each in enumerate(objects):
            if _are_opposite(tools, each, claim):
                return Verdict(False, value, which)
    return None


def implied(tools: Tools, scene: Scene, subject: Subject, claim: str) -> Verdict | None:
    for name, values, holds in conditions(claim):
        relation = RELATIONS[name]
        if isinstance(value := value_of(tools, scene, subject, relation), Value):
            for each in values:
                verdict = verdict_on(tools, each, [(relation, value)])
                if verdict and verdict.holds:
                    return verdict._replace(holds=holds)
    return None


def _implies(tools: Tools, relation: Relation, value: str, claim: str) -> bool:
    group = relation.group_of(claim)
    # Oak is wood, but not all wood is oak. Degrees and shades are interchangeable.
    is_loose = relation.ordered or relation.name == "color"
    if (
        group is not None
        and group == relation.group_of(value)
        and (is_loose or claim in (value, relation.values[group][0]))
    ):
        return True
    claimed = {stem(word.key) for word in content_words(claim)}
    held = {stem(word.key) for word in content_words(value)}
    # What can climb can climb a tree, but what has legs need not have six legs.
    if claimed and (claimed <= held or (relation.name == "ability" and held and held <= claimed)):
        return True
    if relation.open and relation.name not in ("property", "ability"):
        return tools.taxonomy.is_a(value, claim)
    return not _senses(tools, value).isdisjoint(_senses(tools, claim))


def _are_opposite(tools: Tools, value: str, claim: str) -> bool:
    graph = tools.graph
    opposites = {id for sense in _heads(tools, value) for id in graph.linked(sense, "antonym")}
    return not opposites.isdisjoint(_heads(tools, claim))


def _senses(tools: Tools, word: str, pos: str | None = None) -> set[str]:
    return {sense.id for sense in tools.graph.senses(word, pos)[:_COMMON_SENSES]}


def _heads(tools: Tools, adjective: str) -> set[str]:
    """WordNet gives antonyms only to the head of a cluster: "blunt" has those of "dull"."""
    senses = {sense.id for sense in tools.graph.senses(adjective, "a")[: 2 * _COMMON_SENSES]}
    satellites = [id for id in senses if ".s." in id]
    return senses.union(*(tools.graph.linked(id, "similar") for id in satellites))
