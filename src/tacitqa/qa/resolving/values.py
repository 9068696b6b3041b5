"""The value that a relation has for a thing in a text: as stated, as changed, or as is typical."""

from dataclasses import dataclass, field, replace

from tacitqa.kg.modifiers import UNKNOWN
from tacitqa.kg.relations import Relation
from tacitqa.kg.triples import VARIES, Triple
from tacitqa.qa.resolving.calibration import Signs
from tacitqa.qa.resolving.candidates import NO_TYPICAL_VALUE, NOT_IN_TEXT, UNKNOWN_SUBJECT, Refusal
from tacitqa.qa.resolving.grammar import is_absent, outer_layer
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.statements import statement
from tacitqa.qa.resolving.subjects import Subject
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.typical import typical
from tacitqa.text.forms import american

_OF_THE_SURFACE = ("color", "temperature", "texture", "hardness")
_SURE = 0.95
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


def value_of(
    tools: Tools, scene: Scene, subject: Subject, relation: Relation, kind: str | None = None
) -> Value | Refusal:
    """`kind` is a class that the question puts the subject in, as "What kind of *tree*" does."""
    mention = subject.mention
    if is_absent(scene, mention):
        return Refusal(f"{NOT_IN_TEXT}: it says that there is no {mention.term}")
    said = statement(tools, scene, mention, relation)
    layer = outer_layer(scene, mention) if relation.name in _OF_THE_SURFACE else None
    if layer and not (said and said.is_plain) and not is_absent(scene, layer):
        mention, said = layer, statement(tools, scene, layer, relation)
    if said and said.is_likely and not said.is_denied:
        signs = {"value_doubt": said.doubt}
        if said.is_spelled_out:
            return Value((said.value,), said.place, (), signs | {"stated": 1})
        name = f"{said.word} {mention.term.lower()}"
        if said.value == UNKNOWN:
            return Refusal(f"{NO_TYPICAL_VALUE}: the {relation.name} of {name} varies")
        fact = Triple(name, relation.name, said.value, 0.8, None, ("starter",))
        return Value((said.value,), (mention.start, mention.end), (fact,), signs | {"changed": 1})
    kind = subject.phrase.name[-1] if subject.own_signs["of_the_kind"] else kind
    value = _typical_value(tools, scene, mention, relation, kind)
    if not (said and said.is_spelled_out and isinstance(value, Value)):
        return value
    agrees = relation.group_of(american(said.word)) == relation.group_of(value.objects[0])
    if agrees and said.is_denied and said.is_likely:
        return Refusal(f"{NOT_IN_TEXT}: it says only that it is not {said.word}", value.facts[:1])
    rival = 0 if agrees or said.is_denied else 1 - said.doubt
    return replace(value, signs={**value.signs, "rival_value": rival})


def _typical_value(
    tools: Tools, scene: Scene, mention: Mention, relation: Relation, kind: str | None
) -> Value | Refusal:
    term = mention.term
    found = typical(tools, scene, mention, relation, kind)
    if not found.facts:
        nearest = [fact for fact in tools.graph.lookup(term) if fact.sense in (found.sense, None)]
        reason = f"{UNKNOWN_SUBJECT}: the graph has no {relation.name} for {term}"
        return Refusal(reason, tuple(nearest[:_NEAREST_FACTS]))
    best = found.facts[0]
    if best.object == VARIES:
        return Refusal(f"{NO_TYPICAL_VALUE}: the {relation.name} of {term} varies", (best,))
    facts = tuple(fact for fact in found.facts if fact.object != VARIES)
    signs = {
        "fact_doubt": max(0, _SURE - best.confidence),
        "sense_doubt": 1 - found.fit,
        "inherited": float(found.is_inherited),
    }
    if found.is_inherited:
        # A kind of everyday thing is one too.
        signs["everyday"] = 1
    return Value(tuple(fact.object for fact in facts), (mention.start, mention.end), facts, signs)
