"""The time that `generate` takes beside `predict`, over the same SQuAD questions.

    python benchmarks/generate_speed.py DATA [--questions N]

Each command runs twice, in turn, as a new process, so start-up and cold caches count.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def timed(*arguments: object) -> tuple[float, float]:
    """Wall and CPU seconds."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "tacitqa", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=1_500)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    dataset = arguments.data / "squad" / "dev-v1.1.json.gz"
    times = {"generate": [], "predict": []}
    with tempfile.TemporaryDirectory() as folder:
        # The short first round converts the models, and isn't counted.
        for limit in (20, *[arguments.questions] * arguments.rounds):
            for command, taken in times.items():
                taken.append(
                    timed(command, dataset, "-o", Path(folder, "out.json"), "--limit", limit)
                )
    print(f"| {arguments.questions:,} questions | Seconds | CPU seconds |\n|---|---|---|")
    for command, taken in times.items():
        wall, cpu = min(taken[1:])
        print(f"| `{command}` | {wall:.1f} | {cpu:.1f} |")


if __name__ == "__main__":
    main()
