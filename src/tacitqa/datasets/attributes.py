"""Ask for a typical attribute of the thing that a question's answer names."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from tacitqa.datasets.question import Question, vocabulary
from tacitqa.datasets.rows import Skip, Variant
from tacitqa.datasets.subject import find_subject
from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.kg.triples import ANSWER_CONFIDENCE, VARIES, Triple
from tacitqa.text.forms import american
from tacitqa.text.inflection import lemmas_of
from tacitqa.text.sentences import sentences
from tacitqa.text.words import content_words


class _Ask(NamedTuple):
    """A question, the WordNet fields of which people ask it, and the choices that it offers."""

    template: str
    fields: str
    choices: tuple[str, ...] = ()


# The phrase for the thing is long, so no verb may come after it.
_EITHER = "{Is} {thing} typically {choice}?"
_ASKS = {
    "color": _Ask("What color {is} {thing}?", "animal body food phenomenon plant substance"),
    "taste": _Ask("What is the typical taste of {thing}?", "food plant"),
    "shape": _Ask("What is the typical shape of {thing}?", "food"),
    "material": _Ask("What is the usual material of {thing}?", "artifact"),
    "state": _Ask("What is the usual state of matter of {thing}?", "food substance"),
    "smell": _Ask("What is the typical smell of {thing}?", "food plant substance"),
    "texture": _Ask("What is the typical texture of {thing}?", "food"),
    "sound": _Ask("What sound is made by {thing}?", "animal"),
    "diet": _Ask("What is the usual diet of {thing}?", "animal"),
    "location": _Ask("What is the usual habitat of {thing}?", "animal"),
    "size": _Ask(_EITHER, "animal", ("large", "small")),
    "speed": _Ask(_EITHER, "animal", ("fast", "slow")),
    "weight": _Ask(_EITHER, "animal artifact substance", ("heavy", "light")),
    "hardness": _Ask(_EITHER, "body food substance", ("hard", "soft")),
    "temperature": _Ask(_EITHER, "food object phenomenon", ("hot", "cold")),
}
# A value is the gold answer only if the graph is nearly sure of it.
_LEAST_CONFIDENCE = 0.9
# A thing with values in more groups than this has no one typical value.
_MOST_GROUPS = 2


def attribute_variants(question: Question, random: Random) -> list[Variant]:
    """A variant for each relation that the answer's subject has a typical, unstated value of."""
    subject = find_subject(question)
    be = "are" if subject.is_plural else "is"
    facts = [
        fact
        for fact in question.graph.lookup(subject.term)
        if fact.sense in (subject.sense.id, None) and fact.confidence >= ANSWER_CONFIDENCE
    ]
    variants, skip = [], Skip("the subject has no typical value")
    for name, ask in _ASKS.items():
        relation, values = RELATIONS[name], [fact for fact in facts if fact.relation == name]
        if subject.field not in ask.fields.split():
            continue
        if not (answers := _answers(relation, ask, values)):
            continue
        if _is_stated(question, subject.term, relation, answers):
            skip = Skip("the passage states a value")
            continue
        choice = " or ".join(random.sample(ask.choices, len(ask.choices)))
        blanks = {"is": be, "Is": be.title(), "thing": subject.phrase, "choice": choice}
        variants.append(Variant("attribute", ask.template.format(**blanks), (values[0],), answers))
    if not variants:
        raise skip
    random.shuffle(variants)
    return variants


def _answers(relation: Relation, ask: _Ask, values: list[Triple]) -> tuple[str, ...]:
    """The right answers, best first, or none if the values are not typical enough."""
    if not values or values[0].confidence < _LEAST_CONFIDENCE or values[0].object == VARIES:
        return ()
    groups = [relation.group_of(fact.object) for fact in values]
    known = set(groups) - {None}
    if ask.choices:
        return tuple(choice for choice in ask.choices if known == {relation.group_of(choice)})
    if relation.exclusive and (groups[0] is None or len(known) > _MOST_GROUPS):
        return ()
    return tuple(dict.fromkeys(fact.object for fact in values))


def _is_stated(question: Question, term: str, relation: Relation, answers: tuple[str, ...]) -> bool:
    """Whether an answer is anywhere in the passage, or another value is near the subject."""
    everywhere = {american(word) for word in (*question.passage, *question.lemmas)}
    if any(word.key in everywhere for answer in answers for word in content_words(answer)):
        return True
    context, names = question.example.context, lemmas_of(term.split()[-1])
    said = [set(vocabulary(context[start:end])) for start, end in sentences(context)]
    # The next sentence may speak of the subject as "it".
    nearby = [words for before, words in pairwise([set(), *said]) if names & (before | words)]
    return any(relation.group_of(american(word)) is not None for words in nearby for word in words)
