"""Importing and looking up, beside conceptnet-lite, and building at ten times the size.

    python benchmarks/graph_speed.py DATA

Needs the conceptnet-lite extra. Times are processor seconds on one core. Both loaders start from
the same gzip file and hold ConceptNet alone; our look-ups are on a graph that also has WordNet.
"""

import argparse
import gzip
import io
import os
import random
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

import conceptnet_lite
from conceptnet_lite.db import extract_compressed_dump, load_dump_to_db

import tacitqa
from tacitqa.builders.assembly import Plan, assemble

TERMS = 100
# One edge in ten of the official dump is English at both ends.
OTHER_LINES_PER_ENGLISH = 9
MIXED_ENGLISH_LINES = 40_000
SCALING_ARTICLES = 300


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        work()
    return time.process_time() - start


def read_lines(path: Path) -> list[bytes]:
    with gzip.open(path) as stream:
        return stream.readlines()


def write_lines(path: Path, lines: Iterable[bytes]) -> Path:
    path.write_bytes(gzip.compress(b"".join(lines), 1))
    return path


def row(measure: str, ours: float, theirs: float, unit: str) -> None:
    print(f"| {measure} | {ours:.3g} {unit} | {theirs:.3g} {unit} | {theirs / ours:,.1f}x |")


def compare_imports(name: str, dump: Path) -> Path:
    ours, theirs = dump.with_suffix(".graph"), dump.with_suffix(".lite")

    def load() -> None:
        extract_compressed_dump(dump, delete_compressed_dump=False)
        load_dump_to_db(dump.with_suffix(""), theirs)

    times = seconds(lambda: assemble(ours, Plan(fresh=True, conceptnet=[dump]))), seconds(load)
    row(f"Import, {name}", *times, "s")
    row(f"Disk, {name}", ours.stat().st_size / 1e6, theirs.stat().st_size / 1e6, "MB")
    return theirs


def compare_lookups(name: str, graph: Path, terms: list[str]) -> None:
    """conceptnet-lite is used as its README shows."""

    def theirs(term: str) -> list[tuple[str, str, str, float]]:
        concepts = conceptnet_lite.Label.get(text=term, language="en").concepts
        edges = conceptnet_lite.edges_for(concepts)
        return [(e.start.text, e.relation.name, e.end.text, e.etc["weight"]) for e in edges]

    with tacitqa.Graph(graph) as ours:
        lookups = (ours.lookup, theirs, ours.lookup)
        times = [[seconds(partial(lookup, term)) for lookup in lookups] for term in terms]
    first, peer, again = (sum(column) * 1000 / len(terms) for column in zip(*times, strict=True))
    row(f"First look-up, {name}", first, peer, "ms")
    row(f"Repeated look-up, {name}", again, peer, "ms")


def build_and_measure(output: Path, conceptnet: Path, wikipedia: Path) -> tuple[float, float]:
    time_taken = seconds(
        lambda: tacitqa.build(output, starter=False, conceptnet=conceptnet, wikipedia=wikipedia)
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time_taken, peak / (1e6 if sys.platform == "darwin" else 1e3)


def compare_sizes(edges: Path, articles: list[bytes], scratch: Path) -> None:
    print("\n| Inputs | Build | Peak memory |\n|---|---|---|")
    pages = write_lines(scratch / "pages.gz", articles)
    first = 0.0
    for times in (1, 10):
        inputs = [scratch / f"{times}-{name}.gz" for name in ("edges", "pages")]
        for repeated, source in zip(inputs, (edges, pages), strict=True):
            repeated.write_bytes(source.read_bytes() * times)
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            took, peak = pool.submit(build_and_measure, scratch / f"{times}.db", *inputs).result()
        first = first or took
        print(f"| {times} times | {took:.1f} s ({took / first:.1f}x) | {peak:.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=SCALING_ARTICLES, help="for the scaling")
    args = parser.parse_args()
    os.environ["TACITQA_WORKERS"] = "1"
    tacitqa.default_graph()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        edges = Path(shutil.copy(args.data / "conceptnet/english-part.csv.gz", scratch))
        with gzip.open(args.data / "wikipedia/articles.jsonl.gz") as stream:
            compare_sizes(edges, list(islice(stream, args.articles)), scratch)

        print("\n| Measure | tacitqa | conceptnet-lite | Ratio |\n|---|---|---|---|")
        english = read_lines(edges)
        official = read_lines(args.data / "conceptnet/official-sample.csv.gz")
        others = cycle(line for line in official if line.count(b"\t/c/en/") < 2)
        mixed = [
            line
            for edge in random.Random(0).sample(english, MIXED_ENGLISH_LINES)
            for line in (edge, *islice(others, OTHER_LINES_PER_ENGLISH))
        ]
        starts = [line.split(b"\t")[2].split(b"/")[3].decode() for line in english]
        terms = {
            "terms drawn by their edges": random.Random(0).sample(starts, TERMS),
            "terms drawn evenly": random.Random(0).sample(sorted(set(starts)), TERMS),
        }
        del english, starts
        compare_imports("a tenth English", write_lines(scratch / "mixed.csv.gz", mixed))
        conceptnet_lite.connect(compare_imports("all English", edges))
        for name, drawn in terms.items():
            compare_lookups(name, scratch / "1.db", sorted(set(drawn)))


if __name__ == "__main__":
    main()
