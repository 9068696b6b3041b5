"""Asking, with the graph on, beside Haystack's extractive reader: speed, F1, memory, cold start.

python benchmarks/ask_speed.py DATA [--questions N]

Half the questions are from SQuAD 2.0 dev and half from shifts-new-wiki, on passages that nothing
was tuned on. Each system has its own process and every core, and they take turns.
"""

import argparse
import os
import platform
import random
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median

import psutil
from question_sets import unseen_part
from tables import show

import tacitqa
from tacitqa.evaluation.metrics import f1
from tacitqa.parallel import core_count, ordered_map

os.environ |= {"HAYSTACK_TELEMETRY_ENABLED": "False", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}

TURNS = 5
COLD_STARTS = 3
QUESTION, TEXT = "What color is the top of Mount Fuji?", "The top of Mount Fuji is covered in snow."
PEER_MODELS = ("deepset/tinyroberta-squad2", "deepset/roberta-base-squad2")
PEER_SCRIPT = """
import sys
from haystack import Document
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader
reader = TransformersExtractiveReader(sys.argv[1])
reader.warm_up()
reader.run(sys.argv[2], [Document(content=sys.argv[3])], top_k=1)
"""


@cache
def answerer(**settings):
    return tacitqa.Answerer(device="cpu", **settings)


def ours(pairs, one_at_a_time=False, **settings):
    def ask(pair):
        return answerer(**settings).ask(*pair).text

    return list(map(ask, pairs) if one_at_a_time else ordered_map(lambda: ask, pairs))


@cache
def peer_reader(model):
    from haystack.utils import ComponentDevice
    from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

    reader = TransformersExtractiveReader(model, ComponentDevice.from_str("cpu"))
    reader.warm_up()
    return reader


def haystack(model, pairs):
    """With its defaults, one question a call, which is all that it offers."""
    from haystack import Document

    found = (
        peer_reader(model).run(asked, [Document(content=text)], top_k=1) for asked, text in pairs
    )
    return [max(each["answers"], key=lambda answer: answer.score).data for each in found]


SYSTEMS = {
    "tacitqa": ours,
    "tacitqa, `--no-graph`": partial(ours, graph=False),
    "tacitqa, one question at a time": partial(ours, one_at_a_time=True),
    "tacitqa, `--precision float32`": partial(ours, precision="float32"),
    **{f"Haystack, `{model}`": partial(haystack, model) for model in PEER_MODELS},
}


@dataclass
class Record:
    seconds: float = 0
    megabytes: float = 0
    answers: list = field(default_factory=list)


@contextmanager
def measured(process_id, record):
    """Add the block's time to `record`, and follow that process's resident memory."""
    done, process = threading.Event(), psutil.Process(process_id)

    def watch():
        with suppress(psutil.Error):
            while not done.wait(0.02):
                record.megabytes = max(record.megabytes, process.memory_info().rss / 1e6)

    threading.Thread(target=watch).start()
    began = time.perf_counter()
    try:
        yield
    finally:
        record.seconds += time.perf_counter() - began
        done.set()


def take_turns(pairs):
    records = {name: Record() for name in SYSTEMS}
    with ExitStack() as stack:
        pools = {
            name: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
            for name in SYSTEMS
        }
        for warming in [pools[name].submit(SYSTEMS[name], [(QUESTION, TEXT)]) for name in SYSTEMS]:
            warming.result()
        size = -(-len(pairs) // TURNS)
        for start in range(0, len(pairs), size):
            for name, pool in pools.items():
                with measured(pool.submit(os.getpid).result(), records[name]):
                    turn = pool.submit(SYSTEMS[name], pairs[start : start + size])
                    records[name].answers += turn.result()
    return records


def cold_starts(commands):
    runs = {name: [Record() for _ in range(COLD_STARTS)] for name in commands}
    for turn in range(COLD_STARTS):
        for name, arguments in commands.items():
            process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
            with measured(process.pid, runs[name][turn]):
                if process.wait():
                    sys.exit(f"{name} failed")
    return runs


def processor():
    info = Path("/proc/cpuinfo")
    if not info.exists():
        return platform.processor()
    name = re.search(r"model name\s*: (.*)", text := info.read_text())
    has_vnni = "avx512_vnni" in text or "avx_vnni" in text
    return f"{name[1] if name else platform.machine()}, {'with' if has_vnni else 'without'} VNNI"


def report_warm(examples):
    records = take_turns([(example.question, example.context) for example in examples])
    rows = []
    for name, record in records.items():
        marks = map(f1, record.answers, (example.answers for example in examples))
        rate, ratio = len(examples) / record.seconds, record.seconds / records["tacitqa"].seconds
        figures = f"{rate:.1f} {ratio:.1f}x {100 * fmean(marks):.1f} {record.megabytes:.0f}"
        rows.append([name, *figures.split()])
    show([f"{len(examples)} questions", "A second", "Time", "F1", "Peak MB"], rows)


def report_cold():
    commands = {
        "tacitqa": ["-m", "tacitqa", "ask", QUESTION, "--text", TEXT, "--device", "cpu"],
        f"Haystack, `{PEER_MODELS[0]}`": ["-c", PEER_SCRIPT, PEER_MODELS[0], QUESTION, TEXT],
    }
    runs = cold_starts(commands)
    seconds = {name: median(run.seconds for run in runs[name]) for name in runs}
    rows = [
        [
            name,
            f"{seconds[name]:.2f}",
            f"{seconds[name] / seconds['tacitqa']:.1f}x",
            f"{max(run.megabytes for run in runs[name]):.0f}",
        ]
        for name in runs
    ]
    show(["One question from a new process", "Seconds", "Time", "Peak MB"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=200, help="F1 needs about 2000")
    arguments = parser.parse_args()
    examples = [
        example
        for name in ("dev-v2.0", "shifts-new-wiki")
        for example in unseen_part(
            arguments.data / f"squad/{name}.json.gz", arguments.questions // 2
        )
    ]
    # In the file's order, neighbours would share a passage, and whatever is cached about it.
    random.Random(0).shuffle(examples)
    print(f"{core_count()} cores of {processor()}\n")
    report_warm(examples)
    # Offline, so that Haystack is not charged for asking the Hub whether its model has changed.
    os.environ["HF_HUB_OFFLINE"] = "1"
    report_cold()


if __name__ == "__main__":
    main()
