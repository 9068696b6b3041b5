"""The commonsense subjects of a SQuAD file, a text or a word list."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from tacitqa.errors import InputError
from tacitqa.formats.decoding import suffix_of
from tacitqa.formats.documents import read_documents
from tacitqa.formats.squad import read_examples
from tacitqa.kg.dictionary import Dictionary
from tacitqa.text.forms import normalize
from tacitqa.text.words import FUNCTION_WORDS, words

_LONGEST_TERM = 3


def read_subjects(path: Path, dictionary: Dictionary, nouns: Mapping[str, bool]) -> set[str]:
    """The keys of the things that the file names. Each line of a word list is one."""
    phrases, listed = set(), set()
    for text in set(_texts(path)):
        keys = [word.key for word in words(text)]
        for size in range(1, _LONGEST_TERM + 1):
            runs = (keys[start : start + size] for start in range(len(keys) - size + 1))
            phrases |= {" ".join(run) for run in runs if FUNCTION_WORDS.isdisjoint(run)}
        lines = text.split("\n")
        if all(len(line.split()) <= _LONGEST_TERM and not line.endswith(".") for line in lines):
            listed |= set(map(normalize, lines)) - {""}
    starts = {noun.partition(" ")[0] for noun in nouns if " " in noun}
    likely = (p for p in phrases if " " not in p or p.partition(" ")[0] in starts)
    found = {
        base for phrase in likely for base in dictionary.lemmas(phrase, "n") if nouns.get(base)
    }
    if listed:
        found = listed | {base for term in listed for base in dictionary.lemmas(term, "n")}
    if not found:
        raise InputError(f"{path}: names no everyday things", "subjects")
    return found


def _texts(path: Path) -> Iterator[str]:
    if suffix_of(path) in (".json", ".jsonl", ".parquet"):
        try:
            return iter([f"{e.context}\n{e.question}." for e in read_examples(path)])
        except InputError:
            if suffix_of(path) != ".jsonl":  # which may hold articles instead
                raise
    return (document.text for document in read_documents(path))
