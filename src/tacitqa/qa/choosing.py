"""From the passages' candidates to one answer. Abstention is decided here and nowhere else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tacitqa.qa.answer import Answer, Evidence
from tacitqa.qa.passages import Passage
from tacitqa.qa.reader import Reader
from tacitqa.qa.resolving.candidates import NOT_IN_TEXT, Outcome, Refusal
from tacitqa.text.sentences import sentence_around

# A passage that matches the question half as well as the best one keeps this much of its score.
_HALF_MATCH = 0.8


def answers_in(question: str, passage: Passage | None, outcomes: Iterable[Outcome]) -> list[Answer]:
    """The outcomes as answers; a refusal becomes one with no text."""
    return [
        Answer(question, None, "none", 0.0, outcome.reason, facts=outcome.facts)
        if isinstance(outcome, Refusal)
        else Answer(
            question,
            outcome.text,
            outcome.kind,
            outcome.score,
            evidence=_evidence(passage, *outcome.place) if passage else None,
            facts=outcome.facts,
        )
        for outcome in outcomes
    ]


def read_alone(reader: Reader, question: str, passage: Passage, count: int) -> list[Answer]:
    """The reader's own spans, with its own scores."""
    found = []
    for span in reader.read(question, passage.text)[:count]:
        evidence = _evidence(passage, passage.start + span.start, passage.start + span.end)
        found.append(Answer(question, evidence.text, "text", span.score, evidence=evidence))
    return found


def gather(
    passages: Sequence[Passage], answer: Callable[[Passage], list[Answer]], exhaustive: bool
) -> list[Answer]:
    """The answers from passages given best first, stopping once a later one could not win."""
    found: list[Answer] = []
    for passage in passages:
        weight = 1 - 2 * (1 - _HALF_MATCH) * (1 - passage.score)
        if not exhaustive and any(each.score > 0.9 * weight for each in found):
            break
        found += [replace(each, score=each.score * weight) for each in answer(passage)]
    return found


def choose(question: str, found: Sequence[Answer], min_score: float, top_k: int) -> Answer:
    """The best answer if it scores enough, with further ones as alternatives."""
    distinct: dict[str, Answer] = {}
    for each in sorted(found, key=lambda each: -each.score):
        if each.text is not None:
            distinct.setdefault(each.text.lower(), each)
    ranked = list(distinct.values())
    if ranked and ranked[0].score >= min_score:
        return replace(ranked[0], alternatives=tuple(ranked[1:top_k]))
    refusal = next((each for each in found if each.text is None), None)
    refusal = refusal or Answer(question, None, "none", 0.0, NOT_IN_TEXT)
    guesses = ranked[:top_k]
    # The reader's own best guess is always among them.
    guesses += [each for each in ranked if each.evidence and each.evidence.text == each.text][:1]
    alternatives = tuple({each.text: each for each in guesses}.values())
    return replace(refusal, score=ranked[0].score if ranked else 0.0, alternatives=alternatives)


def _evidence(passage: Passage, start: int, end: int) -> Evidence:
    document = passage.document
    first, last = sentence_around(document.text, start, end)
    return Evidence(
        source=document.source,
        page=document.page_at(start),
        text=document.text[start:end],
        start=start,
        end=end,
        sentence=document.text[first:last],
        sentence_start=first,
        id=document.id,
        metadata=document.metadata,
    )
