"""The value that a relation has for a thing in a text: as stated, as changed, or as is typical."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tacitqa.kg.relations import Relation
from tacitqa.kg.triples import ANSWER_CONFIDENCE, VARIES, Sense, Triple
from tacitqa.qa.resolving.calibration import Signs, logit
from tacitqa.qa.resolving.candidates import NO_TYPICAL_VALUE, NOT_IN_TEXT, UNKNOWN_SUBJECT, Refusal
from tacitqa.qa.resolving.modifiers import UNKNOWN
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.statements import covering, is_absent, statement
from tacitqa.qa.resolving.subjects import Subject
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.forms import american

# One word names the plant, its fruit and the dish, and a text seldom means just one of them.
_ONE_THING = {"noun.food", "noun.plant", "noun.animal"}
_LEAST_SENSE_FIT = 0.15
_FURTHEST_ANCESTOR = 3
_INHERITED = 0.85
_SIBLINGS_AGREE = 0.7
_NEAREST_FACTS = 3


@dataclass(frozen=True)
class Value:
    """`objects` are best first, and `facts` back them in the same order unless the text does."""

    objects: tuple[str, ...]
    place: tuple[int, int]
    facts: tuple[Triple, ...] = ()
    signs: Signs = field(default_factory=dict)

    @property
    def is_stated(self) -> bool:
        return not self.facts


def value_of(tools: Tools, scene: Scene, subject: Subject, relation: Relation) -> Value | Refusal:
    mention = subject.mention
    if is_absent(scene, mention):
        return Refusal(f"{NOT_IN_TEXT}: it says that there is no {mention.term}")
    said = statement(tools, scene, mention, relation)
    if not (said and said.is_spelled_out) and (cover := covering(scene, mention, relation)):
        if not is_absent(scene, cover):
            mention, said = cover, statement(tools, scene, cover, relation)
    if said and not said.is_denied:
        signs = {"by_pronoun": float(said.is_by_pronoun)}
        if said.is_spelled_out:
            return Value((said.value,), said.place, (), signs | {"stated": 1})
        name = f"{said.word} {mention.term.lower()}"
        if said.value == UNKNOWN:
            return Refusal(f"{NO_TYPICAL_VALUE}: the {relation.name} of {name} varies")
        fact = Triple(name, relation.name, said.value, 0.8, None, ("starter",))
        return Value((said.value,), (mention.start, mention.end), (fact,), signs | {"changed": 1})
    kind = (
        subject.phrase.name[-1]
        if subject.own_signs["of_the_kind"] and mention == subject.mention
        else None
    )
    typical = typical_value(tools, scene, mention, relation, kind)
    if said and said.is_spelled_out and isinstance(typical, Value):
        denied = relation.group_of(american(said.word))
        if denied == relation.group_of(typical.objects[0]):
            return Refusal(
                f"{NOT_IN_TEXT}: it says only that it is not {said.word}", typical.facts[:1]
            )
    return typical


def typical_value(
    tools: Tools, scene: Scene, mention: Mention, relation: Relation, kind: str | None = None
) -> Value | Refusal:
    """What the graph holds for the sense in use. `kind` is what the question calls the thing."""
    term = mention.term
    senses = tools.taxonomy.things(term)
    senses = tuple(s for s in senses if kind and tools.taxonomy.sense_is_a(s.id, kind)) or senses
    known = [fact for fact in tools.graph.lookup(term, relation.name) if _is_sure(fact)]
    own = [fact for fact in known if "user" in fact.sources]
    ranked = _ranked(tools, scene, mention, senses)
    facts, fit = own, 1.0
    for sense, _ in () if own else ranked:
        fit = sum(p for other, p in ranked if _is_one_thing(tools, sense, other))
        if fit >= _LEAST_SENSE_FIT or tools.reader is None:
            of_sense = [fact for fact in known if fact.sense == sense.id]
            facts = _everyday(tools, sense, relation, of_sense) or of_sense
            if not facts and sense == ranked[0][0]:
                facts = [fact for fact in known if fact.sense is None]
            if facts:
                break
    inherited = [] if facts or not ranked else _inherited(tools, ranked[0][0], relation)
    if not facts and not inherited and not ranked:
        facts = known
    if not (facts := facts or inherited):
        nearest = [
            f for f in tools.graph.lookup(term) if not ranked or f.sense in (ranked[0][0].id, None)
        ]
        return Refusal(
            f"{UNKNOWN_SUBJECT}: the graph has no {relation.name} for {term}",
            tuple(nearest[:_NEAREST_FACTS]),
        )
    if facts[0].object == VARIES:
        return Refusal(f"{NO_TYPICAL_VALUE}: the {relation.name} of {term} varies", (facts[0],))
    facts = [fact for fact in facts if fact.object != VARIES]
    signs = {
        "confidence": logit(min(facts[0].confidence, 0.95)) - logit(0.95),
        "sense_doubt": 0.0 if tools.reader is None or inherited else 1 - fit,
        "inherited": float(bool(inherited)),
    }
    return Value(tuple(f.object for f in facts), (mention.start, mention.end), tuple(facts), signs)


def _is_sure(fact: Triple) -> bool:
    return fact.confidence >= ANSWER_CONFIDENCE


def _everyday(
    tools: Tools, sense: Sense, relation: Relation, found: Sequence[Triple]
) -> list[Triple]:
    """A sense's facts are also those written under another of its names."""
    return (
        [] if found else [f for f in tools.graph.facts_of(sense.id, relation.name) if _is_sure(f)]
    )


def _ranked(
    tools: Tools, scene: Scene, mention: Mention, senses: Sequence[Sense]
) -> list[tuple[Sense, float]]:
    everyday = [sense for sense in senses if tools.graph.everyday_names(sense.id)]
    if len(everyday) == 1 and all(
        _is_one_thing(tools, everyday[0], s) or not s.count for s in senses
    ):
        return [(everyday[0], 1.0)]
    return tools.chooser.rank(scene.text, mention.start, mention.end, among=senses)


def _is_one_thing(tools: Tools, sense: Sense, other: Sense) -> bool:
    """Whether `other` is `sense`, or so near it that it has no facts of its own to set against it."""
    if other == sense:
        return True
    if tools.graph.everyday_names(other.id):
        return {sense.field, other.field} == {"noun.food", "noun.plant"}
    natural = _ONE_THING | {"noun.substance", "noun.phenomenon", "noun.object"}
    return sense.field in natural and other.field in natural


def _inherited(tools: Tools, sense: Sense, relation: Relation) -> list[Triple]:
    """The facts of the nearest described ancestor, if its described kinds mostly share them."""
    graph = tools.graph
    for ancestor, distance in tools.taxonomy.ancestors(sense.id):
        if distance > _FURTHEST_ANCESTOR or not graph.everyday_names(ancestor):
            continue
        if not (
            facts := [fact for fact in graph.facts_of(ancestor, relation.name) if _is_sure(fact)]
        ):
            continue
        siblings = [
            {fact.object for fact in graph.facts_of(kind, relation.name)}
            for kind in graph.linked(ancestor, "hyponym")
            if graph.everyday_names(kind)
        ]
        agreeing = [facts[0].object in values for values in siblings if values]
        if sum(agreeing) < _SIBLINGS_AGREE * len(agreeing) and facts[0].object != VARIES:
            return []
        return [replace(f, confidence=round(f.confidence * _INHERITED, 3)) for f in facts]
    return []
