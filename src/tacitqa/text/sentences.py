"""Sentences with their offsets."""

from sentencex import get_sentence_boundaries

# The splitter sees only this far around a position, so a long document costs no more.
_REACH = 1_500


def sentences(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The (start, end) in `text` of each sentence of `text[start:end]`, without outer spaces."""
    found = []
    for boundary in get_sentence_boundaries("en", text[start:end]):
        raw = boundary["text"]
        if stripped := raw.strip():
            first = start + boundary["start_index"] + len(raw) - len(raw.lstrip())
            found.append((first, first + len(stripped)))
    return found


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The bounds of the sentence, or sentences, that hold `text[start:end]`."""
    nearby = sentences(text, max(0, start - _REACH), end + _REACH)
    touching = [(first, last) for first, last in nearby if first < end and last > start]
    return (min(start, touching[0][0]), max(end, touching[-1][1])) if touching else (start, end)
