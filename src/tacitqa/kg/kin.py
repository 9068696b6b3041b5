"""Clues that a term takes from its relatives: an espresso is likely to taste as coffee does."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from tacitqa.kg.dictionary import CACHE_SIZE, Dictionary
from tacitqa.kg.evidence import DENIED, STATED, Clue, Evidence
from tacitqa.kg.ranking import KIN, competes, rank
from tacitqa.kg.subjects import Subject
from tacitqa.kg.triples import VARIES
from tacitqa.text.forms import normalize

_LEAST_PASSED_ON = 0.2
_LEVELS = 3


class Kin:
    def __init__(self, dictionary: Dictionary, subject_of: Callable[[str], Subject]) -> None:
        self._dictionary = dictionary
        self._subject_of = subject_of
        self._relatives = lru_cache(1)(lambda subject: list(self._find_relatives(subject)))
        self._best = lru_cache(CACHE_SIZE)(self._find_best)

    def clues(self, subject: Subject, relation: str) -> Iterator[Clue]:
        if not competes(relation) and relation != "location":
            return
        for cue, key, sense, closeness in self._relatives(subject):
            if best := self._best(key, sense, relation):
                source, said = best
                if said.cue == STATED:
                    return  # whoever answers inherits stated facts, and shows the step
                support = f"As for {key}" + (f": {said.support}" if said.support else "")
                own = subject.main.id if subject.main else ""
                weight = said.weight * closeness
                yield Clue(source, Evidence(relation, said.object, KIN + cue, weight, own, support))

    def _find_relatives(self, subject: Subject) -> Iterator[tuple[str, str, str | None, float]]:
        """How each is related, its key and sense, and how close it is."""
        if main := subject.main:
            if not subject.is_concrete(main):
                return
            names = (key for key in map(normalize, main.lemmas[:3]) if key != subject.key)
            yield from (("synonym", key, main.id, 1) for key in names)
            for distance, kind in subject.ancestors(main, _LEVELS):
                if kind.field != "noun.Tops":
                    yield "parent", normalize(kind.lemma), kind.id, 1 / distance
        *modifiers, head = subject.key.split(" ")
        if len(modifiers) == 1 and (main or self._dictionary.names(head)):
            yield "head", head, None, 1
            yield "modifier", modifiers[0], None, 1

    def _find_best(self, key: str, sense: str | None, relation: str) -> Clue | None:
        """A relative's likeliest value, weighted by its chance."""
        relative = self._subject_of(key)
        usual = sense is None or (relative.main is not None and relative.main.id == sense)
        clues = [
            clue
            for clue in relative.clues(relation)
            if clue.evidence.sense == sense or (usual and not clue.evidence.sense)
        ]
        if stated := next((clue for clue in clues if clue.evidence.cue == STATED), None):
            return stated
        ranked = rank(relative, relation, clues)
        best = max(ranked, key=lambda candidate: candidate.share, default=None)
        if not best or best.share < _LEAST_PASSED_ON or best.value == VARIES:
            return None
        source, said = next(clue for clue in best.clues if clue.evidence.cue != DENIED)
        return Clue(source, said._replace(object=best.value, weight=best.share))
