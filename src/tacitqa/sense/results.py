"""What each judgement gives back. `to_dict` is the shape of `--json` and of the HTTP API."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tacitqa.kg.triples import Triple

_DIGITS = 4
_EVEN_CHANCE = 0.5


@dataclass(frozen=True, slots=True, kw_only=True)
class _Result:
    facts: tuple[Triple, ...] = ()

    def _with_facts(self, **values: Any) -> dict[str, Any]:
        return values | {"facts": [fact.to_dict() for fact in self.facts]}


@dataclass(frozen=True, slots=True)
class Verdict(_Result):
    """`probability` is the chance that the statement makes sense."""

    statement: str
    probability: float

    @property
    def makes_sense(self) -> bool:
        return self.probability >= _EVEN_CHANCE

    def to_dict(self) -> dict[str, Any]:
        return self._with_facts(
            statement=self.statement,
            makes_sense=self.makes_sense,
            probability=round(self.probability, _DIGITS),
        )


@dataclass(frozen=True, slots=True)
class Explanation(_Result):
    """Why a statement is against common sense, best first. A sensible one has no `reasons`.

    `probability` is as in `Verdict`, or None from a model that was trained only to write reasons.
    """

    statement: str
    probability: float | None
    reasons: tuple[str, ...]

    @property
    def makes_sense(self) -> bool:
        return self.probability is not None and self.probability >= _EVEN_CHANCE

    def to_dict(self) -> dict[str, Any]:
        return self._with_facts(
            statement=self.statement,
            makes_sense=self.makes_sense,
            probability=self.probability and round(self.probability, _DIGITS),
            reasons=list(self.reasons),
        )


@dataclass(frozen=True, slots=True)
class Comparison(_Result):
    """`probabilities` are each statement's chance of being the one against common sense."""

    statements: tuple[str, str]
    probabilities: tuple[float, ...]

    @property
    def nonsense(self) -> int:
        return _best(self.probabilities)

    @property
    def statement(self) -> str:
        return self.statements[self.nonsense]

    def to_dict(self) -> dict[str, Any]:
        return self._with_facts(
            statements=list(self.statements),
            nonsense=self.nonsense,
            statement=self.statement,
            probabilities=_rounded(self.probabilities),
        )


@dataclass(frozen=True, slots=True)
class Choice(_Result):
    """The best of the `options` for what was `asked`: a statement, or a context and a question."""

    asked: Mapping[str, str]
    options: tuple[str, ...]
    labels: tuple[str, ...]
    probabilities: tuple[float, ...]

    @property
    def index(self) -> int:
        return _best(self.probabilities)

    @property
    def label(self) -> str:
        return self.labels[self.index]

    @property
    def answer(self) -> str:
        return self.options[self.index]

    def to_dict(self) -> dict[str, Any]:
        return self._with_facts(
            **self.asked,
            label=self.label,
            index=self.index,
            answer=self.answer,
            options=list(self.options),
            probabilities=_rounded(self.probabilities),
        )


@dataclass(frozen=True, slots=True)
class Entailment(_Result):
    premise: str
    hypothesis: str
    probabilities: Mapping[str, float]

    @property
    def label(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    def to_dict(self) -> dict[str, Any]:
        return self._with_facts(
            premise=self.premise,
            hypothesis=self.hypothesis,
            label=self.label,
            probabilities={name: round(p, _DIGITS) for name, p in self.probabilities.items()},
        )


def _best(probabilities: tuple[float, ...]) -> int:
    return probabilities.index(max(probabilities))


def _rounded(probabilities: tuple[float, ...]) -> list[float]:
    return [round(probability, _DIGITS) for probability in probabilities]
