"""Keeping a crowd's insults and stereotypes, and its broken sentences, out of answers."""

from functools import cached_property

from tacitqa.kg.dictionary import Dictionary
from tacitqa.kg.evidence import CONCRETE_FIELDS, Source
from tacitqa.kg.subjects import Subject
from tacitqa.kg.triples import Triple
from tacitqa.text.forms import base_forms, normalize
from tacitqa.text.words import FUNCTION_WORDS

# WordNet marks the senses that are used in these ways.
_OFFENSIVE_USAGES = ("obscenity.n.02", "ethnic_slur.n.01", "disparagement.n.01")
_PEOPLE_FIELDS = ("noun.person", "noun.group")
_PEOPLE_WORDS = ("person", "people", "human")


class Suitability:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary

    def __call__(self, subject: Subject, fact: Triple) -> bool:
        """Whether a fact that nobody vouched for may be an answer."""
        if Source.conceptnet.name not in fact.sources and Source.atomic.name not in fact.sources:
            return True
        words = normalize(f"{fact.subject} {fact.object}").split()
        if any(not self._offensive.isdisjoint([word, *base_forms(word)]) for word in words):
            return False
        crowd_alone = fact.sources == (Source.conceptnet.name,)
        return not (crowd_alone and (self._is_people(subject) or self._is_fragment(subject, fact)))

    def _is_people(self, subject: Subject) -> bool:
        """What only the crowd says of a kind of people is as often prejudice as fact."""
        last = subject.key.rpartition(" ")[2]
        sense = subject.main or next(iter(self._dictionary.senses(last, "n")), None)
        return last in _PEOPLE_WORDS or (sense is not None and sense.field in _PEOPLE_FIELDS)

    def _is_fragment(self, subject: Subject, fact: Triple) -> bool:
        """Whether a sentence was cut in the wrong place: "one of horse", "doctor work"."""
        if fact.object.startswith("be "):
            return True
        *others, last = subject.key.split(" ")
        if subject.senses or not others:
            return False
        fields = {sense.field for sense in self._dictionary.senses(last)[:2]}
        names_no_thing = bool(fields) and fields.isdisjoint(CONCRETE_FIELDS)
        return names_no_thing or not FUNCTION_WORDS.isdisjoint([*others, last])

    @cached_property
    def _offensive(self) -> frozenset[str]:
        """Words that are often offensive and have no common harmless sense."""
        dictionary = self._dictionary
        marked = {id for usage in _OFFENSIVE_USAGES for id in dictionary.linked(usage, "usage")}
        senses = (sense for id in marked if (sense := dictionary.sense(id)))
        found = set()
        for key in {normalize(lemma) for sense in senses for lemma in sense.lemmas}:
            names = dictionary.names(key)
            everyday_uses = sum(name.uses for name in names if name.sense not in marked)
            if everyday_uses < 3 and 4 * sum(name.sense in marked for name in names) >= len(names):
                found.add(key)
        return frozenset(found)
