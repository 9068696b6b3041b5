"""Train every system through the command line, score it in a new process, and print the table.

    python benchmarks/training_table.py DATA WORK [NAME...]

It takes about 30 CPU minutes. Models and finished steps are kept in WORK and are not repeated.
The name "generated" stands for a second table: the default reader, before and after fine-tuning
on WORK/generated.jsonl, which is generated from SQuAD train if it is not there.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_READER = "deepset/tinyroberta-squad2"
A, B, C = (f"DATA/comve/train/subtask{letter}_data_all.csv" for letter in "ABC")
DEV_A, DEV_B, DEV_C = (f"DATA/comve/dev/subtask{letter}_dev_data.csv" for letter in "ABC")
MNLI, DEV_MNLI = "DATA/multinli/train-sample.tsv.gz", "DATA/multinli/dev_matched.jsonl.gz"
EUROPARL = "DATA/europarl/sample.en.gz"
QUICKLY = "--epochs 1 --learning-rate"


class Row(NamedTuple):
    """With no `training`, `model` is scored as it is."""

    task: str
    model: str
    training: str
    scoring: str


ROWS = {
    "lstm": Row("babi", "lstm", "DATA/babi/train_qa.jsonl.gz", "DATA/babi/test_qa.jsonl.gz"),
    "comve-a": Row("comve-a", "FacebookAI/roberta-base", f"{A} {QUICKLY} 5e-5 --freeze 6", DEV_A),
    "mnli": Row(
        "mnli", MINILM, f"{MNLI} {QUICKLY} 1.5e-4 --limit 4000", f"{DEV_MNLI} --limit 2000"
    ),
    "reader": Row(
        "reader",
        MINILM,
        f"WORK/squad-sample.jsonl {QUICKLY} 2e-4 --batch-size 8",
        "DATA/squad/dev-v1.1.json.gz --no-graph --sample 500",
    ),
    "comve-b": Row("comve-b", MINILM, f"{B} {QUICKLY} 1.5e-4 --batch-size 32 --limit 2000", DEV_B),
    "socialiqa": Row(
        "socialiqa",
        MINILM,
        f"DATA/socialiqa/train.jsonl.gz {QUICKLY} 1e-4 --limit 1500",
        "DATA/socialiqa/dev.jsonl --limit 1000",
    ),
    "xgboost": Row("mnli", "xgboost", MNLI, DEV_MNLI),
    "bimpm": Row("mnli", "bimpm", f"{MNLI} --epochs 3", DEV_MNLI),
    "wordnet": Row("mnli", "wordnet", MNLI, DEV_MNLI),
    "seq2seq": Row("comve-c", "seq2seq", f"{C} --epochs 3", DEV_C),
    "gpt2": Row(
        "comve-c",
        "distilbert/distilgpt2",
        f"{C} {QUICKLY} 2e-4 --freeze 2 --limit 300",
        f"{DEV_C} --limit 100",
    ),
    "t5": Row(
        "comve-c",
        "google/flan-t5-small",
        f"{C} {QUICKLY} 5e-4 --limit 300",
        f"{DEV_C} --limit 100",
    ),
    **{
        f"{order}-gram-{text}": Row("comve-a", "ngram", f"{EUROPARL} --order {order} {flag}", DEV_A)
        for order in (3, 4)
        for text, flag in (("clean", "--clean"), ("raw", "--no-clean"))
    },
    "3-gram-comve": Row("comve-a", "ngram", A, DEV_A),
    "perplexity-gpt2": Row("comve-a", "distilbert/distilgpt2", "", DEV_A),
    "perplexity-bert": Row(
        "comve-a", "distilbert/distilbert-base-uncased", "", f"{DEV_A} --limit 200"
    ),
}
NAMES = [*ROWS, "generated"]
SQUAD_SAMPLE = 2000
ON_GENERATED = f"WORK/generated-sample.jsonl {QUICKLY} 2e-5 --batch-size 8 --freeze 3"
GENERATED_SAMPLE = 1000


class Bench:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        work.mkdir(parents=True, exist_ok=True)

    def tacitqa(self, step: str, command: str) -> dict:
        """What the command prints, with the CPU minutes that it took."""
        saved = self.work / f"{step}.json"
        if not saved.exists():
            print(f"tacitqa {command}", file=sys.stderr)
            arguments = [
                word.replace("DATA", str(self.data)).replace("WORK", str(self.work))
                for word in command.split()
            ]
            before = os.times()
            done = subprocess.run(
                [sys.executable, "-m", "tacitqa", *arguments, "--json"], stdout=subprocess.PIPE
            )
            # Rows that cannot be judged fail the command, but are scored as wrong.
            if not done.stdout:
                sys.exit(f"{step} failed")
            seconds = sum(os.times()[2:4]) - sum(before[2:4])
            saved.write_text(json.dumps(json.loads(done.stdout) | {"minutes": seconds / 60}))
        return json.loads(saved.read_text())

    def train(self, name: str, row: Row) -> dict:
        if "squad-sample" in row.training:
            self.write_squad_sample()
        command = f"train {row.task} {row.training} --model {row.model} -o WORK/{name} --overwrite"
        return self.tacitqa(f"{name}.train", command)

    def write_squad_sample(self) -> None:
        """The file is in order of article, so its first rows are no sample."""
        with gzip.open(self.data / "squad/train-v1.1.json.gz") as stream:
            articles = json.load(stream)["data"]
        rows = [
            {"context": paragraph["context"], **question}
            for article in articles
            for paragraph in article["paragraphs"]
            for question in paragraph["qas"]
        ]
        self.write_sample("squad-sample.jsonl", list(map(json.dumps, rows)), SQUAD_SAMPLE)

    def write_sample(self, name: str, lines: list[str], count: int) -> None:
        chosen = random.Random(0).sample(lines, min(count, len(lines)))
        (self.work / name).write_text("\n".join(chosen), "utf-8")

    def line(self, name: str, row: Row) -> str:
        trained = self.train(name, row) if row.training else {"rows": 0, "minutes": 0}
        model = f"WORK/{name}" if row.training else row.model
        command = "evaluate" if row.task == "reader" else f"sense evaluate {row.task}"
        found = self.tacitqa(f"{name}.score", f"{command} {row.scoring} --model {model}")
        if row.task == "reader":
            cells = [f"{found['exact']:.1f} EM, {found['f1']:.1f} F1", "", found["total"]]
        else:
            loss = f", log loss {found['log_loss']:.3f}" if found["log_loss"] else ""
            cells = [f"{found['value']:.1f}{loss}", f"{found['baseline']:.1f}", found["count"]]
        cells = [name, *cells, f"{trained['rows']:,}", f"{trained['minutes']:.1f}"]
        return f"| {' | '.join(map(str, cells))} |"

    def train_on_generated(self) -> dict:
        source = self.work / "generated.jsonl"
        if not source.exists():
            self.write_squad_sample()
            command = ["generate", self.work / "squad-sample.jsonl", "-o", source]
            subprocess.run([sys.executable, "-m", "tacitqa", *command], check=True)
        lines = source.read_text("utf-8").strip().split("\n")
        reworded = [line for line in lines if json.loads(line)["kind"] != "base"]
        self.write_sample("generated-sample.jsonl", reworded, GENERATED_SAMPLE)
        return self.train("generated", Row("reader", DEFAULT_READER, ON_GENERATED, ""))

    def generated(self) -> str:
        trained = self.train_on_generated()
        table = [
            f"{trained['rows']} rows, {trained['minutes']:.1f} minutes; {trained['left_out']}\n",
            "| Reader | Level 2 F1 | By kind | SQuAD 2.0 F1 | Answerable | Unanswerable |",
            "|---|---|---|---|---|---|",
        ]
        for when, model in (("before", DEFAULT_READER), ("after", "WORK/generated")):
            options = f"--model {model} --no-graph"
            level2 = self.tacitqa(f"{when}.level2", f"evaluate DATA/level2/dev.jsonl {options}")
            squad = self.tacitqa(
                f"{when}.squad", f"evaluate DATA/squad/dev-v2.0.json.gz --sample 500 {options}"
            )
            kinds = ", ".join(f"{kind} {of['f1']:.1f}" for kind, of in level2["by_kind"].items())
            parts = " | ".join(f"{squad[key]:.1f}" for key in ("f1", "HasAns_f1", "NoAns_f1"))
            table.append(f"| {when} | {level2['f1']:.1f} | {kinds} | {parts} |")
        return "\n".join(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("names", nargs="*", help=f"some of: {', '.join(NAMES)}")
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.work)
    print("| System | Score | Baseline | Scored on | Trained on | CPU minutes |")
    print("|---|---|---|---|---|---|")
    for name in arguments.names or NAMES:
        print(f"\n{bench.generated()}" if name == "generated" else bench.line(name, ROWS[name]))


if __name__ == "__main__":
    main()
