"""What is in a task's file: rows, labels, genres, duplicates, empty fields and lengths."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any, Self

from tacitqa.evaluation import page
from tacitqa.evaluation.plots import bar_plot
from tacitqa.formats.squad import Example, read_examples
from tacitqa.formats.tasks import TASKS, Item, gold_beside, read_items
from tacitqa.text.words import words

_MOST_BINS = 20
_MOST_BARS = 30


@dataclass(frozen=True)
class Lengths:
    """In words. `histogram` counts the texts in each range of lengths."""

    shortest: int
    median: int
    mean: float
    percentile_95: int
    longest: int
    histogram: dict[str, int]

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        known = {text: len(words(text)) for text in set(texts)}
        sizes = sorted(known[text] for text in texts)
        median, high, top = (sizes[math.ceil(len(sizes) * part) - 1] for part in (0.5, 0.95, 0.99))
        # The longest hundredth share a bin, or one outlier would flatten the plot.
        width = top // _MOST_BINS + 1
        counts = Counter(min(size, top) // width * width for size in sizes)
        histogram = {}
        for low in range(min(counts), max(counts) + 1, width):
            end = sizes[-1] if low == max(counts) else low + width - 1
            histogram[f"{low}-{end}" if end > low else str(low)] = counts[low]
        return cls(sizes[0], median, round(fmean(sizes), 1), high, sizes[-1], histogram)


@dataclass(frozen=True)
class Description:
    """`duplicates` repeat an earlier row's texts; `conflicts` are those with other gold."""

    task: str
    file: str
    rows: int
    unlabelled: int
    duplicates: int
    conflicts: int
    labels: dict[str, int]
    genres: dict[str, int]
    empty: dict[str, int]
    lengths: dict[str, Lengths]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def describe_file(task: str, path: Path, gold: Path | None, limit: int | None) -> Description:
    if task == "reader":
        examples = list(islice(read_examples(path), limit))
        items, fields = list(map(_as_item, examples)), ["question", "context"]
        labels = Counter(_answer_type(example) for example in examples if example.labelled)
        unlabelled = len(items) - labels.total()
    else:
        items = read_items(task, path, gold or gold_beside(path))[:limit]
        fields = list(TASKS[task].fields)
        labels = Counter(item.gold[0] for item in items if item.gold and task != "comve-c")
        unlabelled = sum(not item.gold for item in items)
    columns = dict(zip(fields, zip(*(item.texts for item in items), strict=True), strict=True))
    empty = {name: sum(not text.strip() for text in texts) for name, texts in columns.items()}
    if task in ("reader", "comve-c") and any(item.gold for item in items):
        columns["answer"] = tuple(text for item in items for text in item.gold)
    first_gold = {item.texts: item.gold for item in reversed(items)}
    return Description(
        task=task,
        file=path.name,
        rows=len(items),
        unlabelled=unlabelled,
        duplicates=len(items) - len(first_gold),
        conflicts=sum(item.gold != first_gold[item.texts] for item in items),
        labels=dict(labels.most_common()),
        genres=dict(Counter(item.genre for item in items if item.genre).most_common()),
        empty=empty,
        lengths={name: Lengths.of(texts) for name, texts in columns.items()},
    )


def _as_item(example: Example) -> Item:
    texts = example.question, example.context
    return Item(example.id, texts, example.answers, genre=example.kind or example.title)


def _answer_type(example: Example) -> str:
    if not example.answers:
        return "unanswerable"
    return "span" if max(example.starts) >= 0 else "no span"


def description_page(found: Description) -> str:
    figures = {
        "Rows": found.rows,
        "Unlabelled": found.unlabelled,
        "Duplicates": found.duplicates,
        "Duplicates with other gold": found.conflicts,
    }
    shares = {"label": found.labels, "genre": found.genres}
    counts = [_bars(rows, name) for name, rows in shares.items() if rows]
    summary = page.table(
        ["Field", "Empty", "Shortest", "Median", "Mean", "95th percentile", "Longest"],
        (
            [name, found.empty.get(name), n.shortest, n.median, n.mean, n.percentile_95, n.longest]
            for name, n in found.lengths.items()
        ),
    )
    lengths = (_bars(n.histogram, f"words in the {name}") for name, n in found.lengths.items())
    return page.page(
        f"{found.file} ({found.task})",
        page.headline(figures),
        *([page.section("Labels and genres", page.side_by_side(*counts))] if counts else []),
        page.section("Lengths in words", summary, page.side_by_side(*lengths)),
    )


def _bars(counts: Mapping[str, int], name: str) -> page.Html:
    shown = dict(islice(counts.items(), _MOST_BARS))
    return bar_plot(list(shown), {"rows": list(shown.values())}, name, "rows")
