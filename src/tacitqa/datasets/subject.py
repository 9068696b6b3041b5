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
# What to call a thing of each WordNet field when the question gives it no noun.
_CLASSES = {
    "noun.animal": "animal",
    "noun.artifact": "thing",
    "noun.food": "food",
    "noun.plant": "plant",
    "noun.substance": "substance",
}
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
    phrase: str
    is_plural: bool


def find_subject(question: Question) -> Subject:
    graph = question.graph
    start, end = _answer_bounds(question)
    context = question.example.context
    term = context[start:end].lower()
    if lemmas_of(term) & question.lemmas:
        raise Skip("the question names its answer")
    noun, rest = reference_to_answer(question)
    head = noun.split(" of ")[0].rpartition(" ")[2]
    first, last = sentence_around(context, start, end)
    sentence, start, end = context[first:last], start - first, end - first
    ranked = question.chooser.rank(sentence, start, end, "n")
    # The question's own noun ("What metal...") settles the sense, whatever stands beside it.
    is_a = Taxonomy(graph).sense_is_a
    of_class = [s for s, _ in ranked if graph.everyday_names(s.id) and is_a(s.id, head)]
    if of_class:
        sense = of_class[0]
    elif noun and not lemmas_of(head) & _ROLES:
        raise Skip("the question's noun is not a class of the subject")
    elif not noun and _is_modified(sentence, start, end):
        raise Skip("the subject is part of a longer name or phrase")
    else:
        sense = ranked[0][0]
        fit = sum(fit for other, fit in ranked if other == sense or _is_same_thing(sense, other))
        if fit < _LEAST_FIT or sense.field not in _CLASSES or not graph.everyday_names(sense.id):
            raise Skip("the subject has another sense here")
    if not noun:
        noun = head = _class_name(graph, sense) + "s" * bool(_PLURAL_VERB.match(rest))
    return Subject(term, sense, f"the {noun} {rest}".strip(), tags(head) & {"NN", "NNS"} == {"NNS"})


def _answer_bounds(question: Question) -> tuple[int, int]:
    example, graph = question.example, question.graph
    named = _BARE_NOUN.fullmatch(example.answers[0]) if example.answers else None
    if not named or not any(graph.everyday_names(s.id) for s in graph.senses(named[1], "n")):
        raise Skip("the answer is not a commonsense subject")
    offset = example.starts[0] if example.starts[0] >= 0 else example.context.find(named[0])
    if offset < 0:
        raise Skip("the answer is not in the passage")
    return offset + named.start(1), offset + named.end(1)


def _is_modified(sentence: str, start: int, end: int) -> bool:
    """Dried figs, fig trees and Fig Island have other attributes than figs."""
    if start and sentence[start].isupper():
        return True
    before = re.search(r"(?:([\w-]+) |-)$", sentence[:start])
    after = re.match(r" (\w+)|-", sentence[end:])
    previous, following = (found and (found[1] or "-").lower() for found in (before, after))
    if previous and previous not in FUNCTION_WORDS and "v" not in parts_of_speech(previous):
        return True
    return bool(following) and following not in FUNCTION_WORDS and "VBD" not in tags(following)


def _class_name(graph: Graph, sense: Sense) -> str:
    is_liquid = any(fact.object == "liquid" for fact in graph.facts_of(sense.id, "state"))
    return "substance" if is_liquid and sense.field == "noun.food" else _CLASSES[sense.field]


def _is_same_thing(sense: Sense, other: Sense) -> bool:
    return {sense.field, other.field} in _TWIN_FIELDS
