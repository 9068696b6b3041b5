"""The other commands, from a new process and from Python: python benchmarks/command_speed.py DATA

Each time is the median of three runs. Python's leaves out start-up, and its caches are warm.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from tables import show

import tacitqa

RUNS = 3


def seconds(job: Callable[[], object], runs: int = RUNS) -> str:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return f"{median(times):.3f}"


def command(*arguments: object) -> Callable[[], object]:
    line = [sys.executable, "-m", "tacitqa", *map(str, arguments)]
    return partial(subprocess.run, line, check=True, capture_output=True)


def main(data: Path, folder: Path) -> None:
    graph, facts, rows = folder / "graph.db", folder / "facts.csv", folder / "rows.jsonl"
    facts.write_text("subject,relation,object\nzorblat,color,blue\n", encoding="utf-8")
    squad, export = data / "squad/dev-v1.1.json.gz", folder / "export.csv"
    jobs = {
        "`--help`": (command("--help"), None),
        "`lookup snow`": (
            command("lookup", "snow"),
            lambda: tacitqa.default_graph().lookup("snow"),
        ),
        "`build --fresh`": (
            command("build", "-o", graph, "--fresh"),
            partial(tacitqa.build, graph, fresh=True),
        ),
        "`build --facts`, one fact": (
            command("build", "-o", graph, "--facts", facts),
            partial(tacitqa.build, graph, facts=facts),
        ),
        "`export --around snow`": (
            command("export", "-o", export, "--around", "snow"),
            partial(tacitqa.export, export, around="snow"),
        ),
        "`generate --limit 100`": (
            command("generate", squad, "-o", rows, "--limit", 100),
            partial(tacitqa.generate_file, squad, rows, limit=100),
        ),
    }
    table = [[name, *(seconds(job) if job else "" for job in pair)] for name, pair in jobs.items()]
    table.append(["`export`, whole, one run", seconds(command("export", "-o", export), 1), ""])
    show(["Seconds", "Command", "Python"], table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
