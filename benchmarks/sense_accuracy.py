"""Accuracy of `sense` on seeded samples of the dev sets, with and without the graph.

python benchmarks/sense_accuracy.py DATA [--rows N] [--graph FILE] [--model NAME] [--task TASK]...

The constants in `tacitqa.sense` were fitted on the rows that a sample of 500 leaves out.
"""

import argparse
import random
from pathlib import Path
from statistics import fmean

from tacitqa import sense
from tacitqa.evaluation.sense import Prediction, predict_items, score
from tacitqa.formats.tasks import Item, read_items

DEV_FILES = {
    "comve-a": "comve/dev/subtaskA_dev_data.csv",
    "comve-b": "comve/dev/subtaskB_dev_data.csv",
    "comve-c": "comve/dev/subtaskC_dev_data.csv",
    "mnli": "multinli/dev_matched.jsonl.gz",
    "socialiqa": "socialiqa/dev.jsonl",
}
GRAPH_VOTES_IN = ("check", "comve-a", "comve-c")


def sample(data, task, rows):
    """The rows that `tacitqa sense evaluate --sample` takes."""
    items = read_items(task, data / DEV_FILES[task], labelled=True)
    random.Random(0).shuffle(items)
    return items[:rows]


def score_check(judge, pairs):
    """One statement of each ComVE A pair, alone: sensible and not in turn. "1" is nonsense."""
    items, predictions, gaps = [], [], [[] for _ in range(10)]
    for number, pair in enumerate(pairs):
        is_nonsense = number % 2
        text = pair.texts[int(pair.label) if is_nonsense else 1 - int(pair.label)]
        chance = judge.check(text).probability
        items.append(Item(pair.id, (text,), (str(is_nonsense),)))
        chances = {"0": chance, "1": 1 - chance}
        predictions.append(Prediction(pair.id, str(int(chance < 0.5)), chances))
        gaps[min(int(10 * chance), 9)].append(1 - chance - is_nonsense)
    error = sum(abs(fmean(gap)) * len(gap) for gap in gaps if gap) / len(pairs)
    return score("comve-a", items, predictions), f"calibration error {error:.3f}"


def measure(judge, data, task, rows):
    if task == "check":
        return score_check(judge, sample(data, "comve-a", rows))
    items = sample(data, task, rows)
    scores = score(task, items, predict_items(task, judge.system(task), items))
    return scores, f"{scores.failed} rows failed" if scores.failed else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=500)
    parser.add_argument("--graph", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--task", action="append", choices=["check", *DEV_FILES])
    args = parser.parse_args()
    judge = sense.Sense(args.model, graph=args.graph or True)
    alone = sense.Sense(args.model, graph=False)
    print("| Task | Rows | Score | No graph | Baseline | Log loss | |\n|" + "---|" * 7)
    for task in args.task or ["check", *DEV_FILES]:
        scores, note = measure(judge, args.data, task, args.rows)
        without = measure(alone, args.data, task, args.rows)[0] if task in GRAPH_VOTES_IN else None
        figures = [f"{scores.value:.1f}", without and f"{without.value:.1f}"]
        figures += [f"{scores.baseline:.1f}", scores.log_loss and f"{scores.log_loss:.3f}"]
        cells = [task, str(scores.count), *(figure or "" for figure in figures), note]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
