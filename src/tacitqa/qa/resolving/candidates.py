"""Possible answers, and reasons for having none."""

from dataclasses import dataclass, field
from functools import cached_property

from tacitqa.kg.triples import Triple
from tacitqa.qa.answer import Kind
from tacitqa.qa.resolving.calibration import Signs, probability

NOT_IN_TEXT = "not in the text"
UNKNOWN_SUBJECT = "unknown subject"
NO_TYPICAL_VALUE = "no typical value"


@dataclass(frozen=True)
class Candidate:
    """`place` is where its evidence stands in the document. `rule` scores it from its `signs`."""

    text: str
    kind: Kind
    place: tuple[int, int]
    rule: str
    signs: Signs = field(repr=False)
    facts: tuple[Triple, ...] = ()

    @cached_property
    def score(self) -> float:
        return probability(self.rule, self.signs)


@dataclass(frozen=True)
class Refusal:
    """Why the graph gives no answer, with the nearest facts that it has."""

    reason: str
    facts: tuple[Triple, ...] = ()


Outcome = Candidate | Refusal
