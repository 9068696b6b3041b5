"""Answers to "Which is heavier?", from typical figures or else from typical values."""

import math
from dataclasses import replace
from typing import NamedTuple

from tacitqa.kg.magnitudes import amount
from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.questions.intents import Comparison, Phrase
from tacitqa.qa.resolving.candidates import NO_TYPICAL_VALUE, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.subjects import Subject, no_subject, subjects
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value, value_of
from tacitqa.text.forms import american
from tacitqa.text.stems import stem

# Typical figures are rough, so a smaller ratio between two decides nothing.
_CLEAR_RATIO = 1.3
_DESCRIBING = ("property", "taste", "texture", "smell", "shape", "sound", "color")


class _Standing(NamedTuple):
    """How much of the quality a thing has. Only the order and the gaps mean anything."""

    amount: float
    subject: Subject
    value: Value | None


def comparison_outcome(tools: Tools, asked: Comparison, scene: Scene) -> Outcome:
    if len(asked.things) == 1:
        compared = _members(tools, asked.things[0], scene)
    else:
        found = [next(iter(subjects(tools, thing, scene, None)), None) for thing in asked.things]
        for thing, subject in zip(asked.things, found, strict=True):
            if subject is None or subject.signs["unnamed_outright"]:
                return no_subject(thing)
        compared = [subject for subject in found if subject]
    standings = _standings(tools, asked, scene, compared)
    ranked = sorted(standings, key=lambda each: each.amount, reverse=not asked.is_reversed)
    facts = tuple(fact for each in ranked if each.value for fact in each.value.facts[:1])
    gap = abs(ranked[0].amount - ranked[1].amount) if len(ranked) > 1 else 0
    if gap < math.log(_CLEAR_RATIO):
        return Refusal(
            f"{NO_TYPICAL_VALUE}: nothing known says which is more {asked.quality}", facts
        )
    best = ranked[0].subject
    signs = {
        "gap": min(gap, 3),
        "is_group": float(len(asked.things) == 1),
        "chance": min(each.subject.signs["chance"] for each in ranked)
        if len(asked.things) > 1
        else 0,
        "everyday": min(each.subject.signs["everyday"] for each in ranked),
        "text_compares": float(
            any(
                key.startswith(asked.quality[:-1]) and key.endswith(("er", "est"))
                for key in scene.keys
            )
        ),
    }
    place = (best.mention.start, best.mention.end)
    if asked.is_yes_no:
        return Candidate(
            "yes" if best is compared[0] else "no", "yes_no", place, "comparison", signs, facts
        )
    return Candidate(
        scene.text[place[0] : place[1]], "comparison", place, "comparison", signs, facts
    )


def _members(tools: Tools, group: Phrase, scene: Scene) -> list[Subject]:
    """The things that "the animals" or "the things she packed" stands for."""
    found = subjects(tools, group, scene, None)
    members = [each for each in found if each.own_signs["of_the_kind"]]
    if len(members) < 2 and found:
        # The things that the reader pointed to most are listed in one sentence.
        clause = {stem(key) for key in group.clause}
        sentence = scene.sentence(found[0].mention.first)
        listed = [each for each in found if each.mention.first in sentence]
        members = [
            each
            for each in listed
            if each.own_signs["identified"] > 0.05
            and each.own_signs["everyday"]
            and scene.stems[each.mention.last - 1] not in clause
        ]
    members = [each for each in members if not each.own_signs["holds_another"]] or members
    return list({stem(each.mention.term.lower()): each for each in reversed(members)}.values())


def _standings(
    tools: Tools, asked: Comparison, scene: Scene, compared: list[Subject]
) -> list[_Standing]:
    quality = american(asked.quality)
    scale = next(
        (r for r in RELATIONS.values() if r.ordered and r.group_of(quality) is not None), None
    )
    if scale is None and quality in ("long", "high"):
        scale, quality = RELATIONS["size"], "large"
    if scale is None:
        return _by_having(tools, scene, compared, quality)
    sign = 1 if scale.group_of(quality) else -1
    graded = _known(tools, scene, compared, scale)
    # What the text says, or a modifier implies, outweighs typical figures.
    is_typical = all("fact_doubt" in value.signs for _, value in graded)
    measured = (
        _known(tools, scene, compared, RELATIONS[scale.measure])
        if scale.measure and is_typical
        else []
    )
    standings = [
        _Standing(sign * math.log(size), s, v)
        for s, v in measured
        if (size := amount(v.objects[0]))
    ]
    if len(standings) >= max(2, len(graded) if len(asked.things) > 1 else 2):
        return standings
    middle = (len(scale.values) - 1) / 2
    standings = [
        _Standing(sign * (g - middle), s, v)
        for s, v in graded
        if (g := scale.group_of(american(v.objects[0].lower()))) is not None
    ]
    # A thing that is not known for the quality stands between the extremes.
    rest = [
        s
        for s in compared
        if s.signs["everyday"] and all(s is not each.subject for each in standings)
    ]
    return standings + [_Standing(0, subject, None) for subject in rest]


def _by_having(
    tools: Tools, scene: Scene, compared: list[Subject], quality: str
) -> list[_Standing]:
    """With no scale, a thing that typically has the quality beats one that is known without it."""
    having = {}
    for name in _DESCRIBING:
        for subject, value in _known(tools, scene, compared, RELATIONS[name]):
            if quality in value.objects and subject.mention not in having:
                which = value.objects.index(quality)
                having[subject.mention] = _Standing(
                    2 - which / 2, subject, replace(value, facts=value.facts[which:])
                )
    return [having.get(s.mention) or _Standing(0, s, None) for s in compared if s.signs["everyday"]]


def _known(
    tools: Tools, scene: Scene, compared: list[Subject], relation: Relation
) -> list[tuple[Subject, Value]]:
    values = [(subject, value_of(tools, scene, subject, relation)) for subject in compared]
    return [(subject, value) for subject, value in values if isinstance(value, Value)]
