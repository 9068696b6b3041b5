"""The attributes that WordNet's glosses and examples state."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tacitqa.builders import statements
from tacitqa.builders.tally import tally
from tacitqa.kg.evidence import CONCRETE_FIELDS, Evidence, SenseRow
from tacitqa.kg.naming import RELATION_NAMED, VALUE_WORDS
from tacitqa.kg.ranking import competes
from tacitqa.text.forms import american

_VALUE_FIELDS = ("adj.all", "noun.attribute", "noun.event", "verb.communication", "verb.perception")
_OF_THE_WHOLE = ("head", "named", "phrase")
# A "large genus" is not a large plant.
_TAXON = re.compile(r"^(?:\S+ ){0,3}(?:sub)?(?:genus|family|order|class)\b")


def gloss_evidence(
    senses: Sequence[SenseRow], nouns: Mapping[str, bool]
) -> Iterator[tuple[str, Evidence]]:
    return tally(found for sense in senses for found in _evidence(sense, nouns))


def _evidence(sense: SenseRow, nouns: Mapping[str, bool]) -> Iterator[tuple[str, Evidence]]:
    if sense.field in CONCRETE_FIELDS and not _TAXON.search(sense.gloss):
        for relation, value, cue in statements.defined(sense.gloss):
            yield sense.id, Evidence(relation, value, cue, support=sense.gloss)
            # What is said of many kinds of a thing is likely to hold for the thing.
            if competes(relation) and cue in _OF_THE_WHOLE:
                for parent in re.findall(r"hypernym (\S+?)(?:[ |]|$)", sense.links):
                    yield parent, Evidence(relation, value, "kinds", support=sense.gloss)
    elif sense.field in _VALUE_FIELDS:
        yield from _exemplars(sense, nouns)
    if sense.field in ("adj.all", "noun.attribute"):
        yield from _namesakes(sense, nouns)
    for sentence in (sense.gloss, *sense.examples.split("|")):
        if not VALUE_WORDS.keys().isdisjoint(words := statements.tokens(sentence)):
            for noun, (relation, value, cue) in statements.mentions(words, nouns):
                yield noun, Evidence(relation, value, cue, support=sentence)


def _namesakes(sense: SenseRow, nouns: Mapping[str, bool]) -> Iterator[tuple[str, Evidence]]:
    """A quality named after a thing tells of the thing: "lemon" is also "a strong yellow color"."""
    if things := [name for name in sense.lemmas.split("|") if nouns.get(name)]:
        for relation, value, cue in statements.defined(sense.gloss):
            for thing in things if competes(relation) and cue in _OF_THE_WHOLE else ():
                yield (
                    thing,
                    Evidence(relation, value, "namesake", support=f"{thing}: {sense.gloss}"),
                )


def _exemplars(sense: SenseRow, nouns: Mapping[str, bool]) -> Iterator[tuple[str, Evidence]]:
    """A value's own gloss names things that have it: green is "the color of fresh grass"."""
    names = (american(name) for name in sense.lemmas.split("|"))
    if not (name := next((name for name in names if name in VALUE_WORDS), None)):
        return
    for sentence in (sense.gloss, *sense.examples.split("|")):
        words = statements.tokens(sentence)
        cue = "exemplar" if sentence is sense.gloss else "example"
        for start in range(len(words)):
            found = statements.noun_at(words, start, nouns)
            if found and nouns[noun := found[0]] and noun != name and noun not in RELATION_NAMED:
                for relation, value in VALUE_WORDS[name]:
                    yield noun, Evidence(relation, value, cue, support=f"{name}: {sentence}")
