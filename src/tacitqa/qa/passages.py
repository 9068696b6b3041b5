"""The pieces of a document that are retrieved and read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tacitqa.formats.documents import Document
from tacitqa.text.sentences import sentences

# Sizes are in characters, about six to a word. Reading time grows with the longest.
_LONGEST = 1_000
_SHORTEST = 400
_WHOLE_TEXT = 3_600
# A line break ends a paragraph if a blank line follows or the line ends a sentence.
_PARAGRAPH_BREAK = re.compile(r"""\n(?:\s*\n|(?<=[.!?]\n)|(?<=[.!?]["”)]\n))""")
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True, slots=True)
class Passage:
    """`document.text[start:end]`. `score` is how well it matched, the best hit having 1."""

    document: Document
    start: int
    end: int
    score: float = 1.0

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]


def is_short(text: str) -> bool:
    """Whether `text` is cheaper to read whole than to search."""
    return len(text) <= _WHOLE_TEXT


def passage_bounds(text: str) -> Iterator[tuple[int, int]]:
    """Cut `text` into runs of whole sentences, at paragraph breaks where possible."""
    start = _skip_space(text, 0)
    while start < len(text):
        end = _next_cut(text, start)
        yield start, start + len(text[start:end].rstrip())
        start = _skip_space(text, end)


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _next_cut(text: str, start: int) -> int:
    limit = start + _LONGEST
    if len(text) <= limit:
        return len(text)
    if paragraph := _PARAGRAPH_BREAK.search(text, start + _SHORTEST, limit):
        return paragraph.start()
    # A paragraph that is a little too long is halved, rather than leaving a scrap of it over.
    paragraph = _PARAGRAPH_BREAK.search(text, limit, limit + _LONGEST // 2)
    stop = min(paragraph.start() if paragraph else len(text), limit + _LONGEST // 2)
    aim = (start + stop) // 2
    ends = [end for _, end in sentences(text, start, stop)[:-1] if end <= limit]
    if ends:
        return min(ends, key=lambda end: abs(end - aim))
    if paragraph or stop == len(text):
        return stop
    space = max(text.rfind(blank, start + _SHORTEST, limit) for blank in " \n")
    return space if space > 0 else limit
