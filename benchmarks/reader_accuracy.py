"""What int8 and skimming cost: the default reader beside the float model reading every word.

python benchmarks/reader_accuracy.py DATA [--questions N]

No graph is used, and the SQuAD-style samples are from passages that skimming was not fitted on.
"""

import argparse
from pathlib import Path
from statistics import fmean, stdev

from question_sets import unseen_part
from tables import show

from tacitqa.evaluation.metrics import f1
from tacitqa.formats.squad import read_examples
from tacitqa.parallel import ordered_map
from tacitqa.qa.span_reader import SpanReader


def answer_f1(reader, example):
    best = reader.read(example.question, example.context)[0]
    return f1(example.context[best.start : best.end] if best.score >= 0.5 else "", example.answers)


def finds_subject(reader, example):
    spans = reader.read(example.question, example.context)[:5]
    subject = example.extra["subject"].lower()
    return any(subject in example.context[span.start : span.end].lower() for span in spans)


def row(name, mark, examples, readers):
    def both(example):
        return [100 * mark(reader, example) for reader in readers]

    slow, fast = zip(*ordered_map(lambda: both, examples), strict=True)
    changes = [after - before for before, after in zip(slow, fast, strict=True)]
    change = f"{fmean(changes):+.1f} ± {1.96 * stdev(changes) / len(changes) ** 0.5:.1f}"
    return [name, str(len(examples)), f"{fmean(slow):.1f}", f"{fmean(fast):.1f}", change]


def sets(data, count):
    for name in ("dev-v2.0", "shifts-new-wiki", "shifts-amazon"):
        yield f"`{name}`, F1", answer_f1, unseen_part(data / f"squad/{name}.json.gz", count)
    level2 = list(read_examples(data / "level2/dev.jsonl"))
    reworded = [each for each in level2 if each.kind in ("synonym", "definition")]
    yield "Level 2, reworded, F1", answer_f1, reworded
    attributes = [each for each in level2 if each.kind == "attribute"]
    yield "Level 2, attribute: subject in the top five, %", finds_subject, attributes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=1000, help="from each SQuAD-style set")
    arguments = parser.parse_args()
    readers = [SpanReader(device="cpu", precision=each) for each in ("float32", "auto")]
    rows = (row(*each, readers) for each in sets(arguments.data, arguments.questions))
    show(["Set", "Questions", "Float32", "Default", "Change, 95%"], rows)


if __name__ == "__main__":
    main()
