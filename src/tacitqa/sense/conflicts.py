"""Claims that the graph's facts rule out, each with the reason in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from tacitqa.kg.graph import Graph
from tacitqa.kg.magnitudes import amount
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import Triple
from tacitqa.sense.mentions import Mention, mentions
from tacitqa.text.forms import american
from tacitqa.text.inflection import article, readings
from tacitqa.text.words import DETERMINERS, FUNCTION_WORDS, NEGATIONS, words

_PLACING = {"put", "place", "fit", "keep", "store", "pack", "hide", "park", "stuff", "carry"}
_LIFTING = {"lift", "carry", "throw", "toss", "swallow"}
_PEOPLE = {"i", "you", "he", "she", "we", "they", "people", "man", "woman", "boy", "girl", "child"}
_LINKING = {"is", "are", "was", "were", "tastes", "taste", "tasted"}
_DEGREES = {"very", "much", "far", "always", "usually", "really", "so"}
_LESS_AND_MORE = {
    "length": ("smaller", "bigger"),
    "mass": ("lighter", "heavier"),
    "pace": ("slower", "faster"),
}
# Typical figures are rough, so only a wide gap counts.
_CLEAR_RATIO = 2
_UNLIFTABLE_KILOGRAMS = 400
# Things cool down, melt and come in other materials; these relations seldom change.
_STEADY_RELATIONS = ("color", "taste", "shape", "hardness", "speed")


@dataclass(frozen=True, slots=True)
class Conflict:
    reason: str
    facts: tuple[Triple, ...]


def conflicts(graph: Graph | None, statement: str) -> list[Conflict]:
    """What in a plain, positive statement goes against typical sizes, weights and values."""
    if graph is None:
        return []
    claim = _Claim(graph, statement)
    if NEGATIONS.intersection(claim.keys):
        return []
    return [*claim.misfits(), *claim.burdens(), *claim.comparisons(), *claim.wrong_values()]


class _Claim:
    def __init__(self, graph: Graph, statement: str) -> None:
        found = words(statement)
        self.keys = [word.key for word in found]
        self._things = [thing for thing in mentions(graph, found) if self._is_plain(thing)]

    def misfits(self) -> Iterator[Conflict]:
        """Put an elephant into the fridge."""
        for thing, holder, between in self._neighbours():
            if between in (["in"], ["into"], ["inside"]) and self._verb_of(thing) & _PLACING:
                # A long, light thing such as a rope can be folded.
                longer, heavier = _exceeds(thing, holder, "length"), _exceeds(thing, holder, "mass")
                if longer and heavier:
                    yield self._compared(thing, "bigger", holder, longer)

    def burdens(self) -> Iterator[Conflict]:
        """She lifted a truck."""
        for thing in self._things:
            mass = _measure(thing, "mass")
            before = self._bare(0, thing.first)
            by_person = any(key in _PEOPLE for key in before[-3:-1])
            is_heavy = mass and mass[0] >= _UNLIFTABLE_KILOGRAMS
            if mass and is_heavy and by_person and self._verb_of(thing) & _LIFTING:
                yield Conflict(f"{self._is(thing)} too heavy for a person to lift.", (mass[1],))

    def comparisons(self) -> Iterator[Conflict]:
        """A mouse is bigger than a horse."""
        for thing, other, between in self._neighbours():
            if len(between) != 3 or between[2] != "than":
                continue
            for relation in RELATIONS.values():
                groups = {relation.group_of(lemma) for lemma, _, _ in readings(between[1])}
                if not relation.measure or not groups - {None}:
                    continue
                says_less = 0 in groups
                more, less = (thing, other) if says_less else (other, thing)
                if facts := _exceeds(more, less, relation.measure):
                    truth = _LESS_AND_MORE[relation.measure][says_less]
                    yield self._compared(thing, truth, other, facts)

    def wrong_values(self) -> Iterator[Conflict]:
        """Snow is black."""
        for thing in self._things:
            rest = self._bare(thing.end, len(self.keys))
            if self._bare(0, thing.first) or len(rest) != 2 or rest[0] not in _LINKING:
                continue
            stated = american(rest[1])
            # "Hot" may be a taste or a temperature.
            meant = [r for r in RELATIONS.values() if r.group_of(stated) is not None]
            if len(meant) == 1 and meant[0].name in _STEADY_RELATIONS:
                typical = thing.about(meant[0].name)
                if typical and all(meant[0].excludes(stated, fact.object) for fact in typical):
                    reason = f"{self._is(thing)} {typical[0].object}, not {rest[1]}."
                    yield Conflict(reason, (typical[0],))

    def _is_plain(self, thing: Mention) -> bool:
        """Not a toy elephant, an elephant sticker or a picture of an elephant."""
        before = self.keys[thing.first - 1] if thing.first else "the"
        after = self.keys[thing.end] if thing.end < len(self.keys) else "the"
        opens = before in FUNCTION_WORDS or bool(_verbs(before) & (_PLACING | _LIFTING))
        closes = after in FUNCTION_WORDS - {"'s", "of"} or after in _LINKING
        closes = closes or "than" in self.keys[thing.end : thing.end + 4]
        return opens and closes and self._bare(0, thing.first)[-1:] != ["of"]

    def _neighbours(self) -> Iterator[tuple[Mention, Mention, list[str]]]:
        for thing, other in zip(self._things, self._things[1:], strict=False):
            yield thing, other, self._bare(thing.end, other.first)

    def _bare(self, first: int, end: int) -> list[str]:
        return [key for key in self.keys[first:end] if key not in DETERMINERS | _DEGREES]

    def _verb_of(self, thing: Mention) -> set[str]:
        before = self._bare(0, thing.first)
        return _verbs(before[-1]) if before else set()

    def _compared(
        self, thing: Mention, how: str, other: Mention, facts: tuple[Triple, ...]
    ) -> Conflict:
        return Conflict(f"{self._is(thing)} much {how} than {self._named(other)}.", facts)

    def _is(self, thing: Mention) -> str:
        return f"{self._named(thing).capitalize()} {'are' if _is_plural(thing) else 'is'}"

    def _named(self, thing: Mention) -> str:
        """Snow, lemons, a fridge or the sky. What has a typical mass can be counted."""
        before = self.keys[thing.first - 1] if thing.first else ""
        if _is_plural(thing) or not before:
            return thing.text
        if thing.about("mass") or before in ("a", "an"):
            return f"{article(thing.text)} {thing.text}"
        return f"the {thing.text}" if before == "the" else thing.text


def _verbs(word: str) -> set[str]:
    return {lemma for lemma, pos, _ in readings(word) if pos == "v"}


def _is_plural(thing: Mention) -> bool:
    tags = {tag for _, _, tag in readings(thing.text.split()[-1])}
    return "NNS" in tags and "NN" not in tags


def _measure(thing: Mention, relation: str) -> tuple[float, Triple] | None:
    figures = ((amount(fact.object), fact) for fact in thing.about(relation))
    return next(((value, fact) for value, fact in figures if value), None)


def _exceeds(thing: Mention, other: Mention, relation: str) -> tuple[Triple, ...]:
    """The two facts by which `thing` clearly measures more than `other`, if it does."""
    more, less = _measure(thing, relation), _measure(other, relation)
    return (more[1], less[1]) if more and less and more[0] >= _CLEAR_RATIO * less[0] else ()
