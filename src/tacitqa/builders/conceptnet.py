"""ConceptNet: the assertions dump, or a conceptnet-lite database."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tacitqa import limits, progress
from tacitqa.builders import conceptnet_database
from tacitqa.builders.inputs import Report, version_of
from tacitqa.errors import LimitError
from tacitqa.formats.decoding import open_binary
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
_BLOCK_BYTES = 4 * 2**20
_NUMBER = r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
# Every well-formed line matches, and gives all its groups only if it is English at both ends.
_LINE = re.compile(
    r"\t/r/([^\t\n]+)\t(?:/c/en/([^\t\n]+)\t/c/en/([^\t\n]+)\t(\{.*\})|/c/[^\t\n]+\t[^\t\n]+\t\{)"
)
_WEIGHT = re.compile(rf'"weight": ?({_NUMBER})')
_SENTENCE = re.compile(r'"surfaceText": ?("(?:[^"\\]|\\.)*")')


def add(writer: Writer, paths: Sequence[Path]) -> list[Report]:
    reports = [Report(path) for path in paths]
    with writer.replacing(Source.conceptnet, version_of(paths), paths):
        for report in reports:
            with open_binary(report.path) as stream:
                is_database = stream.read(15) == b"SQLite format 3"
            read = conceptnet_database.batches if is_database else _batches
            _add_edges(writer, read(report), report)
            report.finish("ConceptNet edges between English terms")
    return reports


class _Nodes(dict[str, tuple[str, str]]):
    """A node's key and sense tag. The term is the first segment, and the rest is its sense."""

    def __missing__(self, node: str) -> tuple[str, str]:
        term, _, tag = node.partition("/")
        self[node] = found = normalize(term), tag.strip("/")
        return found


def _add_edges(writer: Writer, batches: Iterator[list[tuple[str, ...]]], report: Report) -> None:
    """Lines are packed here, without making Evidence, which would take three times as long."""
    nodes, held = _Nodes(), 0
    lines: dict[str, list[str]] = defaultdict(list)
    with progress.step(f"Reading {report.path.name}, edges") as advance:
        for batch in batches:
            skipped = []
            for kind, start, end, details in batch:
                if not start or not (ends := _TYPES.get(kind)):
                    skipped.append(kind if start or kind == "ExternalURL" else "not English")
                    continue
                (start, start_tag), (end, end_tag) = nodes[start], nodes[end]
                if start == end or not start or not end:
                    skipped.append("self-loop")
                    continue
                found = _WEIGHT.search(details, max(0, details.rfind('"weight"')))
                weight = found[1] if found and found[1] != "1.0" else ""
                forward, backward = ends
                if not backward and start in VALUE_WORDS and forward and forward[1] == EDGE:
                    backward = RELATED, BACK  # "sour AtLocation lemon" still says sour
                sentence = _sentence(details) if "[[" in details and kind != "RelatedTo" else ""
                if forward:
                    line = f"{forward[0]}\t{end}\t{forward[1]}\t{weight}\t{start_tag}\t{sentence}"
                    lines[start].append(line.rstrip("\t") + "\n")
                if backward:
                    line = f"{backward[0]}\t{start}\t{backward[1]}\t{weight}\t{end_tag}\t{sentence}"
                    lines[end].append(line.rstrip("\t") + "\n")
            report.skipped += Counter(skipped)
            report.used += len(batch) - len(skipped)
            advance(len(batch))
            if report.used - held > LINES_IN_MEMORY:
                writer.add_lines(Source.conceptnet, lines)
                lines.clear()
                nodes.clear()
                held = report.used
    writer.add_lines(Source.conceptnet, lines)


def _sentence(details: str) -> str:
    if not (found := _SENTENCE.search(details)):
        return ""
    try:
        text = json.loads(found[1]) if "\\" in found[1] else found[1][1:-1]
    except ValueError:
        return ""
    text = text.replace("[[", "").replace("]]", "").lstrip("*")
    return " ".join(text.encode(errors="replace").decode().split())


def _batches(report: Report) -> Iterator[list[tuple[str, ...]]]:
    """The dump's edges, found by one search of each block and not line by line."""
    lines_before = 0
    with open_binary(report.path) as stream:
        while block := stream.read(_BLOCK_BYTES):
            block += (rest := stream.readline(limits.LINE_BYTES))
            if len(rest) == limits.LINE_BYTES:
                raise LimitError(f"{report.path}: a line is longer than the limit")
            text = block.decode(errors="replace").removesuffix("\n")
            edges, count = _LINE.findall(text), text.count("\n") + 1
            if len(edges) != count:
                for number, line in enumerate(text.split("\n"), lines_before + 1):
                    if line.strip() and not _LINE.search(line):
                        report.add_malformed(number)
            lines_before += count
            yield edges
