"""ConceptNet: the assertions dump, or a conceptnet-lite database."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tacitqa import limits, progress
from tacitqa.builders import conceptnet_database
from tacitqa.builders.inputs import Report, version_of, without_garbage_collection
from tacitqa.errors import LimitError
from tacitqa.formats.decoding import open_binary, well_formed
from tacitqa.kg.evidence import BACK, DENIED, EDGE, RELATED, Source
from tacitqa.kg.naming import VALUE_WORDS
from tacitqa.kg.triples import DEFINITION, SYNONYM
from tacitqa.kg.writer import LINES_IN_MEMORY, Writer
from tacitqa.text.forms import normalize

_LOOSE_TYPES = (
    "HasSubevent HasFirstSubevent HasLastSubevent ReceivesAction CausesDesire CreatedBy SymbolOf "
    "MannerOf Entails"
)
# Type -> the relation and cue under which its start, and its end, holds the edge.
_TYPES: dict[str, tuple[tuple[str, str] | None, tuple[str, str] | None]] = {
    "IsA": (("category", EDGE), None),
    "InstanceOf": (("category", EDGE), None),
    "HasProperty": (("property", EDGE), None),
    "MadeOf": (("material", EDGE), None),
    "UsedFor": (("purpose", EDGE), None),
    "AtLocation": (("location", EDGE), None),
    "CapableOf": (("ability", EDGE), None),
    "HasA": (("part", EDGE), None),
    "PartOf": (None, ("part", BACK)),
    "Causes": (("effect", EDGE), None),
    "HasPrerequisite": (("need", EDGE), None),
    "MotivatedByGoal": (("intent", EDGE), None),
    "Desires": (("want", EDGE), None),
    "DefinedAs": ((DEFINITION, EDGE), None),
    "Synonym": ((SYNONYM, EDGE), (SYNONYM, BACK)),
    "NotIsA": (("category", DENIED), None),
    "NotHasProperty": (("property", DENIED), None),
    "NotMadeOf": (("material", DENIED), None),
    "NotUsedFor": (("purpose", DENIED), None),
    "NotCapableOf": (("ability", DENIED), None),
    "NotHasA": (("part", DENIED), None),
    "NotDesires": (("want", DENIED), None),
    **dict.fromkeys(["Antonym", "DistinctFrom"], ((RELATED, DENIED), (RELATED, DENIED))),
    **dict.fromkeys(["RelatedTo", "SimilarTo", "LocatedNear"], ((RELATED, EDGE), (RELATED, BACK))),
    **dict.fromkeys(_LOOSE_TYPES.split(), ((RELATED, EDGE), None)),
}
_BLOCK_BYTES = 2**20
# An edge from an English term: its type, start, end (if English), JSON and weight.
_ENGLISH_EDGE = re.compile(
    rb"\t/r/([^\t\n]+)\t/c/en/([^\t\n]+)\t"
    rb'(?:/c/en/([^\t\n]+)\t(?:(\{.*"weight": ?(\d+(?:\.\d+)?(?:[eE]-?\d+)?)).*\})?|http)'
)
_WELL_FORMED = re.compile(rb'[^\t]*\t/r/[^\t]+\t[^\t]+\t[^\t]+\t\{.*"weight": ?\d.*\}')
_SENTENCE = re.compile(rb'"surfaceText": ?("[^"\\]*(?:\\.[^"\\]*)*")')
_ENDS_BY_TYPE = {name.encode(): ends for name, ends in _TYPES.items()}


def add(writer: Writer, paths: Sequence[Path]) -> list[Report]:
    reports = [Report(path) for path in paths]
    with (
        without_garbage_collection(),
        writer.replacing(Source.conceptnet, version_of(paths), paths),
    ):
        for report in reports:
            with open_binary(report.path) as stream:
                is_database = stream.read(15) == b"SQLite format 3"
            blocks = (conceptnet_database.blocks if is_database else _blocks)(report.path)
            _add_edges(writer, _edges(blocks, report), report)
            report.finish("ConceptNet edges between English terms")
    return reports


def _blocks(path: Path) -> Iterator[bytes]:
    """Whole lines of the dump, many at a time."""
    with open_binary(path) as stream:
        while block := stream.read(_BLOCK_BYTES):
            rest = stream.readline(limits.LINE_BYTES)
            if len(rest) == limits.LINE_BYTES:
                raise LimitError(f"{path}: a line is longer than {limits.LINE_BYTES >> 20} MB")
            yield block + rest


def _edges(blocks: Iterator[bytes], report: Report) -> Iterator[list[tuple[bytes, ...]]]:
    """The English edges of each block. Nine lines in ten are not, and one search passes them."""
    before = 0
    with progress.step(f"Reading {report.path.name}, edges") as advance:
        for block in blocks:
            lines = block.count(b"\n") + (not block.endswith(b"\n"))
            edges = _ENGLISH_EDGE.findall(block)
            good = lines
            if block.count(b"\t") != 4 * lines or any(e[2] and not e[4] for e in edges):
                kept = _well_formed(block, before + 1, report)
                good, edges = len(kept), _ENGLISH_EDGE.findall(b"\n".join(kept))
            report.skipped += Counter({"not English": good - len(edges)})
            before += lines
            advance(lines)
            yield edges


def _well_formed(block: bytes, first_line: int, report: Report) -> list[bytes]:
    kept = []
    for number, line in enumerate(block.split(b"\n"), first_line):
        if _WELL_FORMED.match(line):
            kept.append(line)
        elif line.strip():
            report.add_malformed(number)
    return kept


class _Nodes(dict[bytes, tuple[str, str]]):
    """A node's key and sense tag. The term is the first segment, and the rest is its sense."""

    def __missing__(self, node: bytes) -> tuple[str, str]:
        term, _, tag = node.decode(errors="replace").partition("/")
        self[node] = found = normalize(term), tag.strip("/")
        return found


def _add_edges(writer: Writer, batches: Iterator[list[tuple[bytes, ...]]], report: Report) -> None:
    """Lines are packed here, as making Evidence of each would take three times as long."""
    nodes, written = _Nodes(), 0
    lines: dict[str, list[str]] = defaultdict(list)
    for batch in batches:
        skipped = []
        for kind, start_node, end_node, details, number in batch:
            if not end_node or not (ends := _ENDS_BY_TYPE.get(kind)):
                skipped.append(kind.decode(errors="replace"))
                continue
            (start, start_tag), (end, end_tag) = nodes[start_node], nodes[end_node]
            if start == end or not start or not end:
                skipped.append("self-loop")
                continue
            weight = "" if number == b"1.0" else number.decode()
            sentence = _sentence(details) if kind != b"RelatedTo" and b"[[" in details else ""
            forward, backward = ends
            if forward:
                line = f"{forward[0]}\t{end}\t{forward[1]}\t{weight}\t{start_tag}\t{sentence}"
                lines[start].append(line.rstrip("\t") + "\n")
                if start in VALUE_WORDS and not backward and forward[1] == EDGE:
                    backward = RELATED, BACK  # "sour AtLocation lemon" still says sour
            if backward:
                line = f"{backward[0]}\t{start}\t{backward[1]}\t{weight}\t{end_tag}\t{sentence}"
                lines[end].append(line.rstrip("\t") + "\n")
        report.skipped.update(skipped)
        report.used += len(batch) - len(skipped)
        if report.used - written > LINES_IN_MEMORY:
            writer.add_lines(Source.conceptnet, lines)
            lines.clear()
            nodes.clear()
            written = report.used
    writer.add_lines(Source.conceptnet, lines)


def _sentence(details: bytes) -> str:
    if not (found := _SENTENCE.search(details)):
        return ""
    text = found[1].decode(errors="replace")
    try:
        text = well_formed(json.loads(text)) if "\\" in text else text[1:-1]
    except ValueError:
        return ""
    return " ".join(text.replace("[[", "").replace("]]", "").lstrip("*").split())
