"""The everyday thing that a question's answer names, and a phrase that points to it."""

import re
from typing import NamedTuple

from tacitqa.datasets.question import Question
from tacitqa.datasets.referring import reference_to_answer
from tacitqa.datasets.rows import Skip
from tacitqa.kg.graph import Graph
from tacitqa.kg.triples import Sense
from tacitqa.lexicon.taxonomy import Taxonomy
from tacitqa.text.inflection import lemmas_of, parts_of_speech, tags
from tacitqa.text.sentences import sentence_around
from tacitqa.text.words import FUNCTION_WORDS

_BARE_NOUN = re.compile(r"(?:(?:[Aa]n?|[Tt]he) )?([A-Za-z][a-z]+(?: [a-z]+)?)\.?")
# The WordNet fields whose name can stand for a thing to which the question gives no noun.
# Artifacts are left out: without a noun they are too often metaphors ("a bridge between cultures").
_CLASSES = ("animal", "food", "plant", "substance")
# Nouns for a part that a thing plays. They show that the answer is a thing, but not which.
_ROLES = {
    *("commodity", "crop", "export", "fuel", "good", "import", "ingredient", "item"),
    *("material", "mineral", "prey", "product", "resource", "staple", "substance"),
}
_PLURAL_VERB = re.compile(r"that (?:are|were|have) ")
# WordNet splits one thing between these: the lemon as fruit and tree, snow lying and falling.
_TWIN_FIELDS = ({"noun.food", "noun.plant"}, {"noun.substance", "noun.phenomenon"})
_LEAST_FIT = 0.7


class Subject(NamedTuple):
    """`phrase` picks the thing out without naming it: "the metal that the coins were made of"."""

    term: str
    sense: Sense
    field: str
    phrase: str
    is_plural: bool


def find_subject(question: Question) -> Subject:
    graph, context = question.graph, question.example.context
    start, end = _answer_bounds(question)
    term = context[start:end].lower()
    noun, rest = reference_to_answer(question)
    head = noun.split(" of ")[0].rpartition(" ")[2]
    if lemmas_of(term) & question.lemmas or (head and term.endswith(head)):
        raise Skip("the question names its answer")
    first, last = sentence_around(context, start, end)
    sentence, start, end = context[first:last], start - first, end - first
    ranked = question.chooser.rank(sentence, start, end, "n")
    is_a = Taxonomy(graph).sense_is_a
    # The question's own noun ("What metal...") settles the sense, whatever stands beside it.
    if of_class := [s for s, _ in ranked if graph.everyday_names(s.id) and is_a(s.id, head)]:
        sense = of_class[0]
    elif noun and not lemmas_of(head) & _ROLES:
        raise Skip("the question's noun is not a class of the subject")
    elif not noun and _is_modified(question, sentence, start, end):
        raise Skip("the subject is part of a longer name or phrase")
    else:
        sense = ranked[0][0]
        fit = sum(fit for other, fit in ranked if other == sense or _is_same_thing(sense, other))
        if fit < _LEAST_FIT or not graph.everyday_names(sense.id):
            raise Skip("the subject has another sense here")
    field = sense.field.removeprefix("noun.")
    if field in ("animal", "plant") and not is_a(sense.id, field):
        field = "body" if field == "animal" else "food"  # WordNet files eggs and figs there too
    if not noun:
        if field not in _CLASSES:
            raise Skip("the question doesn't single out a thing")
        noun = head = _class_name(graph, sense, field) + "s" * bool(_PLURAL_VERB.match(rest))
    is_plural = tags(head) & {"NN", "NNS"} == {"NNS"}
    return Subject(term, sense, field, f"the {noun} {rest}".strip(), is_plural)


def _answer_bounds(question: Question) -> tuple[int, int]:
    """Where in the passage an answer is an everyday noun, alone or after one plain adjective."""
    example, graph = question.example, question.graph
    for answer, offset in zip(example.answers, example.starts, strict=True):
        offset = offset if offset >= 0 else example.context.find(answer)
        if offset < 0 or not (named := _BARE_NOUN.fullmatch(answer)):
            continue
        first, _, second = named[1].partition(" ")
        for term in (named[1], second)[: 2 if second and tags(first) == {"JJ"} else 1]:
            if any(graph.everyday_names(sense.id) for sense in graph.senses(term, "n")):
                return offset + named.end(1) - len(term), offset + named.end(1)
    raise Skip("the answer is not a commonsense subject")


def _is_modified(question: Question, sentence: str, start: int, end: int) -> bool:
    """Dried figs, fig trees and Fig Island have other attributes than figs."""
    if start and sentence[start].isupper():
        return True
    before = re.search(r"(?:([\w-]+) |-)$", sentence[:start])
    after = re.match(r" (\w+)|-", sentence[end:])
    previous, following = ((found[1] or "-").lower() if found else "" for found in (before, after))
    if previous and previous not in FUNCTION_WORDS and "v" not in parts_of_speech(previous):
        return True
    is_verb = "VBD" in tags(following) or (
        "VBZ" in tags(following) and following in question.lemmas
    )
    return bool(following) and following not in FUNCTION_WORDS and not is_verb


def _class_name(graph: Graph, sense: Sense, field: str) -> str:
    is_liquid = any(fact.object == "liquid" for fact in graph.facts_of(sense.id, "state"))
    return "substance" if is_liquid else field


def _is_same_thing(sense: Sense, other: Sense) -> bool:
    return {sense.field, other.field} in _TWIN_FIELDS
