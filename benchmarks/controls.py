"""Systems to set beside the real one, to show where its gain comes from."""

import random
from dataclasses import replace
from functools import cache

from tacitqa import Answerer, Graph, Reader, Triple
from tacitqa.kg.relations import RELATIONS
from tacitqa.text.words import content_words, words


class ShuffledGraph(Graph):
    """Each attribute's object is that of some other subject, for the same relation."""

    def lookup(self, term: str, relation: str | None = None) -> list[Triple]:
        return [self._shuffled(fact) for fact in super().lookup(term, relation)]

    def facts_of(self, sense_id: str, relation: str | None = None) -> list[Triple]:
        return [self._shuffled(fact) for fact in super().facts_of(sense_id, relation)]

    def _shuffled(self, fact: Triple) -> Triple:
        if fact.relation not in RELATIONS:
            return fact
        chooser = random.Random(f"{fact.subject} {fact.relation} {fact.object}")
        return replace(fact, object=chooser.choice(objects_of(self, fact.relation)))


@cache
def described_subjects(graph: Graph) -> list[str]:
    named = graph.store.rows("SELECT DISTINCT term FROM names ORDER BY term")
    return random.Random(0).sample([term for (term,) in named], 30_000)


@cache
def objects_of(graph: Graph, relation: str) -> list[str]:
    everyday = (
        t for t in described_subjects(graph) if any(n.everyday is not None for n in graph.names(t))
    )
    return [fact.object for term in everyday for fact in Graph.lookup(graph, term, relation)[:1]]


def with_shuffled_graph(reader: Reader, graph: Graph) -> Answerer:
    """Attributes are shuffled, and each word gets the synonyms and definitions of another."""
    answerer = Answerer(reader=reader, graph=ShuffledGraph(graph.path))
    linker = answerer._resolver.tools.linker
    profile, terms = linker._profile, described_subjects(answerer.graph)
    linker._profile = lambda key: profile(random.Random(key).choice(terms))._replace(
        lemmas=profile(key).lemmas
    )
    return answerer


def published_algorithm(reader: Reader, graph: Graph, question: str, context: str) -> str | None:
    """The first object, among the triples of the n-best spans' subjects, whose relation is a word
    of the question. Failing that, the reader's own answer."""
    spans = reader.read(question, context)
    asked = {word.key for word in words(question)}
    for span in spans:
        for word in content_words(context, span.start, span.end):
            for fact in graph.lookup(word.key):
                if fact.relation in asked:
                    return fact.object
    return context[spans[0].start : spans[0].end] if spans and spans[0].score >= 0.5 else None
