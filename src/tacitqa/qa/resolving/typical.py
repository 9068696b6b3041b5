"""What the graph holds to be typical of a thing, in the sense that the text uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tacitqa.kg.relations import Relation
from tacitqa.kg.triples import ANSWER_CONFIDENCE, VARIES, Sense, Triple
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.tools import Tools

# WordNet splits the plant from its fruit and snowfall from snow, where a text seldom does.
_NATURAL = {
    f"noun.{name}" for name in ("food", "plant", "animal", "substance", "phenomenon", "object")
}
_LEAST_SENSE_FIT = 0.15
_FURTHEST_ANCESTOR = 3
_ASKED_OF = 3
_ODD_NAME = 0.2
_INHERITED = 0.85
_SIBLINGS_AGREE = 0.7


class Typical(NamedTuple):
    """`facts` are best first and may be none. `fit` is the chance that `sense` is meant."""

    facts: list[Triple]
    sense: str | None = None
    fit: float = 1.0
    is_inherited: bool = False


def typical(
    tools: Tools, scene: Scene, mention: Mention, asked: Relation, kind: str | None
) -> Typical:
    """`kind` is what the question calls the thing, which can settle its sense."""
    graph, term, relation = tools.graph, mention.term, asked.name
    known = _sure(graph.lookup(term, relation))
    senses = tools.taxonomy.things(term) or graph.senses(term, "n")[:1]
    if (own := [fact for fact in known if "user" in fact.sources]) or not senses:
        return Typical(own or known)
    fitting = [sense for sense in senses if kind and tools.taxonomy.sense_is_a(sense.id, kind)]
    fitting = [s for s in senses if any(_is_one_thing(tools, s, each) for each in fitting)]
    ranked = _ranked(tools, scene, mention, fitting or senses, asked.asked_of)
    for sense, _ in ranked:
        fit = sum(chance for other, chance in ranked if _is_one_thing(tools, sense, other))
        # With no text to go by, the sense meant is the one that the question can be asked of.
        fit = fit if tools.reader else 1.0
        # Sources that name no sense mean the usual one.
        is_usual = _is_one_thing(tools, sense, senses[0])
        facts = [
            fact for fact in known if fact.sense == sense.id or (fact.sense is None and is_usual)
        ]
        if not facts and graph.everyday_names(sense.id):
            facts = _sure(graph.facts_of(sense.id, relation))
        if facts and fit >= _LEAST_SENSE_FIT:
            return Typical(facts, sense.id, fit)
    best = ranked[0][0]
    return Typical(_inherited(tools, best, relation), best.id, is_inherited=True)


def _sure(facts: Iterable[Triple]) -> list[Triple]:
    """That glass is made of glass may be sure, but it answers nothing. An orange is orange."""
    sure = (fact for fact in facts if fact.confidence >= ANSWER_CONFIDENCE)
    return [fact for fact in sure if fact.object != fact.subject or fact.relation == "color"]


def _ranked(
    tools: Tools, scene: Scene, mention: Mention, senses: Sequence[Sense], field: str | None
) -> list[tuple[Sense, float]]:
    """The senses with their chances. The model is spared when only one is in everyday use."""
    everyday = [sense for sense in senses if tools.graph.everyday_names(sense.id)]
    if len(everyday) == 1 and all(
        _is_one_thing(tools, everyday[0], s) or not s.count for s in senses
    ):
        return [(everyday[0], 1.0)]
    if (choice := (mention, *senses)) not in scene.senses:
        scene.senses[choice] = tools.chooser.rank(
            scene.text, mention.start, mention.end, among=senses
        )
    odds = {}
    for sense, chance in scene.senses[choice]:
        # Quicklime is an everyday thing, but not under the name "lime".
        names = tools.graph.everyday_names(sense.id)
        is_odd_name = bool(names) and sense.lemma.lower() not in names
        odds[sense] = chance * (_ASKED_OF if sense.field == field else 1) * _ODD_NAME**is_odd_name
    return sorted(
        ((s, each / sum(odds.values())) for s, each in odds.items()), key=lambda pair: -pair[1]
    )


def _is_one_thing(tools: Tools, sense: Sense, other: Sense) -> bool:
    """Whether what is typical of `sense` also serves where `other` is meant."""
    fields = {sense.field, other.field}
    if tools.graph.everyday_names(other.id):
        return other == sense or fields == {"noun.food", "noun.plant"}
    return other == sense or fields <= _NATURAL


def _inherited(tools: Tools, sense: Sense, relation: str) -> list[Triple]:
    """The facts of the nearest described ancestor, if its described kinds mostly share them."""
    graph = tools.graph
    for ancestor, distance in tools.taxonomy.ancestors(sense.id):
        if distance > _FURTHEST_ANCESTOR or not graph.everyday_names(ancestor):
            continue
        if facts := _sure(graph.facts_of(ancestor, relation)):
            kinds = filter(graph.everyday_names, graph.linked(ancestor, "hyponym"))
            siblings = [{fact.object for fact in graph.facts_of(kind, relation)} for kind in kinds]
            agreeing = [facts[0].object in values for values in siblings if values]
            if sum(agreeing) < _SIBLINGS_AGREE * len(agreeing) and facts[0].object != VARIES:
                return []
            return [replace(f, confidence=round(f.confidence * _INHERITED, 3)) for f in facts]
    return []
