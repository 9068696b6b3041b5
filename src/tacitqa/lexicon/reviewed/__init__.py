"""Which of the graph's synonyms and definitions read naturally in place of common words.

Common words have many senses, and most of their dictionary synonyms are wrong or stilted in
ordinary use. The two files here name the exceptions, and explain their own format.
"""

from functools import cache
from pathlib import Path

from tacitqa.formats.entries import read_entries

Reviewed = dict[tuple[str, str], tuple[str, ...]]


@cache
def reviewed(name: str) -> Reviewed:
    """The wordings of each (lemma, part of speech) in "synonyms" or "definitions"."""
    entries = read_entries(Path(__file__).with_name(f"{name}.txt"))
    return {(word, pos): tuple(wordings.split(", ")) for word, pos, wordings in entries}
