"""Answers to "What color is it?": from the text if it says, and otherwise what is typical."""

from collections.abc import Sequence
from dataclasses import replace

from tacitqa.qa.answer import Kind
from tacitqa.qa.questions.intents import AttributeQuestion
from tacitqa.qa.questions.phrases import PLACEHOLDERS
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.span_types import as_value
from tacitqa.qa.resolving.spans import span_candidates
from tacitqa.qa.resolving.subjects import Subject, no_subject, subjects
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value, value_of
from tacitqa.text.stems import stem
from tacitqa.text.words import content_words, word_set

_FOUND_BY_READER = -6
_HINTED_AT, _POINTED_AT = 0.25, 0.5
_TEXT_WINS = 0.6
_NUMBERS = word_set("one two three four five six seven eight nine ten twelve")


def attribute_outcomes(
    tools: Tools,
    question: str,
    asked: AttributeQuestion,
    scene: Scene,
    spans: Sequence[Span],
    count: int,
) -> list[Outcome]:
    subject, value = _subject_and_value(tools, asked, scene, spans)
    if isinstance(value, Value) and asked.before.lower().startswith("how many"):
        value = _counted(value, asked.before.split()[2])
    readings = span_candidates(tools, question, scene, spans, count)
    is_described = subject and subject.own_signs["everyday"] and not subject.is_named
    if subject and is_described and subject.signs["identity_margin"] > _FOUND_BY_READER:
        # "Where does the animal she raised live?" is easier to read as "Where does the duck live?"
        plain = asked.about(f"the {subject.mention.term}")
        readings += [
            replace(found, signs={**found.signs, "plainly": 1})
            for found in span_candidates(tools, plain, scene, tools.read(plain, scene))
        ]
    written = [as_value(tools, asked, scene, subject, value, found) for found in readings]
    if isinstance(value, Refusal) or subject is None:
        return [*written, value] if isinstance(value, Refusal) else [*written]
    rival = 0 if value.is_stated else max((found.score for found in written), default=0)
    if rival >= _TEXT_WINS and not asked.is_hedged:
        return [*written]
    signs = {
        **subject.signs,
        **value.signs,
        "unlike_examples": 1 - asked.likeness,
        "open": float(asked.relation.open),
        "hedged": float(asked.is_hedged),
        "text_answers": max(0, 2 * rival - 0.6),
    }
    best = _best_object(tools, asked, value)
    kind: Kind = "text" if value.is_stated else "attribute"
    facts = value.facts[best : best + 1]
    answer = Candidate(value.objects[best], kind, value.place, "attribute", signs, facts)
    # Should the guess at the subject score too low, that is the reason for no answer.
    doubts = [no_subject(asked.subject)] if subject.signs["unnamed_outright"] else []
    return [*written, answer, *doubts]


def _subject_and_value(
    tools: Tools, asked: AttributeQuestion, scene: Scene, spans: Sequence[Span]
) -> tuple[Subject | None, Value | Refusal]:
    found = subjects(tools, asked.subject, scene, asked.relation, spans)
    if not found or (
        found[0].signs["unnamed_outright"] and found[0].own_signs["identified"] < _HINTED_AT
    ):
        return None, no_subject(asked.subject)
    subject = found[0]
    value = value_of(tools, scene, subject, asked.relation, _class_asked_for(asked))
    is_unknown = isinstance(value, Refusal) and value.reason.startswith(UNKNOWN_SUBJECT)
    if subject.is_named and is_unknown and not asked.relation.open:
        # A slope has no color of its own, but the reader points to the snow on it.
        sentence = scene.sentence(subject.mention.first)
        for other in found[1:]:
            if other.own_signs["in_answer"] > _POINTED_AT and other.mention.first in sentence:
                borrowed = value_of(tools, scene, other, asked.relation)
                if isinstance(borrowed, Value):
                    return subject, replace(borrowed, signs={**borrowed.signs, "borrowed": 1})
    return subject, value


def _counted(value: Value, parts: str) -> Value | Refusal:
    """The "eight" of "eight legs"."""
    for fact in value.facts:
        number, _, name = fact.object.partition(" ")
        if number in _NUMBERS and stem(name) == stem(parts.lower()):
            return replace(value, objects=(number,), facts=(fact,))
    return Refusal(f"{UNKNOWN_SUBJECT}: the graph has no number of {parts}", value.facts[:1])


def _class_asked_for(asked: AttributeQuestion) -> str | None:
    """The "animal" of "What kind of animal", or the "room" of "In which room"."""
    nouns = [word.key for word in content_words(asked.before)[-1:] if word.key not in PLACEHOLDERS]
    return nouns[0] if nouns and asked.relation.open else None


def _best_object(tools: Tools, asked: AttributeQuestion, value: Value) -> int:
    """The first value that the question doesn't itself give, and is of the class it asks for."""
    wanted = _class_asked_for(asked)
    said = {stem(key) for key in (wanted or "", *asked.subject.name)}

    def faults(place: int) -> tuple[bool, bool]:
        each = value.objects[place]
        return stem(each) in said, bool(wanted and not tools.taxonomy.is_a(each, wanted))

    return min(range(len(value.objects)), key=faults)
