"""Read the rows to train on, and say which of them cannot be learned from."""

import logging
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from tacitqa.errors import InputError
from tacitqa.formats.decoding import lines, suffix_of, well_formed
from tacitqa.formats.squad import Example, read_examples
from tacitqa.formats.tasks import Item, read_items

logger = logging.getLogger(__name__)

_TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".parquet")
_IDS_SHOWN = 5

# Each reason to leave a row out, with its test.
Faults = dict[str, Callable[[Any], bool]]
_EXAMPLE_FAULTS: Faults = {
    "an empty field": lambda row: not (row.question.strip() and row.context.strip()),
    "no gold answer": lambda row: not row.labelled,
    "no span in the context": lambda row: -1 in row.starts,
    "an offset that misses its answer": lambda row: bool(row.misplaced_answers()),
}
_ITEM_FAULTS: Faults = {
    "an empty field": lambda row: not all(row.texts),
    "no gold answer": lambda row: not row.gold,
}


def read_labelled(
    task: str, path: Path, gold: Path | None, limit: int | None = None
) -> tuple[list[Any], Faults]:
    if task != "reader":
        items = read_items(task, path, gold, labelled=True)[:limit]
        return list(map(_well_formed, items)), _ITEM_FAULTS
    if gold:
        raise InputError("a reader's answers are in its own file, so it takes no gold file", "gold")
    examples = list(map(_with_best_answer, islice(read_examples(path), limit)))
    if misplaced := [example.id for example in examples if example.misplaced_answers()]:
        shown = ", ".join(misplaced[:_IDS_SHOWN]) + ", ..." * (len(misplaced) > _IDS_SHOWN)
        logger.warning("%s: answer_start misses the answer in %s", path, shown)
    return examples, _EXAMPLE_FAULTS


def read_corpus(path: Path, gold: Path | None, limit: int | None) -> tuple[list[Any], Faults]:
    """For a language model: any text, a sentence a line, or else ComVE A's pairs."""
    if gold or suffix_of(path) in _TABLE_SUFFIXES:
        return read_labelled("comve-a", path, gold, limit)
    filled = ((number, line) for number, line in enumerate(lines(path), 1) if line.strip())
    return [Item(str(number), (line,)) for number, line in islice(filled, limit)], {}


def _well_formed(item: Item) -> Item:
    texts, gold = (tuple(map(well_formed, part)) for part in (item.texts, item.gold))
    return replace(item, texts=texts, gold=gold)


def _with_best_answer(example: Example) -> Example:
    """Keep one answer: the first that is a span. One with no offset must occur just once."""
    options = []
    for text, start in zip(example.answers, example.starts, strict=True):
        option = replace(example, answers=(text,), starts=(start,))
        # An attribute is common knowledge, even where its word happens to be in the text.
        if start == -1 and example.kind != "attribute" and example.context.count(text) == 1:
            found = replace(option, starts=(example.context.index(text),))
            option = option if found.misplaced_answers() else found
        options.append(option)
    spans = (one for one in options if one.starts != (-1,) and not one.misplaced_answers())
    return next(spans, options[0] if options else example)
