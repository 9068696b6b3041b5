"""Counting statements that a text makes more than once."""

from collections.abc import Iterable, Iterator

from tacitqa.kg.evidence import Evidence
from tacitqa.kg.writer import LINES_IN_MEMORY

_LONGEST_SUPPORT = 300


def tally(found: Iterable[tuple[str, Evidence]]) -> Iterator[tuple[str, Evidence]]:
    """Each statement once, weighted by its count and supported by its shortest sentence.

    Counts start again when memory is full; look-up adds the parts together.
    """
    counts: dict[tuple[str, ...], tuple[float, str]] = {}
    for about, said in found:
        key = (about, said.relation, said.object, said.cue, said.sense)
        weight, support = counts.get(key, (0, said.support))
        counts[key] = weight + said.weight, min(support, said.support, key=len)
        if len(counts) >= LINES_IN_MEMORY:
            yield from _totals(counts)
            counts.clear()
    yield from _totals(counts)


def _totals(counts: dict[tuple[str, ...], tuple[float, str]]) -> Iterator[tuple[str, Evidence]]:
    for (about, relation, value, cue, sense), (weight, support) in counts.items():
        if len(support) > _LONGEST_SUPPORT:
            support = support[:_LONGEST_SUPPORT].rpartition(" ")[0] + " ..."
        yield about, Evidence(relation, value, cue, round(weight, 2), sense, support)
