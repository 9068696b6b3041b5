"""Answers to "What color is it?": from the text if it says, and otherwise what is typical."""

from collections.abc import Sequence
from dataclasses import replace

from tacitqa.qa.questions.intents import AttributeQuestion
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import logit
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.spans import span_candidates
from tacitqa.qa.resolving.statements import describes_another, is_value
from tacitqa.qa.resolving.subjects import Subject, subjects
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value, value_of
from tacitqa.text.stems import stem
from tacitqa.text.words import content_words


def attribute_outcomes(
    tools: Tools, question: str, asked: AttributeQuestion, scene: Scene, spans: Sequence[Span]
) -> list[Outcome]:
    subject = next(iter(subjects(tools, asked.subject, scene, asked.relation, spans)), None)
    value = (
        value_of(tools, scene, subject, asked.relation)
        if subject
        else no_subject(asked.subject.text)
    )
    readings = span_candidates(tools, question, scene, spans)
    if subject and not subject.is_named and subject.signs["identity_margin"] > -6:
        # "What is the thing he smashed made of?" is easier to read as "What is the bottle made of?"
        plain = asked.about(f"the {subject.mention.term}")
        readings += [
            replace(found, signs={**found.signs, "reread": 1})
            for found in span_candidates(tools, plain, scene, tools.read(plain, scene))
        ]
    written = [_as_value(tools, asked, scene, subject, value, found) for found in readings]
    if isinstance(value, Refusal) or subject is None:
        return [*written, no_subject(asked.subject.text) if isinstance(value, Value) else value]
    best = _best_object(tools, asked, value)
    signs = {
        **subject.signs,
        **value.signs,
        "unlike_examples": 1 - asked.likeness,
        "open": float(asked.relation.open),
        "passing": float(asked.relation.passing),
        "general": float(asked.is_general),
        "text_answers": 0
        if value.is_stated
        else max((found.score for found in written), default=0),
    }
    kind = "text" if value.is_stated else "attribute"
    facts = value.facts[best : best + 1]
    return [*written, Candidate(value.objects[best], kind, value.place, "attribute", signs, facts)]


def no_subject(name: str) -> Refusal:
    return Refusal(f"{UNKNOWN_SUBJECT}: found nothing known that is {name}")


def _best_object(tools: Tools, asked: AttributeQuestion, value: Value) -> int:
    """ "What kind of animal" wants a kind of animal, and "in which room" a room."""
    if not asked.relation.open:
        return 0
    nouns = [word.key for word in content_words(asked.before)]
    said = {stem(key) for key in (*nouns, *asked.subject.name)}
    return min(
        range(len(value.objects)),
        key=lambda n: (
            stem(value.objects[n]) in said,
            not any(
                tools.taxonomy.is_a(value.objects[n], noun)
                for noun in nouns[-1:]
                if noun not in ("thing", "object")
            ),
        ),
    )


def _as_value(
    tools: Tools,
    asked: AttributeQuestion,
    scene: Scene,
    subject: Subject | None,
    value: Value | Refusal,
    found: Candidate,
) -> Candidate:
    """Score a span again, as a value of the relation. "Snow" is no color."""
    relation = asked.relation
    places = scene.places(*found.place)
    values = [n for n in places if is_value(tools, relation, scene.keys[n])]
    things = [m for m in scene.mentions if m.first in places]
    has_figure = any(scene.stems[n][0].isdigit() for n in places)
    is_subject = subject is not None and any(
        scene.stems[m.last - 1] == scene.stems[subject.mention.last - 1] for m in things
    )
    is_anothers = (
        subject is not None
        and bool(values)
        and all(describes_another(tools, scene, subject.mention, n) for n in values)
    )
    is_typed = bool(values) or (has_figure and relation.ordered)
    is_closed = not relation.open
    signs = {
        "span": logit(found.score),
        "reread": found.signs.get("reread", 0),
        "is_value": float(is_typed and is_closed),
        "is_no_value": float(not is_typed and is_closed) * asked.likeness**4,
        "is_thing": float(bool(things) and not is_typed and is_closed),
        "is_subject": float(is_subject and not (values and is_closed)),
        "is_subject_if_open": float(is_subject and relation.open and not subject.is_named)
        if subject
        else 0,
        "is_anothers": float(is_anothers),
        "has_typical": float(isinstance(value, Value) and not value.is_stated),
        "is_stated": float(
            isinstance(value, Value)
            and value.is_stated
            and found.place[0] <= value.place[0] < found.place[1]
        ),
        "unnamed_subject": float(not asked.subject.name),
        "no_subject": float(subject is None or bool(subject.signs["unnamed_outright"])),
        "general": float(asked.is_general),
        "unlike_examples": 1 - asked.likeness,
    }
    return replace(found, rule="span_as_value", signs=signs)
