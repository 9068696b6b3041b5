"""What follows from a thing's values: glass shatters, and no mammal has feathers."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tacitqa.formats.entries import read_entries
from tacitqa.text.stems import stem
from tacitqa.text.words import word_set, words

_FILLERS = word_set(
    "a an the on in into inside you your me my someone it easily well water hand hands finger skin"
)


class Condition(NamedTuple):
    """A thing with one of `values` for `relation` makes the claim hold, or rules it out."""

    relation: str
    values: tuple[str, ...]
    holds: bool


def conditions(claim: str) -> tuple[Condition, ...]:
    """The conditions that settle `claim`, in the order to try them."""
    return _table().get(_key(claim), ())


def _key(claim: str) -> tuple[str, ...]:
    """ "Cut you easily" is "cut", but "you cut" is something else."""
    keys = [word.key for word in words(claim)]
    return tuple(stem(key) for n, key in enumerate(keys) if n == 0 or key not in _FILLERS)


@cache
def _table() -> dict[tuple[str, ...], tuple[Condition, ...]]:
    table: dict[tuple[str, ...], tuple[Condition, ...]] = {}
    listed = Path(__file__).parents[1] / "data" / "implications.txt"
    for claims, true, false in read_entries(listed):
        found = tuple(
            Condition(relation, tuple(values.split(", ")), holds)
            for side, holds in ((true, True), (false, False))
            for relation, values in (each.split(": ") for each in side.split("; "))
        )
        table |= dict.fromkeys(map(_key, claims.split(", ")), found)
    return table
