"""Words that can stand in for a word in its context."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tacitqa.kg.triples import SYNONYM, Sense, Triple
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.text.forms import normalize

# The weights of the fact's confidence, the two words' closeness, and the new word's frequency.
_SURENESS = 2.0
_CLOSENESS = 5.0
_FREQUENCY = 0.5
# Senses less likely than this offer no words.
_UNLIKELY = 0.03


class StandIn(NamedTuple):
    """`word` is a base form. `fit` is the probability that the sense in use has it as a synonym."""

    word: str
    fact: Triple
    fit: float


def stand_ins(
    chooser: SenseChooser, text: str, start: int, end: int, pos: str | None = None
) -> list[StandIn]:
    """The synonyms of `text[start:end]` as it is used there, best first."""
    return best_synonyms(chooser, text[start:end], chooser.rank(text, start, end, pos))


def best_synonyms(
    chooser: SenseChooser, term: str, senses: Sequence[tuple[Sense, float]]
) -> list[StandIn]:
    """The same, for senses that are already ranked. Plain, close words come before rare ones."""
    graph = chooser.graph
    chances = {sense.id: chance for sense, chance in senses if chance > _UNLIKELY}
    best: dict[str, Triple] = {}
    fits: dict[str, float] = defaultdict(float)
    facts = graph.lookup(term, SYNONYM)
    for fact in sorted(facts, key=lambda fact: -chances.get(fact.sense or "", 0)):
        # A fact that names no sense holds for them all.
        if chance := chances.get(fact.sense, 0) if fact.sense else 1:
            best.setdefault(fact.object, fact)
            fits[fact.object] = min(1, fits[fact.object] + chance * fact.confidence)
    own = {normalize(term), *graph.lemmas(term)}
    found = [StandIn(word, best[word], fits[word]) for word in best if normalize(word) not in own]

    def merit(stand_in: StandIn) -> float:
        old, new = map(chooser.word_vector, (stand_in.fact.subject, stand_in.word))
        uses = sum(sense.count for sense in graph.senses(stand_in.word) if sense.id in chances)
        repeats = stand_in.fact.subject in stand_in.word.split()
        return (
            np.log(stand_in.fit)
            + _SURENESS * np.log(stand_in.fact.confidence)
            + _CLOSENESS * (0 if repeats else old @ new)
            + _FREQUENCY * np.log1p(uses)
        )

    return sorted(found, key=merit, reverse=True)
