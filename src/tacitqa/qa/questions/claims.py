"""Yes-no and either-or questions: a subject, and one claim or several about it."""

import re
from collections.abc import Sequence

from tacitqa.kg.graph import Graph
from tacitqa.kg.implications import conditions
from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.questions.intents import ClaimQuestion
from tacitqa.qa.questions.phrases import HEDGES, phrase
from tacitqa.text.forms import american
from tacitqa.text.words import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    PREPOSITIONS,
    PRONOUNS,
    Word,
    word_set,
    words,
)

# A tail that sets the scene, and is no part of the claim.
_CIRCUMSTANCE = re.compile(r",? (?:when|if|while)\b.*", re.IGNORECASE)
# "What shape is it, round or square?" is "Is it round or square?"
_OFFERING = re.compile(
    r"^(?:what|how|which) (?:\w+ ){0,3}?(?=(?:is|are|was|were|does|do|did|would) .*[,:?] .* or )",
    re.I,
)
# What anyone may do with a thing: "Can you see through the lid?", "Is the lid easy to lift?"
_HANDLING = re.compile(
    r"(?:(?:can|could) (?:you|one|i|a person|someone)|(?:is|was|would) it(?: be)? "
    r"(?:safe|easy|possible) to) (?P<verb>\w+(?: up| through)?)(?: with| on| in)? "
    r"(?P<thing>(?:the|this|these|an?|his|her|it)\b.*?)\W*$",
    re.I,
)
_EASY_TO = re.compile(
    r"(?:is|are|was|were|would) (?P<thing>\w.*?)(?: be)? (?:safe|easy|good|something) to "
    r"(?P<verb>\w+(?: up| through)?)(?: with| on| in)?\W*$",
    re.I,
)
_VERBS = {verb: relation for relation in RELATIONS.values() for verb in relation.verbs}
_LINKING = word_set("be feel look seem get stay move travel go served")
_CLASS_WORDS = word_set("kind type sort piece form")
_FILLERS = HEDGES | _CLASS_WORDS | word_set("very quite really rather pretty more a an the")
_BEFORE_A_CLAIM = _FILLERS | PREPOSITIONS | {"made"}
_TAIL_OPENERS = word_set("at in on during after before inside outside")


def claim_question(question: str, graph: Graph) -> ClaimQuestion | None:
    question = _without_tail(_CIRCUMSTANCE.sub("", _OFFERING.sub("", question)))
    asked = words(question)
    keys = [word.key for word in asked]
    if len(keys) < 3 or keys[0] not in AUXILIARIES or keys[1] == "there":
        return None
    if not NEGATIONS.isdisjoint(keys):
        return None
    if handling := _HANDLING.match(question) or _EASY_TO.match(question):
        thing = phrase(handling["thing"], words(handling["thing"]), graph)
        return ClaimQuestion(thing, (f"you {handling['verb'].lower()}",), is_action=True)
    verb = None if keys[0] in BE else _main_verb(keys, graph)
    if verb and (keys[verb] not in _VERBS.keys() | _LINKING or conditions(" ".join(keys[verb:]))):
        # "Can it lay eggs?", "Would it float or sink?": each claim is an action.
        actions = " ".join(keys[verb:]).split(" or ")
        return ClaimQuestion(phrase(question, asked[1:verb], graph), tuple(actions), is_action=True)
    start, claims = _claims(question, asked, graph, verb)
    end, relation = _predicate(keys, start)
    # In "Is the dish that Wren made cold?", the verb belongs to the subject.
    is_its_value = relation and any(relation.group_of(claim) is not None for claim in claims)
    if relation and keys[0] in BE and end + 1 == start and not is_its_value:
        end, relation = start, None
    if relation is None and keys[start - 1] == "for" and not any(map(_is_listed, claims)):
        end, relation = start - 1, RELATIONS["purpose"]
    if (
        end < 2
        or not claims
        or not FUNCTION_WORDS.isdisjoint(claims)
        or ("out" in keys[end:start] and relation is not RELATIONS["material"])
    ):
        return None
    return ClaimQuestion(phrase(question, asked[1:end], graph), claims, relation)


def _without_tail(question: str) -> str:
    """ "Was the sand hot | at noon?" With "would", the tail may change the case, so it stays."""
    asked = words(question)
    if len(asked) < 5 or asked[0].key == "would" or _is_listed(asked[-1].key):
        return question
    for before, value, after in zip(asked[1:], asked[2:], asked[3:], strict=False):
        has_choice_left = " or " in question[after.start :]
        is_claim = _is_listed(value.key) and before.key not in DETERMINERS | PREPOSITIONS
        if is_claim and after.key in _TAIL_OPENERS and not has_choice_left:
            return question[: value.end]
    return question


def _is_listed(key: str) -> bool:
    return any(relation.group_of(american(key)) is not None for relation in RELATIONS.values())


def _main_verb(keys: list[str], graph: Graph) -> int | None:
    """The bare verb that follows the subject."""
    places = [
        place
        for place, key in enumerate(keys[2:], 2)
        if keys[place - 1] not in DETERMINERS | PREPOSITIONS
        and (keys[place - 1] not in PRONOUNS or place == 2)
        and key in graph.lemmas(key, "v")
    ]
    known = [place for place in places if keys[place] in _VERBS.keys() | _LINKING]
    verbs = [place for place in places if graph.senses(keys[place])[0].pos == "v"]
    verb = next(iter(known or verbs or places[-1:]), None)
    # Of "bleat or bark", only the second may be known as a verb.
    return verb - 2 if verb and verb > 3 and keys[verb - 1] == "or" else verb


def _claims(
    question: str, asked: Sequence[Word], graph: Graph, verb: int | None
) -> tuple[int, tuple[str, ...]]:
    """The claims at the end of the question, and where the first begins."""
    keys = [word.key for word in asked]
    claims: list[str] = []
    end = len(keys)
    while end > 2 and end - 1 != verb:
        start = end - 1 - _is_two_words(keys, end, graph)
        claims.insert(0, " ".join(keys[start:end]))
        lead = start
        while lead > 2 and keys[lead - 1] in _BEFORE_A_CLAIM:
            lead -= 1
        follows_comma = len(claims) > 1 and "," in question[asked[lead - 1].end : asked[lead].start]
        if keys[lead - 1] == "or":
            end = lead - 1
        elif follows_comma and _is_listed(keys[lead - 1]):
            end = lead
        else:
            return start, tuple(claims)
    return end, ()


def _is_two_words(keys: list[str], end: int, graph: Graph) -> bool:
    """Whether the claim is "string instrument" or "long necks", and not just its last word."""
    if end < 5 or keys[end - 2] in FUNCTION_WORDS | _FILLERS | _LINKING | _VERBS.keys():
        return False
    return keys[end - 3] in {"a", "an", "or", *_VERBS} or (
        keys[end - 3] not in DETERMINERS and bool(graph.senses(" ".join(keys[end - 2 : end])))
    )


def _predicate(keys: list[str], claim: int) -> tuple[int, Relation | None]:
    """Where the subject ends, and the relation that the words before the claim point to."""
    end = claim
    while end > 2 and keys[end - 1] in _FILLERS | PREPOSITIONS:
        end -= 1
    if end > 2 and keys[end - 1] in _VERBS.keys() | _LINKING:
        end, relation = end - 1, _VERBS.get(keys[end - 1])
    else:
        end, relation = claim, None
        while end > 2 and (keys[end - 1] in _FILLERS or keys[end - 2] in _CLASS_WORDS):
            end -= 1
    while end > 2 and keys[end - 1] in HEDGES | {"be", "to"}:
        end -= 1
    return end, relation
