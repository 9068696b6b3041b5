"""How accurate asking is: python benchmarks/ask_accuracy.py DATA [--part NAME]...

The parts are level2, plain, readers and controls. Together they take about ten minutes.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean

from controls import published_algorithm, with_shuffled_graph
from fit_calibration import RememberingReader, is_right
from question_sets import OWN, answers_cut_out, is_for_tuning, unseen_part
from tables import show

import tacitqa
from tacitqa import Answer, Answerer
from tacitqa.evaluation.metrics import exact_match, f1
from tacitqa.formats.squad import Example, read_examples
from tacitqa.parallel import ordered_map

READERS = [None, "deepset/bert-base-cased-squad2", "deepset/roberta-base-squad2"]
KINDS = {
    "overall": ("attribute", "synonym", "definition", "override", "unanswerable"),
    "attribute": ("attribute",),
    "synonym and definition": ("synonym", "definition"),
    "override": ("override",),
    "unanswerable": ("unanswerable",),
}
NOT_EXTRACTIVE = ("yes_no", "either_or", "comparison", "meaning")
Pairs = list[tuple[Example, Answer]]


def ask(answerer: Answerer, examples: Sequence[Example]) -> Pairs:
    answers = ordered_map(lambda: lambda each: answerer.ask(each.question, each.context), examples)
    return list(zip(examples, answers, strict=True))


def score(pairs: Iterable[tuple[Example, Answer]], metric: Callable = f1) -> str:
    return f"{100 * mean(metric(answer.text, each.answers) for each, answer in pairs):.1f}"


def of_kinds(pairs: Pairs, kinds: Sequence[str]) -> Pairs:
    return [pair for pair in pairs if pair[0].kind in kinds]


def share_right(pairs: Pairs) -> str:
    right = [answer.text is not None and is_right(each, answer) for each, answer in pairs]
    return f"{100 * mean(right):.1f}% of {len(right)}"


def sure(pairs: Pairs) -> Pairs:
    return [(each, answer) for each, answer in pairs if answer.text and answer.score >= 0.8]


def level2(data: Path, answerer: Answerer) -> None:
    shared = list(read_examples(data / "level2/dev.jsonl"))
    sets = {
        "level-2 dev": shared,
        "its unread half": [each for each in shared if not is_for_tuning(each, one_in=2)],
        "held out": list(read_examples(OWN / "everyday-heldout.jsonl")),
    }
    runs = [[ask(a, rows) for a in (answerer.without_graph(), answerer)] for rows in sets.values()]
    rows = [
        [name, *(" / ".join(score(of_kinds(pairs, kinds)) for pairs in run) for run in runs)]
        for name, kinds in KINDS.items()
    ]
    rows.append(
        ["right, of answers scored 0.8 or more", *(share_right(sure(run[1])) for run in runs)]
    )
    show(["F1, reader alone / with the graph", *sets], rows)
    asked = [(kind, (kind,)) for kind in NOT_EXTRACTIVE] + [("all", NOT_EXTRACTIVE)]
    show(["Held out", "Right"], [(name, share_right(of_kinds(runs[2][1], k))) for name, k in asked])
    plain = [
        Example(each.id, each.extra["base_question"], each.context, each.answers, each.starts)
        for each in shared
        if each.kind in KINDS["synonym and definition"]
    ]
    first_worded = score(ask(answerer.without_graph(), plain))
    print(f"Reader alone, on the reworded questions as first worded: {first_worded}\n")


def plain(data: Path, answerer: Answerer) -> None:
    squad = list(read_examples(data / "squad/dev-v2.0.json.gz"))
    reviews = unseen_part(data / "squad/shifts-amazon.json.gz", 2500)
    sets = {
        "SQuAD 2.0 dev, whole": squad,
        "SQuAD 2.0 dev, not tuned on": [each for each in squad if not is_for_tuning(each)],
        "New Wikipedia": unseen_part(data / "squad/shifts-new-wiki.json.gz", 2500),
        "Reviews": reviews,
        "Reviews, answers cut out": answers_cut_out(reviews),
    }
    rows = []
    for name, examples in sets.items():
        alone, whole = ask(answerer.without_graph(), examples), ask(answerer, examples)
        rows.append(
            [
                name,
                f"{len(examples):,}",
                score(alone),
                score(whole),
                share_right(sure(whole) or whole),
            ]
        )
    show(["F1", "Questions", "Reader alone", "With the graph", "Right at 0.8 or more"], rows)


def readers(data: Path, answerer: Answerer) -> None:
    sets = [
        unseen_part(data / "squad/dev-v2.0.json.gz", 1000),
        list(read_examples(data / "level2/dev.jsonl")),
    ]
    rows = []
    for model in READERS:
        whole = Answerer(reader=RememberingReader(model)) if model else answerer
        runs = [ask(a, examples) for examples in sets for a in (whole.without_graph(), whole)]
        rows.append(
            [whole.model_name, *(f"{score(run, exact_match)} / {score(run)}" for run in runs)]
        )
    show(["EM / F1", "SQuAD 2.0 alone", "with the graph", "Level 2 alone", "with the graph"], rows)


def controls(data: Path, answerer: Answerer) -> None:
    reader, graph = answerer.reader, answerer.graph
    level = list(read_examples(data / "level2/dev.jsonl"))
    squad = unseen_part(data / "squad/dev-v2.0.json.gz", 1000)

    def published(examples: Sequence[Example]) -> Pairs:
        texts = [
            published_algorithm(reader, graph, each.question, each.context) for each in examples
        ]
        return [
            (each, Answer(each.question, t, "text", 1))
            for each, t in zip(examples, texts, strict=True)
        ]

    with tempfile.TemporaryDirectory() as folder:
        sources = {
            "conceptnet": data / "conceptnet/english-part.csv.gz",
            "wikipedia": [data / "wikipedia/articles.jsonl.gz"],
        }
        systems = {
            "Default graph": answerer,
            "Default, plus ConceptNet and Wikipedia": Answerer(
                reader=reader, graph=tacitqa.build(Path(folder, "all.db"), **sources)
            ),
            "Those sources with `--no-starter`": Answerer(
                reader=reader,
                graph=tacitqa.build(Path(folder, "bare.db"), starter=False, **sources),
            ),
            "Default, objects shuffled": with_shuffled_graph(reader, graph),
        }
        runs = {name: (ask(system, level), ask(system, squad)) for name, system in systems.items()}
    runs["Published algorithm, default graph"] = published(level), published(squad)
    rows = [
        [
            name,
            f"{score(on_squad, exact_match)} / {score(on_squad)}",
            f"{score(on_level, exact_match)} / {score(on_level)}",
            *(score(of_kinds(on_level, kinds)) for kinds in list(KINDS.values())[1:]),
        ]
        for name, (on_level, on_squad) in runs.items()
    ]
    show(["Default reader", "SQuAD 2.0 EM / F1", "Level 2 EM / F1", *list(KINDS)[1:]], rows)


PARTS = {part.__name__: part for part in (level2, plain, readers, controls)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=PARTS)
    arguments = parser.parse_args()
    default = Answerer(reader=RememberingReader())
    for name in arguments.part or PARTS:
        PARTS[name](arguments.data, default)
