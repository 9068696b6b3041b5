"""An evaluation as tables and sentences, which the terminal and the report both show."""

from typing import NamedTuple

from tacitqa.evaluation.comparison import ALL_PAIRS, Evaluation
from tacitqa.evaluation.scoring import Interval, Scores

READER_ALONE, WITH_GRAPH = "reader alone", "with the graph"

Cell = str | int | float | Interval


class Table(NamedTuple):
    """A heading may have two lines: the system, then the measure."""

    header: list[str]
    rows: list[list[Cell]]


def score_table(evaluation: Evaluation) -> Table:
    systems = evaluation.systems
    header = ["", "questions"]
    for system in systems:
        above = f"{system.name}\n" if len(systems) > 1 else ""
        header += [f"{above}EM", "F1"] + ["F1 gain"] * (system is not systems[0])
    rows = [_score_row(name, [s.groups[name] for s in systems]) for name in systems[0].groups]
    rows += [_score_row(kind, [s.by_kind[kind] for s in systems]) for kind in systems[0].by_kind]
    return Table(header, rows)


def _score_row(name: str, scores: list[Scores]) -> list[Cell]:
    row: list[Cell] = [name, scores[0].total]
    for each in scores:
        row += [each.exact, each.f1, *([each.gain] if each.gain else [])]
    return row


def level2_table(evaluation: Evaluation) -> Table | None:
    """F1 on the base questions beside F1 on their level-2 forms, where the dataset has both."""
    systems = evaluation.systems
    header = ["F1", "questions"]
    for system in systems:
        header += [f"{system.name}\nbase", "level 2", "change"]
    rows: list[list[Cell]] = []
    for kind, first in systems[0].level2.items():
        rows.append([kind, first.total])
        for drop in (system.level2[kind] for system in systems):
            rows[-1] += [drop.base_f1, drop.f1, drop.change]
    return Table(header, rows) if rows else None


def level2_sentence(evaluation: Evaluation) -> str:
    """What the baseline loses at level 2, and where the last system stands."""
    first, last = evaluation.systems[0], evaluation.systems[-1]
    before, after = first.level2[ALL_PAIRS], last.level2[ALL_PAIRS]
    subject = "the reader alone" if first.name == READER_ALONE else first.name
    sentence = (
        f"On the questions that have a base question, {subject} goes "
        f"from {before.base_f1:.1f} F1 to {before.f1:.1f} at level 2."
    )
    if first.name == READER_ALONE and last.name == WITH_GRAPH:
        verb = "wins back" if after.f1 >= before.f1 else "loses a further"
        sentence += f" The graph {verb} {abs(after.f1 - before.f1):.1f}."
    return sentence


def bounds(value: Interval) -> str:
    return f"[{value.low:+.1f}, {value.high:+.1f}]"
