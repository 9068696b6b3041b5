"""The sense tasks, and reading their official files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from tacitqa.errors import InputError
from tacitqa.formats.decoding import lines
from tacitqa.formats.tables import Row, read_cells, read_rows

_NO_CONSENSUS = ("-", "-1")
_ID_COLUMNS = ("id", "pairID", "idx")
_LABEL_COLUMNS = ("gold_label", "label", "correct", "answer")
_REFERENCE_COLUMN = re.compile(r"(reference|reason)\D{0,6}\d*", re.IGNORECASE)
_STORY_LINE = re.compile(r"\s*(\d+)[ \xa0]+(\S.*)")
# How the official gold files are named after their data files.
_GOLD_NAMES = [
    (r"_data_all\b", "_answers_all"),
    (r"_(dev|test)_data\b", "_gold_answers"),
    (r"_trial_data\b", "_answers"),
    (r"\.jsonl(\.\w+)?$", "-labels.lst"),
]


@dataclass(frozen=True)
class Task:
    """`layouts` are the ways that files name the `fields`, and `aliases` how they spell labels."""

    name: str
    fields: tuple[str, ...]
    labels: tuple[str, ...]
    layouts: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def writes_reasons(self) -> bool:
        return self.name == "comve-c"


TASKS = {
    task.name: task
    for task in [
        Task("comve-a", ("first statement", "second statement"), ("0", "1"), ("sent0 sent1",)),
        Task(
            "comve-b",
            ("statement", "option A", "option B", "option C"),
            ("A", "B", "C"),
            ("FalseSent OptionA OptionB OptionC",),
        ),
        Task("comve-c", ("statement",), (), ("FalseSent",)),
        Task(
            "mnli",
            ("premise", "hypothesis"),
            ("entailment", "neutral", "contradiction"),
            ("sentence1 sentence2", "premise hypothesis"),
            {"0": "entailment", "1": "neutral", "2": "contradiction"},
        ),
        Task(
            "socialiqa",
            ("context", "question", "option A", "option B", "option C"),
            ("1", "2", "3"),
            ("context question answerA answerB answerC",),
            {"a": "1", "b": "2", "c": "3"},
        ),
        Task("babi", ("story", "question"), (), ("story question",)),
    ]
}


@dataclass(frozen=True, slots=True)
class Item:
    """One row. `gold` is its label, or comve-c's references, and is empty where there is none."""

    id: str
    texts: tuple[str, ...]
    gold: tuple[str, ...] = ()
    place: str = ""
    genre: str | None = None

    @property
    def label(self) -> str | None:
        return self.gold[0] if self.gold else None


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(f"unknown task {name!r}; choose from {', '.join(TASKS)}", "task")
    return TASKS[name]


def read_items(
    task: str, path: Path, gold: Path | None = None, *, labelled: bool = False
) -> list[Item]:
    """Every row of a task's file, in order. An empty field is kept as "".

    With `labelled` there must be gold answers: in `gold`, in the file, or beside it under the
    official name.
    """
    kind = task_named(task)
    is_stories = task == "babi" and any(map(_STORY_LINE.match, islice(lines(path), 5)))
    items = list(_story_items(path) if is_stories else _table_items(kind, path))
    if not items:
        raise InputError(f"{path}: has no {task} rows")
    if gold is None and labelled and not any(item.gold for item in items):
        gold = gold_beside(path)
        if gold is None:
            raise InputError(f"{path}: has no gold answers; name their file with --gold", "gold")
    return _with_gold(kind, items, gold) if gold else items


def gold_beside(path: Path) -> Path | None:
    """The gold file that goes with a data file by its official name, if it is there."""
    names = (re.sub(pattern, name, path.name) for pattern, name in _GOLD_NAMES)
    beside = (path.with_name(name) for name in names if name != path.name)
    return next((file for file in beside if file.is_file()), None)


def _table_items(task: Task, path: Path) -> Iterator[Item]:
    layouts = [layout.split() for layout in task.layouts]
    # MultiNLI's tab-separated files have bare quotation marks in their sentences.
    for number, row in enumerate(read_rows(path, *layouts, tab_quotes=task.name != "mnli"), 1):
        columns = next(filter(row.has, layouts), layouts[0])
        yield Item(
            _plain(_first_cell(row, _ID_COLUMNS)) or str(number),
            tuple(_cell(row, column) for column in columns),
            _gold(task, _gold_cells(task, row), row.place),
            row.place,
            _cell(row, "genre") or None,
        )


def _cell(row: Row, name: str) -> str:
    if isinstance(tokens := row.get(name), list):
        return re.sub(r" ([.,?!])", r"\1", " ".join(map(str, tokens)))
    return row.text(name, "").replace("\xa0", " ").strip()


def _plain(cell: str) -> str:
    """A spreadsheet or a data frame may have saved the id or label 1 as 1.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", cell.strip())


def _first_cell(row: Row, names: Sequence[str]) -> str:
    return next(filter(None, (_cell(row, name) for name in names)), "")


def _gold_cells(task: Task, row: Row) -> list[str]:
    if not task.writes_reasons:
        return [_first_cell(row, _LABEL_COLUMNS)]
    values = (row[name] for name in row if _REFERENCE_COLUMN.fullmatch(name))
    return [
        str(v or "") for value in values for v in (value if isinstance(value, list) else [value])
    ]


def _gold(task: Task, cells: Sequence[str], place: str) -> tuple[str, ...]:
    given = tuple(filter(None, map(str.strip, cells)))
    if task.writes_reasons or not given:
        return given
    if len(given) > 1:
        raise InputError(f"{place}: expected one {task.name} label, found {len(given)} cells")
    label = _plain(given[0]).lower()
    if not task.labels:
        return (label,)
    if task.name == "mnli" and label in _NO_CONSENSUS:
        return ()
    spellings = {known.lower(): known for known in task.labels} | dict(task.aliases)
    if label not in spellings:
        raise InputError(
            f"{place}: {given[0][:40]!r} is not a {task.name} label ({', '.join(task.labels)})"
        )
    return (spellings[label],)


def _story_items(path: Path) -> Iterator[Item]:
    """bAbI's own format: numbered lines, where 1 starts a story and a question has its answer."""
    story: list[str] = []
    count = 0
    for number, line in enumerate(lines(path), 1):
        place = f"{path}, line {number}"
        if not line.strip():
            continue
        if not (match := _STORY_LINE.match(line)):
            raise InputError(f"{place}: expected a line number, a space and a sentence")
        if match[1] == "1":
            story = []
        sentence, *rest = (part.strip() for part in match[2].replace("\xa0", " ").split("\t"))
        if any(rest) or sentence.endswith("?"):
            count += 1
            answer = _gold(TASKS["babi"], rest[:1], place)
            yield Item(str(count), (" ".join(story), sentence), answer, place)
        elif "?" in sentence:
            raise InputError(f"{place}: a tab must come between a question and its answer")
        else:
            story.append(sentence)


def _with_gold(task: Task, items: list[Item], path: Path) -> list[Item]:
    """Join a gold file that has either one bare label a line, or an id first on each line."""
    rows = [(f"{path}, line {line}", cells) for line, cells in read_cells(path)]
    if rows and rows[0][1][0].strip().lower() in ("id", *_LABEL_COLUMNS):
        del rows[0]
    if any(cell.strip() for _, cells in rows for cell in cells[1:]):
        rows = _in_order_of(items, rows, path)
    elif len(rows) != len(items):
        raise InputError(f"{path}: has {len(rows)} answers for {len(items)} rows", "gold")
    return [
        replace(item, gold=_gold(task, cells, place))
        for item, (place, cells) in zip(items, rows, strict=True)
    ]


def _in_order_of(
    items: list[Item], rows: list[tuple[str, list[str]]], path: Path
) -> list[tuple[str, list[str]]]:
    by_id: dict[str, tuple[str, list[str]]] = {}
    for place, (first, *cells) in rows:
        if (key := _plain(first)) in by_id:
            raise InputError(f"{place}: the id {key[:40]!r} is repeated", "gold")
        by_id[key] = (place, cells)
    seen = set()
    for item in items:
        if item.id in seen:
            raise InputError(f"{item.place}: the id {item.id[:40]!r} is repeated")
        if item.id not in by_id:
            raise InputError(f"{path}: has no answer for the id {item.id[:40]!r}", "gold")
        seen.add(item.id)
    return [by_id[item.id] for item in items]
