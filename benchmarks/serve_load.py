"""Sixteen clients ask a server on loopback at once: its rate beside `predict`'s, and its memory.

    python benchmarks/serve_load.py DATA [--seconds 60]

No question is asked twice. The server and `predict` take turns over the same questions, both with
their models loaded, and every reply is compared with the Python interface's answer.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path

import psutil

import tacitqa
from tacitqa.formats.squad import Example, read_examples

CLIENTS = 16
ROUNDS = 4
WARM_UP = 16


@dataclass
class Run:
    """What the rounds add up to. `memory` is the server's, in MB, after each."""

    questions: int = 0
    errors: int = 0
    differences: int = 0
    serving_seconds: float = 0
    predicting_seconds: float = 0
    health_seconds: list[float] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)


@contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "tacitqa", "serve", "--port", "0", "--token", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (address := process.stdout.readline().strip()):
                sys.exit("the server did not start")
            yield address.removeprefix("http://"), psutil.Process(process.pid)
        finally:
            process.terminate()


def ask_at_once(host: str, examples: Iterator[Example], seconds: float) -> list[tuple]:
    """Each example that was asked before time ran out, with its status and reply."""
    deadline = time.monotonic() + seconds

    def client(_: int) -> list[tuple]:
        replies = []
        with closing(HTTPConnection(host, timeout=300)) as connection:
            while time.monotonic() < deadline and (example := next(examples, None)):
                body = json.dumps({"question": example.question, "text": example.context})
                connection.request("POST", "/api/ask", body, {"Content-Type": "application/json"})
                reply = connection.getresponse()
                replies.append((example, reply.status, json.load(reply)))
        return replies

    with ThreadPoolExecutor(CLIENTS) as pool:
        return [reply for replies in pool.map(client, range(CLIENTS)) for reply in replies]


@contextmanager
def checking_health(host: str, seconds: list[float]) -> Iterator[None]:
    done = threading.Event()

    def check() -> None:
        with closing(HTTPConnection(host, timeout=60)) as connection:
            while not done.wait(0.2):
                start = time.perf_counter()
                connection.request("GET", "/api/health")
                assert json.load(connection.getresponse())["status"] == "ok"
                seconds.append(time.perf_counter() - start)

    with ThreadPoolExecutor(1) as pool:
        checking = pool.submit(check)
        try:
            yield
        finally:
            done.set()
        checking.result()


def predicted(answerer: tacitqa.Answerer, examples: list[Example]) -> dict[str, tacitqa.Answer]:
    rows = [{"id": e.id, "question": e.question, "context": e.context} for e in examples]
    return tacitqa.predict(rows, answerer=answerer).answers


def measure(examples: list[Example], seconds: float) -> Run:
    run, answerer, remaining = Run(), tacitqa.Answerer(), iter(examples[WARM_UP:])
    with serving() as (host, process):
        ask_at_once(host, iter(examples[:WARM_UP]), 300)
        predicted(answerer, examples[:WARM_UP])
        for _ in range(ROUNDS):
            with checking_health(host, run.health_seconds):
                start = time.perf_counter()
                replies = ask_at_once(host, remaining, seconds / ROUNDS)
                run.serving_seconds += time.perf_counter() - start
            if not replies:
                break
            run.memory.append(process.memory_info().rss / 1e6)
            start = time.perf_counter()
            answers = predicted(answerer, [example for example, _, _ in replies])
            run.predicting_seconds += time.perf_counter() - start
            for example, status, reply in replies:
                run.questions += 1
                if status != 200:
                    run.errors += 1
                else:  # `predict` keeps no alternatives
                    run.differences += reply | {"alternatives": []} != answers[example.id].to_dict()
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds squad/dev-v2.0")
    parser.add_argument("--seconds", type=float, default=60, help="how long the clients ask")
    arguments = parser.parse_args()
    examples = list(read_examples(next((arguments.data / "squad").glob("dev-v2.0*"))))
    random.Random(0).shuffle(examples)
    run = measure(examples, arguments.seconds)
    served, direct = run.questions / run.serving_seconds, run.questions / run.predicting_seconds
    health = [1000 * each for each in run.health_seconds]
    rows = {
        f"Questions from {CLIENTS} clients": f"{run.questions:,} in {run.serving_seconds:.0f} s",
        "Errors": run.errors,
        "Answers that differ from `predict`'s": run.differences,
        "Questions a second, `serve`": f"{served:.1f} ({served / direct:.0%} of `predict`)",
        "Questions a second, `predict`": f"{direct:.1f}",
        "Server's memory after each round, MB": ", ".join(f"{each:.0f}" for each in run.memory),
        "Health check: median, slowest": f"{statistics.median(health):.0f}, {max(health):.0f} ms",
    }
    print("| Measure | Result |\n|---|---|")
    print(*(f"| {name} | {value} |" for name, value in rows.items()), sep="\n")
    sys.exit(1 if run.errors or run.differences else 0)


if __name__ == "__main__":
    main()
