"""Answers to yes-no and either-or questions. "No" needs a value that rules the claim out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.answer import Kind
from tacitqa.qa.questions.intents import ClaimQuestion
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.subjects import no_subject, subjects
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value, value_of
from tacitqa.text.forms import american
from tacitqa.text.stems import stem
from tacitqa.text.words import content_words

# Where a claim that no relation lists may still be found: "Is the knife sharp?"
_DESCRIBING = ("property", "texture", "shape", "taste", "size", "smell", "category", "ability")
_DOING = ("ability", "purpose", "sound", "diet")
_COMMON_SENSES = 2
_UNLIKE, _UNLIKE_A_CHOICE = 0.25, 0.5


class _Verdict(NamedTuple):
    holds: bool
    value: Value
    which: int


def claim_outcome(
    tools: Tools, asked: ClaimQuestion, scene: Scene, spans: Sequence[Span]
) -> Outcome:
    as_written = {_singular(tools, american(claim)): claim for claim in asked.claims}
    asked = replace(asked, claims=tuple(as_written))
    relations = _relations(tools, asked)
    subject = next(iter(subjects(tools, asked.subject, scene, relations[0], spans)), None)
    if subject is None:
        return no_subject(asked.subject)
    values = [(relation, value_of(tools, scene, subject, relation)) for relation in relations]
    known = [(relation, value) for relation, value in values if isinstance(value, Value)]
    verdicts = {claim: _verdict(tools, claim, known) for claim in asked.claims}
    is_choice = len(verdicts) > 1
    doubt = 0.0
    true = {claim: v for claim, v in verdicts.items() if v and v.holds}
    false = {claim: v for claim, v in verdicts.items() if v and not v.holds}
    if true:
        claim, verdict = min(
            true.items(), key=lambda pair: (not pair[1].value.is_stated, pair[1].which)
        )
        text = as_written[claim] if is_choice else "yes"
    elif false and not is_choice:
        text, verdict = "no", next(iter(false.values()))
    elif alike := _most_alike(tools, [c for c in asked.claims if c not in false], known, is_choice):
        claim, verdict, doubt = alike
        text = as_written[claim] if is_choice else "yes"
    else:
        if isinstance(values[0][1], Refusal):
            return values[0][1]
        claimed = " or ".join(asked.claims)
        return Refusal(
            f"{UNKNOWN_SUBJECT}: the graph can't tell “{claimed}” of {subject.mention.term}",
            values[0][1].facts[:1],
        )
    value = verdict.value
    kind: Kind = "yes_no" if not is_choice else "text" if value.is_stated else "attribute"
    text = value.objects[0] if kind == "text" else text
    facts = value.facts[verdict.which : verdict.which + 1]
    signs = {
        **subject.signs,
        **value.signs,
        "is_claim": 1,
        "is_denial": float(not verdict.holds),
        "claim_doubt": doubt,
    }
    return Candidate(text, kind, value.place, "attribute", signs, facts)


def is_about_attributes(tools: Tools, asked: ClaimQuestion) -> bool:
    """Whether the claims are values of a relation, so that no span can be the answer."""
    # "Good" and "nice" are smells only when the question says so.
    relations = [
        [r for r in _listing(tools, american(claim)) if r.name != "smell" or r is asked.relation]
        for claim in asked.claims
    ]
    return all(relations)


def _singular(tools: Tools, claim: str) -> str:
    """ "Are cherries vegetables?" claims the value "vegetable"."""
    forms = (claim, *tools.graph.lemmas(claim, "n"))
    return next((form for form in forms if any(_listing(tools, form))), claim)


def _relations(tools: Tools, asked: ClaimQuestion) -> list[Relation]:
    """The relations that could settle the claims, the likeliest first."""
    if asked.is_action:
        return [RELATIONS[name] for name in _DOING]
    if asked.relation:
        return [asked.relation, *[RELATIONS["covering"]] * (asked.relation.name == "part")]
    listing = [list(_listing(tools, claim)) for claim in asked.claims]
    shared = [relation for relation in listing[0] if all(relation in other for other in listing)]
    found = shared or [relation for relations in listing for relation in relations]
    names = dict.fromkeys(
        [
            *(relation.name for relation in found),
            *(() if shared and len(listing) > 1 else _DESCRIBING),
        ]
    )
    return [RELATIONS[name] for name in names]


def _listing(tools: Tools, claim: str) -> Iterator[Relation]:
    """The relations that list `claim`, starting with the one where it is the plainest word."""
    places = [
        (relation.values[group].index(claim), number, relation)
        for number, relation in enumerate(RELATIONS.values())
        if (group := relation.group_of(claim)) is not None
    ]
    return (relation for *_, relation in sorted(places))


def _most_alike(
    tools: Tools, claims: Sequence[str], known: Sequence[tuple[Relation, Value]], is_choice: bool
) -> tuple[str, _Verdict, float] | None:
    """The claim that puts a known value in other words, and how unlike the two wordings are.

    A choice needs less likeness than a "yes", since one of the offers is taken to be true.
    """
    vector = tools.chooser.word_vector
    found = [
        (claim, _Verdict(True, value, which), 1 - float(vector(claim) @ vector(each)))
        for claim in claims
        for relation, value in known
        for which, each in enumerate(value.objects)
        if (is_choice or relation.name in _DOING) and not _are_opposite(tools, each, claim)
    ]
    best = min(found, key=lambda each: each[2], default=None)
    return best if best and best[2] < (_UNLIKE_A_CHOICE if is_choice else _UNLIKE) else None


def _verdict(tools: Tools, claim: str, known: Sequence[tuple[Relation, Value]]) -> _Verdict | None:
    for relation, value in known:
        objects = [american(each.lower()) for each in value.objects]
        for which, each in enumerate(objects):
            if _implies(tools, relation, each, claim):
                return _Verdict(True, value, which)
        sense = value.facts[0].sense if value.facts else None
        # That a whisk is a whisk answers nothing.
        is_class = relation.name == "category" and sense not in _senses(tools, claim)
        if sense and is_class and tools.taxonomy.sense_is_a(sense, claim):
            return _Verdict(True, value, 0)
        listed = [n for n, each in enumerate(objects) if relation.group_of(each) is not None]
        if listed and all(relation.excludes(objects[n], claim) for n in listed):
            return _Verdict(False, value, listed[0])
        for which, each in enumerate(objects):
            if _are_opposite(tools, each, claim):
                return _Verdict(False, value, which)
    return None


def _implies(tools: Tools, relation: Relation, value: str, claim: str) -> bool:
    group = relation.group_of(claim)
    # Oak is wood, but not all wood is oak. Degrees and shades are interchangeable.
    is_loose = relation.ordered or relation.name == "color"
    if (
        group is not None
        and group == relation.group_of(value)
        and (is_loose or claim in (value, relation.values[group][0]))
    ):
        return True
    claimed = {stem(word.key) for word in content_words(claim)}
    held = {stem(word.key) for word in content_words(value)}
    # What can climb can climb a tree, but what has legs need not have six legs.
    if claimed and (claimed <= held or (relation.name == "ability" and held and held <= claimed)):
        return True
    if relation.open and relation.name not in ("property", "ability"):
        return tools.taxonomy.is_a(value, claim)
    return not _senses(tools, value).isdisjoint(_senses(tools, claim))


def _are_opposite(tools: Tools, value: str, claim: str) -> bool:
    graph = tools.graph
    opposites = {id for sense in _heads(tools, value) for id in graph.linked(sense, "antonym")}
    return not opposites.isdisjoint(_heads(tools, claim))


def _senses(tools: Tools, word: str, pos: str | None = None) -> set[str]:
    return {sense.id for sense in tools.graph.senses(word, pos)[:_COMMON_SENSES]}


def _heads(tools: Tools, adjective: str) -> set[str]:
    """WordNet gives antonyms only to the head of a cluster: "blunt" has those of "dull"."""
    senses = {sense.id for sense in tools.graph.senses(adjective, "a")[: 2 * _COMMON_SENSES]}
    satellites = [id for id in senses if ".s." in id]
    return senses.union(*(tools.graph.linked(id, "similar") for id in satellites))
