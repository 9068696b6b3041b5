"""The facts that follow from a sense's entry in the dictionary, and so are not stored twice."""

from collections.abc import Iterator

from tacitqa.kg.dictionary import Dictionary
from tacitqa.kg.evidence import STATED, Evidence, Source
from tacitqa.kg.triples import DEFINITION, SYNONYM, Sense
from tacitqa.text.forms import normalize

SAME_SENSE_CONFIDENCE = 0.95
NEAR_SENSE_CONFIDENCE = 0.6


def entry_evidence(
    dictionary: Dictionary, key: str, sense: Sense, relation: str | None
) -> Iterator[tuple[Source, Evidence]]:
    """Evidence on `relation`, or on all relations, for the sense of the term `key`."""

    def said(relation: str, object: str, cue: str, weight: float = 1) -> Evidence:
        return Evidence(sense.id, relation, object, cue, "", weight, sense.gloss or None)

    def linked(sense: Sense, link: str) -> list[Sense]:
        return [s for id in dictionary.linked(sense.id, link) if (s := dictionary.sense(id))]

    if relation in (None, SYNONYM):
        synonyms = [
            (Source.wordnet, sense.lemmas if sense.gloss else (), SAME_SENSE_CONFIDENCE),
            (Source.starter, dictionary.everyday_names(sense.id), SAME_SENSE_CONFIDENCE),
            *((Source.wordnet, s.lemmas, NEAR_SENSE_CONFIDENCE) for s in linked(sense, "near")),
        ]
        for source, names, confidence in synonyms:
            for name in names:
                if normalize(name) != key:
                    yield source, said(SYNONYM, name, STATED, confidence)
    if relation in (None, DEFINITION) and sense.gloss:
        yield Source.wordnet, said(DEFINITION, sense.gloss, STATED)
    if relation in (None, "category") and sense.pos == "n":
        for parent in linked(sense, "hypernym"):
            yield Source.wordnet, said("category", parent.lemma, STATED, 0.6)
    for link, named in (("part", "part"), ("substance", "material")):
        if relation in (None, named):
            for other in linked(sense, link):
                yield Source.wordnet, said(named, other.lemma, STATED, 0.6)
