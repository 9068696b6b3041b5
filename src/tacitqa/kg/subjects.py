"""Gathering everything that the sources say about one term."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from tacitqa.kg.dictionary import Dictionary
from tacitqa.kg.evidence import (
    CONCRETE_FIELDS,
    DENIED,
    RELATED,
    REMOVED,
    STATED,
    Clue,
    Evidence,
    Source,
)
from tacitqa.kg.naming import named
from tacitqa.kg.triples import DEFINITION, SYNONYM, Sense
from tacitqa.text.forms import base_forms, normalize
from tacitqa.text.words import PREPOSITIONS

SAME_SENSE_CONFIDENCE = 0.95
NEAR_SENSE_CONFIDENCE = 0.6
# The cues of a link between WordNet's senses, of a chain of them, and of a Wikipedia redirect.
LINK = "link"
ANCESTOR = "ancestor"
REDIRECT = "redirect"
_REWORDED = ("purpose", "location")
_LINKED_RELATIONS = {"category": "hypernym", "part": "part", "material": "substance"}


class Subject:
    """A term in its base form, with its senses and the clues about it."""

    def __init__(self, dictionary: Dictionary, key: str) -> None:
        self.key = key
        self._dictionary = dictionary
        names = sorted(dictionary.names(key), key=lambda name: (-name.uses, name.pos != "n"))
        names.sort(key=lambda name: 2 if name.everyday is None else name.everyday)
        self.senses = [sense for name in names if (sense := dictionary.sense(name.sense))]
        self.places = {sense.id: place for place, sense in enumerate(self.senses)}
        nouns = [sense for sense in self.senses if sense.pos == "n"]
        # The sense that a source probably means when it names none.
        self.main = next((s for s in nouns[:3] if self.is_concrete(s)), nouns[0] if nouns else None)
        self.sole_sense = nouns[0].id if len(nouns) == 1 else None

    def relations(self) -> list[str]:
        return sorted({*self.stored, SYNONYM, DEFINITION, *_LINKED_RELATIONS})

    def clues(self, relation: str) -> list[Clue]:
        """All evidence on `relation`, with sense ids where the source told the sense."""
        return self.kept([*self.stored.get(relation, ()), *self._from_entries(relation)])

    def kept(self, clues: Iterable[Clue]) -> list[Clue]:
        """The clues, but for those whose value the user has removed."""
        if not self._removed:
            return list(clues)
        return [c for c in clues if not self.is_removed(c.evidence.relation, c.evidence.object)]

    def is_removed(self, relation: str, value: str) -> bool:
        return bool(self._removed) and (relation, value_key(value)) in self._removed

    @cached_property
    def _removed(self) -> set[tuple[str, str]]:
        said = (e for clues in self.stored.values() for source, e in clues if source == Source.user)
        return {(e.relation, value_key(e.object)) for e in said if e.cue == REMOVED}

    @cached_property
    def is_imported(self) -> bool:
        """Whether some of its facts came from an export."""
        return any(said.credit for clues in self.stored.values() for _, said in clues)

    @cached_property
    def is_one_thing_in_many_senses(self) -> bool:
        """True of fur and cauliflower, whose senses look alike; not of crane, bird and machine."""
        fields = [sense.field for sense in self.senses if sense.field in CONCRETE_FIELDS]
        living = "noun.animal" in fields or "noun.plant" in fields
        return len(fields) > 1 and not (living and "noun.artifact" in fields)

    @cached_property
    def related(self) -> set[str]:
        return {said.object for _, said in self.stored.get(RELATED, ()) if said.cue != DENIED}

    @cached_property
    def stored(self) -> dict[str, list[Clue]]:
        """The clues in the graph file, by relation."""
        clues = defaultdict(list)
        for about, source, evidence in self._read():
            if about in self.places:
                evidence = evidence._replace(sense=about)
            elif evidence.sense and source != Source.user:
                evidence = evidence._replace(sense=self._sense_tagged(evidence.sense))
            if evidence.relation in _REWORDED and source > Source.starter:
                evidence = evidence._replace(object=self._reworded(evidence))
            clues[evidence.relation].append(Clue(source, evidence))
            if source == Source.conceptnet:
                for found in named(evidence):
                    clues[found.relation].append(Clue(source, found))
        return clues

    def _read(self) -> Iterator[tuple[str, Source, Evidence]]:
        """What is said of the term, its senses and its plurals, or of what it redirects to."""
        dictionary, key = self._dictionary, self.key
        plurals = [p for p in dictionary.plurals(key) if _is_mere_plural(dictionary, p, key)]
        is_plural = singular_of(dictionary, key) != key
        for about, source, said in dictionary.store.clues([key, *plurals, *self.places]):
            for evidence in said:
                # What is said of a plural is shown under the singular, unless it was exported
                # from the plural's own entry.
                stays = bool(evidence.credit and dictionary.names(about))
                if (about == key and is_plural and not stays) or (about in plurals and stays):
                    continue
                yield about, source, evidence
                if evidence.cue == REDIRECT:
                    for _, origin, article in dictionary.store.clues([evidence.object]):
                        if origin == Source.wikipedia:
                            yield from ((about, origin, found) for found in article)

    def is_concrete(self, sense: Sense) -> bool:
        return sense.field in CONCRETE_FIELDS or bool(self._dictionary.everyday_names(sense.id))

    def _reworded(self, evidence: Evidence) -> str:
        """One wording for each value: "kitchen" for "in kitchen", "cutting" for "to cut"."""
        first, space, rest = evidence.object.removeprefix("to ").partition(" ")
        if evidence.relation == "location":
            return rest if rest and first in PREPOSITIONS else evidence.object
        return self._dictionary.gerund(first) + space + rest

    def _sense_tagged(self, tag: str) -> str:
        """The sense that a ConceptNet tag such as n/wn/animal or n/wp/bird stands for."""
        pos, _, hint = tag.partition("/")
        scheme, _, topic = hint.partition("/")
        senses = [sense for sense in self.senses if sense.pos == pos.replace("s", "a")]
        if not topic or topic == "en_1":
            return "" if pos == "n" or not senses else senses[0].id
        for sense in senses:
            if sense.field.lower().endswith(f".{topic}"):
                return sense.id
        for sense in senses if scheme != "wn" else ():
            kinds = [kind.lemma for _, kind in self.ancestors(sense)]
            if re.search(rf"\b{re.escape(topic.replace('_', ' '))}\b", f"{sense.gloss} {kinds}"):
                return sense.id
        return f"{self.key.replace(' ', '_')}.{pos}.{hint}"

    def ancestors(self, sense: Sense, levels: int = 6) -> Iterator[tuple[int, Sense]]:
        level = [sense]
        for distance in range(1, levels + 1):
            level = [up for kind in level for up in self._dictionary.neighbors(kind, "hypernym")]
            yield from ((distance, kind) for kind in level)

    def _from_entries(self, relation: str) -> Iterator[Clue]:
        """What follows from the dictionary's entries, and so is not stored twice."""

        def clue(sense: Sense, object: str, cue: str, weight: float = 1) -> Clue:
            evidence = Evidence(relation, object, cue, weight, sense.id, sense.gloss)
            return Clue(Source.wordnet, evidence)

        dictionary = self._dictionary
        if relation == DEFINITION:
            for sense in self.senses:
                if sense.gloss:
                    yield clue(sense, sense.gloss, STATED, SAME_SENSE_CONFIDENCE)
        elif relation == SYNONYM:
            for sense in self.senses:
                for source, name, confidence in self._synonyms(sense):
                    if normalize(name) != self.key:
                        yield clue(sense, name, STATED, confidence)._replace(source=source)
        elif link := _LINKED_RELATIONS.get(relation):
            for sense in self.senses:
                # A plant's "substance" is what it yields, such as timber or oil.
                if sense.pos == "n" and (link, sense.field) != ("substance", "noun.plant"):
                    yield from (
                        clue(sense, s.lemma, LINK) for s in dictionary.neighbors(sense, link)
                    )
        if relation == "category" and self.main:
            for distance, kind in self.ancestors(self.main):
                if distance > 1:
                    yield clue(self.main, kind.lemma, ANCESTOR, 2 / distance)

    def _synonyms(self, sense: Sense) -> Iterator[tuple[Source, str, float]]:
        for name in self._dictionary.everyday_names(sense.id):
            yield Source.starter, name, SAME_SENSE_CONFIDENCE
        for name in sense.lemmas if sense.gloss else ():
            yield Source.wordnet, name, SAME_SENSE_CONFIDENCE
        for sister in self._dictionary.neighbors(sense, "near"):
            yield from ((Source.wordnet, name, NEAR_SENSE_CONFIDENCE) for name in sister.lemmas)


def value_key(value: str) -> str:
    """The same for two ways of writing one value, such as "Seeds" and "seed"."""
    return normalize(value).removesuffix("s")


def singular_of(dictionary: Dictionary, key: str) -> str:
    """The term under which what is said of `key` is shown."""
    known = [base for base in dictionary.lemmas(key, "n") if base != key]
    if not known and not dictionary.names(key):
        known = [base for base in base_forms(key, "n") if dictionary.store.clues([base])]
    mere = (
        b for b in known if key in dictionary.plurals(b) and _is_mere_plural(dictionary, key, b)
    )
    return next(mere, key)


def _is_mere_plural(dictionary: Dictionary, plural: str, singular: str) -> bool:
    """Whether `plural` means no more than several of `singular`: true of shoes, not of glasses."""
    nouns = [name for name in dictionary.names(plural) if name.pos == "n"]
    if not nouns:
        return True
    own = {name.sense for name in dictionary.names(singular) if name.pos == "n"}
    if len(singular) < 3 or not own:
        return False
    first = dictionary.sense(nouns[0].sense)
    concrete = first is not None and (first.field in CONCRETE_FIELDS or not first.field)
    return nouns[0].sense in own or not concrete
