"""The facts that bear on a question and a text, found without a reader."""

from collections.abc import Iterator
from dataclasses import replace

from tacitqa.kg.triples import Triple
from tacitqa.qa.passages import Passage
from tacitqa.qa.questions.intents import AttributeQuestion
from tacitqa.qa.resolving.resolver import Resolver
from tacitqa.qa.resolving.spans import links_near
from tacitqa.qa.resolving.subjects import subjects
from tacitqa.qa.resolving.values import value_of
from tacitqa.text.words import content_words

_SUBJECTS = 5


def bearing_facts(resolver: Resolver, question: str, passage: Passage) -> Iterator[Triple]:
    """The asked attribute of each likely subject, and the links between the two wordings."""
    tools, scene = replace(resolver.tools, reader=None), resolver.scene(passage)
    intent = resolver.intent(question)
    if isinstance(intent, AttributeQuestion):
        for subject in subjects(tools, intent.subject, scene, intent.relation)[:_SUBJECTS]:
            value = value_of(tools, scene, subject, intent.relation)
            yield from (fact for fact in value.facts[:1] if fact.relation == intent.relation.name)
        return
    for outcome in resolver.resolve(tools, question, intent, scene, [], 1):
        yield from outcome.facts
    if intent is None:
        links = links_near(tools, content_words(question), scene, range(len(scene.words)))
        yield from (link.fact for link in links if link.fact)
