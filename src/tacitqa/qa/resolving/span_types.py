"""Whether a span is the type of answer that the question asks for. "Snow" is no color."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.questions.intents import AttributeQuestion, ClaimQuestion, Comparison, Intent
from tacitqa.qa.resolving.calibration import logit
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.grammar import LINKING
from tacitqa.qa.resolving.loose_values import chance_of_being_its
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.subjects import Subject
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.value_words import is_anothers, is_value
from tacitqa.qa.resolving.values import Value
from tacitqa.text.stems import stem
from tacitqa.text.words import FUNCTION_WORDS, content_words

# From this likeness on, the relation asked for is not in doubt.
_CERTAIN = 0.85
_CONFIDENT = 0.75
_POINTED_AT = 0.4


def as_value(
    tools: Tools,
    asked: AttributeQuestion,
    scene: Scene,
    subject: Subject | None,
    value: Value | Refusal,
    found: Candidate,
) -> Candidate:
    """Score a span again, as a value of the relation, where the reader may have been misled."""
    relation, phrase = asked.relation, asked.subject
    places = scene.places(*found.place)
    is_known = isinstance(value, Value) or not value.reason.startswith(UNKNOWN_SUBJECT)
    is_described = bool(phrase.clause) and not (subject and subject.is_named)
    is_subject = _is_subject(tools, scene, subject, places)
    is_singled_out = bool(phrase.clause) and (not phrase.name or not relation.values)
    if subject and is_subject and isinstance(value, Value) and not value.is_stated:
        is_singled_out = is_singled_out or subject.own_signs["identified"] > _POINTED_AT
    # A subject that is only a guess says nothing against the span.
    identified = subject if subject and (subject.fits_name or is_singled_out) else None
    is_certain = asked.likeness > _CERTAIN or (is_described and not phrase.name)
    if is_certain and _is_wrong(tools, scene, relation, places, identified, is_known):
        return _as_wrong_type(found)
    has_rival = identified is not None and isinstance(value, Value)
    its = (
        chance_of_being_its(tools, scene, identified.mention, relation, places)
        if identified
        else None
    )
    if not (is_described or asked.is_hedged or has_rival or is_subject) and its is None:
        return found
    has_value = any(is_value(tools, scene, relation, n) for n in places)
    thing = scene.mention_of(places.stop - 1)
    stated = value.place[0] if isinstance(value, Value) and value.is_stated else None
    signs = {
        "span": logit(found.score),
        "plainly": found.signs.get("plainly", 0),
        "margin": max(-10, found.signs["margin"]),
        "informal": float(scene.is_informal),
        "beside_subject": float(
            bool(identified and identified.mention.first in scene.sentence(places.start))
        ),
        "is_thing": float(bool(thing and not has_value and tools.taxonomy.is_everyday(thing.term))),
        "after_own_verb": float(_follows(scene, places, relation.verbs, reach=3)),
        "has_value": float(has_value),
        "has_typical": float(is_known and stated is None and identified is not None),
        "is_stated": float(stated is not None and found.place[0] <= stated < found.place[1]),
        "is_predicate": float(_is_predicate(scene, relation, places)),
        "is_its_value": its or 0,
        "is_not_its_value": 0 if its is None else 1 - its,
        "is_subject": float(is_subject),
        "is_pointed_at": subject.own_signs["identified"] * is_subject if subject else 0,
        "lacks_value": float(not relation.open and not has_value),
        "words_past_value": math.log(len(places)) if has_value else 0,
        "unnamed": float(not phrase.name),
        "hedged": float(asked.is_hedged),
        "unlike_examples": 1 - asked.likeness,
    }
    return replace(found, rule="span_as_value", signs=signs)


def beside_graph(
    intent: Intent, scene: Scene, outcome: Outcome, is_for_graph: bool, found: Candidate
) -> Candidate:
    """Score a span again, for a question of a form that spans seldom answer."""
    claims = _offers(intent)
    offered = tuple(stem(word.key) for claim in claims for word in content_words(claim))
    has_claim = any(scene.keys[n].startswith(offered) for n in scene.places(*found.place))
    if is_for_graph and not (len(claims) > 1 and has_claim):
        return _as_wrong_type(found)
    if isinstance(outcome, Refusal) and _may_be_in_text(intent, scene, outcome, found):
        return found
    signs = {
        "span": logit(found.score),
        "graph_answers": outcome.score if isinstance(outcome, Candidate) else 0,
        "has_claim": float(has_claim),
        "lacks_claim": float(bool(claims) and not has_claim),
        "lacks_choice": float(len(claims) > 1 and not has_claim),
        "informal": float(scene.is_informal),
        "length": math.log1p(len(scene.places(*found.place))) * (len(claims) > 1),
        "is_comparison": float(isinstance(intent, Comparison)),
    }
    return replace(found, rule="span_beside_graph", signs=signs)


def _may_be_in_text(intent: Intent, scene: Scene, refusal: Refusal, found: Candidate) -> bool:
    """Where the graph can't tell, "Is the roof sound?" is often settled by a phrase."""
    if isinstance(intent, ClaimQuestion):
        return len(intent.claims) == 1 and (scene.is_informal or found.score > _CONFIDENT)
    return not _offers(intent) or refusal.reason.startswith(UNKNOWN_SUBJECT)


def _offers(intent: Intent) -> Sequence[str]:
    """The answers that the question itself puts forward."""
    if isinstance(intent, Comparison) and len(intent.things) > 1 and not intent.is_yes_no:
        return [thing.text for thing in intent.things]
    return intent.claims if isinstance(intent, ClaimQuestion) else ()


def _is_subject(tools: Tools, scene: Scene, subject: Subject | None, places: range) -> bool:
    """Asked what the souvenir is for, a reader points at the souvenir: "a pen"."""
    return subject is not None and any(
        scene.same_name(thing, subject.mention) and tools.taxonomy.is_everyday(thing.term)
        for thing in map(scene.mention_of, places)
        if thing
    )


def _as_wrong_type(found: Candidate) -> Candidate:
    return replace(found, rule="wrong_type", signs={"span": min(0, logit(found.score))})


def _is_wrong(
    tools: Tools,
    scene: Scene,
    relation: Relation,
    places: range,
    subject: Subject | None,
    is_known: bool,
) -> bool:
    content = [n for n in places if scene.keys[n] not in FUNCTION_WORDS]
    things = {n: mention for n in content if (mention := scene.mention_of(n))}
    # An emerald is not its own color.
    own = [
        n
        for n, m in things.items()
        if subject and n == m.last - 1 and scene.same_name(m, subject.mention)
    ]
    if values := [n for n in content if n not in own and is_value(tools, scene, relation, n)]:
        return subject is not None and all(
            is_anothers(tools, scene, subject.mention, n) for n in values
        )
    if relation.name == "color":
        return True
    if not is_known or not content:
        return False
    if not relation.values or relation.name == "category":
        return bool(own) and len(content) < 3
    if is_value(tools, scene, RELATIONS["color"], content[-1]):
        return True
    if relation.name == "material" and any(
        n not in own and tools.taxonomy.is_a(m.term, "substance") for n, m in things.items()
    ):
        return False
    last = things.get(content[-1])
    if _is_predicate(scene, relation, places) and not own:
        return False
    has_figure = any(scene.stems[n][0].isdigit() for n in content)
    if has_figure:
        # A measure has a unit.
        return (
            not any(
                scene.keys[n].isalpha() or scene.gap(n + 1).startswith(("°", '"')) for n in content
            )
            and subject is not None
        )
    return bool(own) or (last is not None and tools.taxonomy.is_everyday(last.term))


def _is_predicate(scene: Scene, relation: Relation, places: range) -> bool:
    """Whether the span is led by "is", "like" or the relation's own verb, as in "tastes of"."""
    return _follows(scene, places, (*LINKING, "like", "as", *relation.verbs))


def _follows(scene: Scene, places: range, leads: Iterable[str], reach: int = 2) -> bool:
    return not set(map(stem, leads)).isdisjoint(
        scene.stems[max(0, places.start - reach) : places.start + 1]
    )
