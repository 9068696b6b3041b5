"""Whether a span is the type of answer that the question asks for. "Snow" is no color."""

from dataclasses import replace

from tacitqa.kg.relations import RELATIONS
from tacitqa.qa.questions.intents import AttributeQuestion, ClaimQuestion, Intent, WordQuestion
from tacitqa.qa.resolving.calibration import logit
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.grammar import LINKING
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.statements import is_anothers, is_value
from tacitqa.qa.resolving.subjects import Subject
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value
from tacitqa.text.stems import stem
from tacitqa.text.words import content_words

# From this likeness on, the relation asked for is not in doubt.
_CERTAIN = 0.85


def as_value(
    tools: Tools,
    asked: AttributeQuestion,
    scene: Scene,
    subject: Subject | None,
    value: Value | Refusal,
    found: Candidate,
) -> Candidate:
    """Score a span again, as a value of the relation asked for."""
    relation = asked.relation
    places = scene.places(*found.place)
    mentions = {n: scene.mention_of(n) for n in places}
    # An emerald is not its own color.
    own = [
        n
        for n, m in mentions.items()
        if m and subject and scene.same_name(m, subject.mention) and n == m.last - 1
    ]
    values = [n for n in places if n not in own and is_value(tools, scene, relation, n)]
    has_figure = any(scene.stems[n][0].isdigit() for n in places) and len(found.text.split()) > 1
    is_substance = relation.name == "material" and any(
        m and n not in own and tools.taxonomy.is_a(m.term, "substance") for n, m in mentions.items()
    )
    is_typed = bool(values) or is_substance or (has_figure and relation.ordered)
    is_known = isinstance(value, Value) or not value.reason.startswith(UNKNOWN_SUBJECT)
    is_stated = isinstance(value, Value) and value.is_stated
    leading = scene.keys[max(0, places.start - 2) : places.start + 1]
    verbs = {stem(verb) for verb in relation.verbs}
    is_predicate = any(key in LINKING or key == "like" or stem(key) in verbs for key in leading)
    if values:
        is_wrong = subject is not None and all(
            is_anothers(tools, scene, subject.mention, n) for n in values
        )
    elif not relation.values or relation.name == "category":
        is_wrong = is_known and bool(own) and len(content_words(found.text)) < 3
    else:
        # Only a color answers "What color", and a color answers nothing else.
        is_color = any(is_value(tools, scene, RELATIONS["color"], n) for n in places[-1:])
        is_stray = is_known and (bool(own) or is_color or not is_predicate)
        is_wrong = not is_typed and (relation.name == "color" or is_stray)
    is_about_a_thing = bool(asked.subject.clause) and not asked.subject.name
    if is_wrong and (asked.likeness > _CERTAIN or is_about_a_thing):
        return replace(found, rule="wrong_type", signs={"span": min(0, logit(found.score))})
    signs = {
        "span": logit(found.score),
        "plainly": found.signs.get("plainly", 0),
        "is_value": float(is_typed),
        "wrong_type": float(is_wrong),
        "unconfirmed_value": float(bool(values) and is_known and not is_stated),
        "has_typical": float(is_known and not is_stated),
        "is_stated": float(
            isinstance(value, Value)
            and is_stated
            and found.place[0] <= value.place[0] < found.place[1]
        ),
        "is_predicate": float(is_predicate),
        "after_own_verb": float(any(stem(key) in verbs for key in leading)),
        "indirect_subject": (not asked.subject.name or bool(asked.subject.clause))
        * asked.likeness**4,
        "no_subject": float(subject is None),
        "hedged": float(asked.is_hedged),
        "unlike_examples": 1 - asked.likeness,
    }
    return replace(found, rule="span_as_value", signs=signs)


def beside_graph(
    intent: Intent, scene: Scene, outcome: Outcome, is_for_graph: bool, found: Candidate
) -> Candidate:
    """Score a span again, for a question of a form that spans seldom answer."""
    claims = intent.claims if isinstance(intent, ClaimQuestion) else ()
    offered = {stem(word.key) for claim in claims for word in content_words(claim)}
    is_offered = any(scene.stems[n] in offered for n in scene.places(*found.place))
    if is_for_graph or (len(claims) > 1 and not is_offered):
        return replace(found, rule="wrong_type", signs={"span": min(0, logit(found.score))})
    signs = {
        "span": logit(found.score),
        "graph_answers": outcome.score if isinstance(outcome, Candidate) else 0,
        "yes_or_no": float(len(claims) == 1 and not scene.is_informal),
        "has_claim": float(is_offered),
        "about_a_word": float(isinstance(intent, WordQuestion)),
    }
    return replace(found, rule="span_beside_graph", signs=signs)
