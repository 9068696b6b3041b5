"""The facts that bear on a result, for people to check."""

from collections.abc import Iterable

from tacitqa.kg.graph import Graph
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import Triple
from tacitqa.sense.conflicts import conflicts
from tacitqa.sense.mentions import Mention, lemmas, mentions
from tacitqa.text.words import words

_MOST_FACTS = 5
_FIRM_CONFIDENCE = 0.8
# What a thing is for, or else what it is, says most about how it can be used.
_TELLING_RELATIONS = ("purpose", "category")


def bearing_facts(
    graph: Graph | None, *texts: str, leading: Iterable[Triple] = ()
) -> tuple[Triple, ...]:
    """After `leading`: facts against the texts, then those that the texts touch, then basics."""
    if graph is None:
        return ()
    against = [fact for text in texts for found in conflicts(graph, text) for fact in found.facts]
    things = [thing for text in texts for thing in mentions(graph, words(text))]
    said = lemmas(" ".join(texts))
    touched = [fact for thing in things for fact in _touched(thing, said - lemmas(thing.text))]
    basics = [fact for thing in things for fact in _basics(thing)]
    return tuple(dict.fromkeys([*leading, *against, *touched, *basics]))[:_MOST_FACTS]


def _touched(thing: Mention, said: frozenset[str]) -> list[Triple]:
    """Facts whose value the texts name, then typical values where they name another."""
    named = [fact for fact in thing.facts if (value := lemmas(fact.object)) and value <= said]
    rivals = [
        fact
        for relation in RELATIONS.values()
        if said.intersection(relation.names + relation.verbs)
        or (relation.exclusive and any(relation.group_of(lemma) is not None for lemma in said))
        for fact in thing.about(relation.name)[:1]
    ]
    return list(dict.fromkeys(named + _firm(rivals)))[:2]


def _basics(thing: Mention) -> list[Triple]:
    return _firm(fact for relation in _TELLING_RELATIONS for fact in thing.about(relation))[:1]


def _firm(facts: Iterable[Triple]) -> list[Triple]:
    """A fact that the text doesn't name is worth showing only if it is beyond doubt."""
    return [fact for fact in facts if fact.confidence >= _FIRM_CONFIDENCE]
