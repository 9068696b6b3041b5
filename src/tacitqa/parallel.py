"""One ordered map over every core, or over a Ray cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_process_worker: Callable[[Any], Any]


def core_count() -> int:
    """The cores that this process may use; TACITQA_WORKERS overrides it."""
    if (chosen := os.environ.get("TACITQA_WORKERS", "")).isdecimal():
        return max(1, int(chosen))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    make_worker: Callable[[], Callable[[T], R]],
    items: Iterable[T],
    *,
    processes: bool = False,
    chunk_size: int = 1,
    ray: str | None = None,
) -> Iterator[R]:
    """Yield `worker(item)` for each item, in order, holding only a few chunks in memory.

    Threads share one worker, which suits work inside ONNX Runtime. With `processes` or `ray`,
    `make_worker` is pickled and called once in each process, so it opens its own model and graph.
    """
    remaining = iter(items)
    chunks = iter(lambda: list(islice(remaining, chunk_size)), [])
    if ray is not None:
        from tacitqa.parallel_ray import map_on_ray

        yield from map_on_ray(make_worker, chunks, ray)
        return
    cores = core_count()
    if cores == 1:
        yield from map(make_worker(), remaining)
        return
    pool: Executor
    if processes:
        from loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(cores, initializer=_start_process, initargs=(make_worker,))
        run = _run_in_process
    else:
        worker = make_worker()
        pool = ThreadPoolExecutor(cores)

        def run(chunk: list[Any]) -> list[Any]:
            return [worker(item) for item in chunk]

    pending: deque[Future[list[R]]] = deque()
    with pool:
        try:
            for chunk in chunks:
                pending.append(pool.submit(run, chunk))
                if len(pending) > 4 * cores:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


def _start_process(make_worker: Callable[[], Callable[[Any], Any]]) -> None:
    global _process_worker
    _process_worker = make_worker()


def _run_in_process(chunk: list[Any]) -> list[Any]:
    return [_process_worker(item) for item in chunk]
