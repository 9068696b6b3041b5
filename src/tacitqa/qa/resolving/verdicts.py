"""Answers to yes-no and either-or questions. "No" needs a value that rules the claim out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.answer import Kind
from tacitqa.qa.questions.intents import ClaimQuestion
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.entailing import DOING, implied, most_alike, verdict_on
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.subjects import no_subject, subjects
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.values import Value, value_of
from tacitqa.text.forms import american

# Where a claim that no relation lists may still be found: "Is the knife sharp?"
_DESCRIBING = ("property", "texture", "shape", "taste", "size", "smell", "category", "ability")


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
    verdicts = {
        claim: verdict_on(tools, claim, known) or implied(tools, scene, subject, claim)
        for claim in asked.claims
    }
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
    elif alike := most_alike(tools, [c for c in asked.claims if c not in false], known, is_choice):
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
        return [RELATIONS[name] for name in DOING]
    if asked.relation is RELATIONS["part"]:
        # "Does it have fur?" is worded as a question about a part.
        return [RELATIONS["part"], RELATIONS["covering"]]
    if asked.relation:
        return [asked.relation]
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
