"""How right the graph's attribute facts are.

    python benchmarks/graph_quality.py DATA [--graph FILE] [--sample N]

The builders are measured alone, on a graph built with --no-starter from the ConceptNet, Wikipedia
and ATOMIC files in DATA (or on FILE, built that way). The starter facts are measured against the
human labels in DATA/attributes.
"""

import argparse
import csv
import gzip
import json
import random
import tempfile
from pathlib import Path

import tacitqa
from tacitqa.evaluation.metrics import exact_match
from tacitqa.kg.evidence import Source
from tacitqa.kg.graph import Graph
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.triples import ANSWER_CONFIDENCE, VARIES, Triple

# A column of the physical-commonsense labels -> the relation and value that say the same.
PROPERTIES = {
    "cold": ("temperature", "cold"),
    "hot": ("temperature", "hot"),
    "fast": ("speed", "fast"),
    "hard": ("hardness", "hard"),
    "heavy": ("weight", "heavy"),
    "light_weight": ("weight", "light"),
    "large": ("size", "large"),
    "smooth": ("texture", "smooth"),
}
LINKED = ("category", "part")


def same(relation: str, value: str, other: str) -> bool:
    group = RELATIONS[relation].group_of(value)
    return group is not None and group == RELATIONS[relation].group_of(other)


def share(right: int, total: int) -> str:
    return f"{right / max(total, 1):.1%} ({right} of {total})"


def top_fact(graph: Graph, subject: str, relation: str) -> Triple | None:
    return next(iter(graph.lookup(subject, relation)), None)


def level2(graph: Graph, data: Path) -> dict[str, str]:
    rows = map(json.loads, (data / "level2/dev.jsonl").read_text(encoding="utf-8").splitlines())
    right = [
        bool(fact and exact_match(fact.object, row["answers"]["text"]))
        for row in rows
        if row["kind"] == "attribute"
        for fact in [top_fact(graph, row["subject"], row["relation"])]
    ]
    parts = {"all": right, "even rows (studied)": right[::2], "odd rows (not studied)": right[1::2]}
    return {f"Top fact right, {name}": share(sum(part), len(part)) for name, part in parts.items()}


def colors(data: Path) -> list[tuple[str, str, float]]:
    with (data / "attributes/coda-colors.tsv").open(encoding="utf-8") as stream:
        rows = csv.DictReader(stream, delimiter="\t")
        return [(row["object"], row["color"], float(row["agreement"])) for row in rows]


def coda(graph: Graph, data: Path) -> dict[str, str]:
    tops = [(top_fact(graph, name, "color"), color, level) for name, color, level in colors(data)]
    agreed = [
        bool(f and same("color", f.object, color)) for f, color, level in tops if level >= 0.6
    ]
    silent = [
        not f or f.object == VARIES or f.confidence < ANSWER_CONFIDENCE
        for f, _, level in tops
        if level < 0.3
    ]
    return {
        "CoDa colors right, agreement 0.6 or more": share(sum(agreed), len(agreed)),
        "CoDa objects given no color, agreement under 0.3": share(sum(silent), len(silent)),
    }


def starter_value(graph: Graph, subject: str, relation: str) -> str | None:
    fact = top_fact(graph, subject, relation)
    return fact.object if fact and Source.starter.name in fact.sources else None


def starter_colors(graph: Graph, data: Path) -> dict[str, str]:
    rows = [(starter_value(graph, name, "color"), *rest) for name, *rest in colors(data)]
    agreed = [(value, color) for value, color, level in rows if level >= 0.6]
    right = [same("color", value, color) for value, color in agreed if value]
    varied = [value == VARIES for value, _, level in rows if value and level < 0.3]
    return {
        "Starter: CoDa objects covered, agreement 0.6 or more": share(len(right), len(agreed)),
        "Starter: of those, color right": share(sum(right), len(right)),
        'Starter: "varies" where covered and agreement is under 0.3': share(
            sum(varied), len(varied)
        ),
    }


def starter_properties(graph: Graph, data: Path) -> dict[str, str]:
    with gzip.open(data / "attributes/physical-commonsense.csv.gz", "rt") as stream:
        rows = list(csv.DictReader(stream))
    labels = [
        (starter_value(graph, row["objectUID"], relation), relation, value, row[column] == "1")
        for row in rows
        for column, (relation, value) in PROPERTIES.items()
        if row[column] in ("0", "1")
    ]
    right = [
        same(r, said, value) == true
        for said, r, value, true in labels
        if said not in (None, VARIES)
    ]
    known = sum(
        any(Source.starter.name in fact.sources for fact in graph.lookup(row["objectUID"]))
        for row in rows
    )
    return {
        "Starter: physical-commonsense objects covered": share(known, len(rows)),
        "Starter: labels on eight properties covered": share(len(right), len(labels)),
        "Starter: of those, agreeing with people": share(sum(right), len(right)),
    }


def print_sample(graph: Graph, count: int, seed: int, without_links: bool) -> None:
    """Facts that could be answers, without their confidence or sources, to be labelled blind."""
    chance = random.Random(seed)
    facts = [
        fact
        for term in sorted(chance.sample(graph.terms(), 40 * count))
        for fact in graph.lookup(term)
        if fact.subject == term
        and fact.relation in RELATIONS
        and fact.confidence >= ANSWER_CONFIDENCE
        and not (without_links and fact.relation in LINKED and "wordnet" in fact.sources)
    ]
    for number, fact in enumerate(chance.sample(facts, count), 1):
        sense = graph.sense(fact.sense) if fact.sense else None
        print(number, fact.subject, fact.relation, fact.object, sense and sense.gloss, sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--graph", type=Path)
    parser.add_argument("--sample", type=int, help="print this many confident facts instead")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without-links", action="store_true", help="WordNet's kinds and parts")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        graph = (
            Graph(args.graph)
            if args.graph
            else tacitqa.build(
                Path(scratch, "graph.db"),
                starter=False,
                conceptnet=args.data / "conceptnet/english-part.csv.gz",
                wikipedia=sorted(args.data.glob("wikipedia/*")),
                atomic=sorted(args.data.glob("atomic/*")),
            )
        )
        with graph:
            if args.sample:
                return print_sample(graph, args.sample, args.seed, args.without_links)
            results = level2(graph, args.data) | coda(graph, args.data)
    default = tacitqa.default_graph()
    results |= starter_colors(default, args.data) | starter_properties(default, args.data)
    print("| Measure | Result |\n|---|---|")
    for name, result in results.items():
        print(f"| {name} | {result} |")


if __name__ == "__main__":
    main()
