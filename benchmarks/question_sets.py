"""The question sets that asking is tuned and judged on, each cut in two by passage."""

import random
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tacitqa.formats.squad import Example, read_examples
from tacitqa.text.sentences import sentences

OWN = Path(__file__).parent / "data"


def is_for_tuning(example: Example, one_in: int = 4) -> bool:
    return zlib.crc32(example.context.encode()) % one_in == 0


def tuning_part(path: Path, size: int) -> list[Example]:
    return sample((each for each in read_examples(path) if is_for_tuning(each)), size)


def unseen_part(path: Path, size: int) -> list[Example]:
    return sample((each for each in read_examples(path) if not is_for_tuning(each)), size)


def sample(examples: Iterable[Example], size: int) -> list[Example]:
    """A seeded sample, in the file's order. A larger one holds every smaller one."""
    numbered = list(enumerate(examples))
    random.Random(0).shuffle(numbered)
    return [example for _, example in sorted(numbered[:size], key=lambda pair: pair[0])]


def answers_cut_out(examples: Iterable[Example]) -> list[Example]:
    """The same questions, made unanswerable by dropping each sentence that holds an answer."""
    cut = []
    for example in examples:
        text = example.context
        places = [
            (start, start + len(answer))
            for answer, start in zip(example.answers, example.starts, strict=True)
        ]
        kept = " ".join(
            text[first:last]
            for first, last in sentences(text)
            if not any(start < last and first < end for start, end in places)
            and not any(answer in text[first:last] for answer in example.answers)
        )
        if kept:
            cut.append(
                replace(example, id=f"{example.id}-cut", context=kept, answers=(), starts=())
            )
    return cut
