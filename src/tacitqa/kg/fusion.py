"""From the clues on one relation to its facts: whose word counts, and in what order."""

from collections.abc import Callable
from dataclasses import replace

from tacitqa.kg.evidence import BACK, DENIED, EDGE, RELATED, STATED, Clue, Source
from tacitqa.kg.ranking import KIN, Candidate, competes, rank
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.subjects import ANCESTOR, LINK, Subject
from tacitqa.kg.triples import ANSWER_CONFIDENCE, DEFINITION, SYNONYM, VARIES, Triple
from tacitqa.text.forms import normalize

# Below this, a value that only chance words in a text suggest is not worth showing.
_LEAST_SHOWN = 0.1
_MOST_CONFIDENT = 0.97
_NEVER_AN_ANSWER = 0.4
_BELOW_STARTER = 0.65
_LEAST_CONFIDENT = 0.001
_OUTRIGHT = (EDGE, BACK, LINK, "property word", "named edge", "named", "phrase")
_LATER_SENSE = 0.6
# A link in WordNet is true, though it is often not what people would say first.
_LINK_CONFIDENCE = 0.5
# Nothing calibrates these relations, so an edge's weight alone gives its confidence.
_HALF_WEIGHTS = {RELATED: 1.0, SYNONYM: 1.5, DEFINITION: 1.5}
_EVENT_HALF_WEIGHT = 0.8

Ranked = tuple[tuple[int, float], Triple]


def fuse(
    subject: Subject,
    relation: str,
    clues: list[Clue],
    is_suitable: Callable[[Subject, Triple], bool],
    inferred: bool,
) -> list[Ranked]:
    """The facts, each with a key that sorts the best first.

    Values that only the subject's relatives suggest are left out unless `inferred`.
    """
    facts = _Facts()
    stated = [clue for clue in clues if clue.evidence.cue == STATED]
    for source, said in sorted(stated, key=lambda clue: (clue.source, -clue.evidence.weight)):
        sources = tuple(said.credit.split(",")) if said.credit else (source.name,)
        name, sense, support = said.subject or subject.key, said.sense or None, said.support or None
        fact = Triple(name, relation, said.object, said.weight, sense, sources, support)
        facts.add(fact, _order(subject, fact), final=bool(said.credit))
    described = {said.sense for source, said in stated if source == Source.starter}
    for candidate in _guesses(subject, relation, [c for c in clues if c.evidence.cue != STATED]):
        shown = _is_shown(subject, candidate, inferred)
        if not (shown or stated) or subject.is_removed(relation, candidate.value):
            continue
        fact = _to_fact(subject, relation, candidate)
        if described and (fact.sense in described or fact.sense is None):
            fact = _lowered(fact, _NEVER_AN_ANSWER if competes(relation) else _BELOW_STARTER)
        if fact.confidence >= ANSWER_CONFIDENCE and not is_suitable(subject, fact):
            fact = _lowered(fact, _NEVER_AN_ANSWER)
        order = (2, -fact.confidence * (1 if candidate.usual else _LATER_SENSE))
        facts.add(fact, order, only_to_support=not shown)
    return facts.ranked


def _is_shown(subject: Subject, candidate: Candidate, inferred: bool) -> bool:
    """What a source says outright is always shown; what it only hints at, if it is likely."""
    own = [clue for clue in candidate.clues if not clue.evidence.cue.startswith((KIN, ANCESTOR))]
    if candidate.value != VARIES and any(said.cue in _OUTRIGHT for _, said in own):
        return True
    # An export has already chosen which hints to list.
    return candidate.share >= _LEAST_SHOWN and (inferred or (bool(own) and not subject.is_imported))


def _lowered(fact: Triple, factor: float) -> Triple:
    return replace(fact, confidence=max(round(fact.confidence * factor, 3), _LEAST_CONFIDENT))


class _Facts:
    """Facts from the most trusted down. One that repeats an earlier one only adds its sources."""

    def __init__(self) -> None:
        self.ranked: list[Ranked] = []
        self._by_value: dict[str, list[tuple[int, bool]]] = {}

    def add(
        self,
        fact: Triple,
        order: tuple[int, float],
        *,
        final: bool = False,
        only_to_support: bool = False,
    ) -> None:
        same_value = self._by_value.setdefault(normalize(fact.object), [])
        for place, was_final in same_value:
            earlier_order, earlier = self.ranked[place]
            exact = earlier.sense == fact.sense and earlier.subject == fact.subject
            if exact or (not final and None in (earlier.sense, fact.sense)):
                if not was_final:
                    sources = tuple(dict.fromkeys(earlier.sources + fact.sources))
                    merged = replace(
                        earlier, sources=sources, support=earlier.support or fact.support
                    )
                    self.ranked[place] = earlier_order, merged
                return
        if not only_to_support:
            same_value.append((len(self.ranked), final))
            self.ranked.append((order, fact))


def _order(subject: Subject, fact: Triple) -> tuple[int, float]:
    place = subject.places.get(fact.sense or "", 0)
    if Source.user.name in fact.sources:
        return 0, -fact.confidence
    if Source.starter.name in fact.sources and fact.relation != SYNONYM:
        return 1, place - fact.confidence
    return 2, -fact.confidence * _LATER_SENSE**place


def _guesses(subject: Subject, relation: str, clues: list[Clue]) -> list[Candidate]:
    if not clues:
        return []
    if relation in RELATIONS:
        ranked = rank(subject, relation, clues)
        for candidate in ranked:
            if candidate.value != VARIES and any(said.cue == LINK for _, said in candidate.clues):
                candidate.confidence += _LINK_CONFIDENCE * (1 - candidate.confidence)
        return ranked
    half = _HALF_WEIGHTS.get(relation, _EVENT_HALF_WEIGHT)
    most = _NEVER_AN_ANSWER if relation == RELATED else _MOST_CONFIDENT
    denied = {e.object for _, e in clues if e.cue == DENIED}
    found = []
    for clue in sorted(clues, key=lambda clue: -clue.evidence.weight):
        said = clue.evidence
        if said.cue != DENIED:
            confidence = most * said.weight / (said.weight + half) / (1 + (said.object in denied))
            found.append(Candidate(said.object, said.sense or None, True, [clue], {}, confidence))
    return found


def _to_fact(subject: Subject, relation: str, candidate: Candidate) -> Triple:
    clues = [clue for clue in candidate.clues if clue.evidence.cue != DENIED]
    confidence, support = min(candidate.confidence, _MOST_CONFIDENT), None
    if candidate.value != VARIES:
        support = max(clues, key=_worth_as_support).evidence.support or None
    # What a crowd says of a word, without a sense, is not pinned to one of its like senses.
    of_the_word = any(source == Source.conceptnet and not said.sense for source, said in clues)
    unpinned = of_the_word and competes(relation) and subject.is_one_thing_in_many_senses
    sources = tuple(source.name for source in sorted({clue.source for clue in clues}))
    return Triple(
        subject.key,
        relation,
        candidate.value,
        max(round(confidence, 3), _LEAST_CONFIDENT),
        None if unpinned else candidate.sense,
        sources,
        support,
    )


def _worth_as_support(clue: Clue) -> tuple[bool, bool, bool]:
    """A sentence that is about the subject says more than one that only mentions it."""
    said = clue.evidence
    in_passing = said.cue.startswith((KIN, "modifier", "predicate", "kinds", "article", "near"))
    return bool(said.support), not in_passing, clue.source == Source.wikipedia
