"""Base questions in, rows out: the same rows for a seed, however the work is shared."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from tacitqa.datasets.attributes import attribute_variants
from tacitqa.datasets.definitions import DEFINITIONS
from tacitqa.datasets.question import Question
from tacitqa.datasets.rows import BASE, Row, Skip, Tally, Variant
from tacitqa.datasets.synonyms import SYNONYMS
from tacitqa.formats.squad import Example
from tacitqa.kg.triples import DEFINITION
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.limits import QUESTION_CHARACTERS
from tacitqa.models.masked_lm import MaskedLM

logger = logging.getLogger(__name__)

_MAKERS: dict[str, Callable[[Question, Random], list[Variant]]] = {
    "synonym": SYNONYMS.variants,
    "definition": DEFINITIONS.variants,
    "attribute": attribute_variants,
}
# The largest share of a kind that one swap may have, and of `attribute` that one relation may.
_SWAP_SHARE = 0.02
_RELATION_SHARE = 0.35


class Proposals(NamedTuple):
    """For each kind, the variants of one base question or the reason that it has none."""

    base: Example
    kinds: dict[str, list[Variant] | str]


class Proposer:
    """The costly half, which looks at one question alone. Thread-safe."""

    def __init__(
        self, chooser: SenseChooser, language_model: MaskedLM, kinds: Sequence[str], seed: int
    ) -> None:
        self._chooser, self._language_model = chooser, language_model
        self._kinds, self._seed = kinds, seed

    def __call__(self, example: Example) -> Proposals:
        if fault := _fault(example):
            return Proposals(example, dict.fromkeys(self._kinds, fault))
        question = Question(example, self._chooser, self._language_model)
        if not question.is_well_written:
            return Proposals(example, dict.fromkeys(self._kinds, "the question is badly written"))
        return Proposals(example, {kind: self._variants(question, kind) for kind in self._kinds})

    def _variants(self, question: Question, kind: str) -> list[Variant] | str:
        try:
            return _MAKERS[kind](question, Random(f"{self._seed} {kind} {question.example.id}"))
        except Skip as reason:
            return str(reason)


def select_rows(proposals: Iterable[Proposals], with_base: bool, tally: Tally) -> Iterator[Row]:
    """The cheap half, which goes through the questions in order and keeps each kind varied."""
    variety = _Variety()
    for base, kinds in proposals:
        tally.read += 1
        if base.misplaced_answers():
            tally.misplaced_ids.append(base.id)
            logger.warning("skipped %s: answer_start doesn't point at the answer's text", base.id)
        chosen = []
        for kind, proposed in kinds.items():
            if isinstance(proposed, str):
                tally.skip(kind, proposed)
            elif admitted := list(filter(variety.admit, proposed)):
                chosen += admitted
            else:
                tally.skip(kind, "the swap is already common")
        if chosen and with_base:
            chosen.insert(0, Variant(BASE, base.question))
        for variant in chosen:
            tally.rows[variant.kind] += 1
            yield variant.to_row(base)


def _fault(example: Example) -> str | None:
    if not (example.question.strip() and example.context.strip()):
        return "the question or passage is empty"
    if len(example.question) > QUESTION_CHARACTERS:
        return "the question is too long"
    if not example.labelled:
        return "the row has no answers column"
    return "a gold offset is wrong" if example.misplaced_answers() else None


class _Variety:
    """Holds every swap and relation under its share at each point of the stream."""

    def __init__(self) -> None:
        self._uses: Counter[tuple[str, ...]] = Counter()

    def admit(self, variant: Variant) -> bool:
        kind, [fact] = variant.kind, variant.facts
        # Two senses of a word can be cut to the same phrase, so its definitions count as one swap.
        swap = (kind, fact.subject, "" if fact.relation == DEFINITION else fact.object)
        shares: dict[tuple[str, ...], float] = {swap: _SWAP_SHARE}
        if variant.answers is not None:
            shares[kind, fact.relation] = _RELATION_SHARE
        total = self._uses[kind,] + 1
        # A share means nothing among a handful of rows, so each counts as one of at least 50.
        total = max(total, round(1 / _SWAP_SHARE))
        if any(self._uses[key] + 1 > share * total for key, share in shares.items()):
            return False
        self._uses.update([(kind,), *shares])
        return True
