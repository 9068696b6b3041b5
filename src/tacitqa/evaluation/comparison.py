"""Systems side by side on one dataset, and level-2 questions beside the ones they came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from tacitqa.evaluation.predicting import Predictions
from tacitqa.evaluation.scoring import Bin, Interval, Marks, Scores, interval
from tacitqa.formats.squad import Example

# Rewording keeps the answer, so these kinds need no `base_answers` column.
_REWORDED = ("synonym", "definition")
ALL_PAIRS = "all pairs"


@dataclass(frozen=True)
class Drop:
    """F1 on level-2 questions and on their base questions, and the paired difference."""

    total: int
    base_f1: float
    f1: float
    change: Interval


@dataclass(frozen=True)
class SystemScores:
    """`groups` has all questions, then those with and without an answer, if there are both."""

    marks: Marks
    groups: dict[str, Scores]
    by_kind: dict[str, Scores]
    level2: dict[str, Drop]
    calibration: list[Bin]

    @property
    def name(self) -> str:
        return self.marks.predictions.name

    def to_dict(self) -> dict[str, Any]:
        """The official scorer's keys, and the finer splits."""
        official = {
            f"{prefix}{key}": getattr(self.groups[group], key)
            for group, prefix in (("has an answer", "HasAns_"), ("has none", "NoAns_"))
            if group in self.groups
            for key in ("exact", "f1", "total")
        }
        return {
            "system": self.name,
            **_plain(self.groups["all"]),
            **official,
            "by_kind": {kind: _plain(scores) for kind, scores in self.by_kind.items()},
            "level2": {kind: _plain(drop) for kind, drop in self.level2.items()},
            "calibration": [each._asdict() for each in self.calibration],
            "failures": self.marks.predictions.failures,
        }


@dataclass(frozen=True)
class Evaluation:
    """The first of `systems` is the baseline. `exact`, `f1` and `by_kind` are the last one's.

    `notes` say what a reader of the figures should know; `recipe` is how to get them again.
    """

    examples: Sequence[Example]
    systems: list[SystemScores]
    recipe: dict[str, str]
    notes: list[str]

    def __repr__(self) -> str:
        return f"Evaluation(exact={self.exact:.3f}, f1={self.f1:.3f}, total={len(self.examples)})"

    @property
    def exact(self) -> float:
        return self.systems[-1].groups["all"].exact

    @property
    def f1(self) -> float:
        return self.systems[-1].groups["all"].f1

    @property
    def by_kind(self) -> dict[str, Scores]:
        return self.systems[-1].by_kind

    @property
    def failures(self) -> dict[str, str]:
        """The cause for each question that a system failed on. These scored 0."""
        runs = (system.marks.predictions for system in self.systems)
        return {id: cause for run in runs for id, cause in run.failures.items()}

    def to_dict(self) -> dict[str, Any]:
        return self.systems[-1].to_dict() | {
            "others": [system.to_dict() for system in self.systems[:-1]],
            "misplaced_answers": [each.id for each in self.examples if each.misplaced_answers()],
            "recipe": self.recipe,
            "notes": self.notes,
        }


def base_questions(examples: Sequence[Example], known: Iterable[Example]) -> dict[str, Example]:
    """The question that each level-2 one came from, by the latter's id. `known` rows are reused."""
    rows = {example.id: example for example in known}
    bases = {}
    for example in examples:
        extra, question = example.extra, example.extra.get("base_question")
        answers = extra.get("base_answers", example.answers if example.kind in _REWORDED else None)
        id = str(extra.get("base_id", f"{example.id} (base)"))
        if example.kind != "base" and isinstance(question, str) and answers is not None:
            base = Example(id, question, example.context, answers, kind="base")
            bases[example.id] = rows.setdefault(id, base)
    return bases


def compare(
    examples: Sequence[Example], bases: Mapping[str, Example], runs: Sequence[Predictions]
) -> list[SystemScores]:
    """Score each run, paired with the first. Base questions count only in the `level2` part."""
    ids = [example.id for example in examples]
    answerable = _grouped((e.id, "has an answer" if e.answers else "has none") for e in examples)
    groups = {"all": ids, **(answerable if len(answerable) > 1 else {})}
    kinds = _grouped((example.id, example.kind) for example in examples)
    derived = _grouped((example.id, example.kind) for example in examples if example.id in bases)
    derived = {ALL_PAIRS: list(bases), **derived} if bases else {}
    marked = [Marks(run, [*examples, *bases.values()]) for run in runs]
    return [
        SystemScores(
            marks,
            {name: marks.scores(members, marked[0]) for name, members in groups.items()},
            {name: marks.scores(members, marked[0]) for name, members in kinds.items()},
            {name: _drop(marks, members, bases) for name, members in derived.items()},
            marks.calibration(ids),
        )
        for marks in marked
    ]


def _grouped(labels: Iterable[tuple[str, str | None]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for id, label in labels:
        if label:
            groups.setdefault(label, []).append(id)
    return dict(sorted(groups.items()))


def _drop(marks: Marks, ids: Sequence[str], bases: Mapping[str, Example]) -> Drop:
    before, after = [marks.f1[bases[id].id] for id in ids], [marks.f1[id] for id in ids]
    change = interval([new - old for old, new in zip(before, after, strict=True)])
    return Drop(len(ids), 100 * fmean(before), 100 * fmean(after), change)


def _plain(figures: Scores | Drop) -> dict[str, Any]:
    return {
        name: value._asdict() if isinstance(value, Interval) else value
        for name, value in asdict(figures).items()
    }
