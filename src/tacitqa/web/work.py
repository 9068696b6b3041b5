"""Work that would block the server: a few threads, a bounded queue, and its progress."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import Context, ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request

from tacitqa.progress import Advance, Listener
from tacitqa.web.failures import Busy

T = TypeVar("T")


@dataclass
class _Job:
    is_abandoned: bool = False
    warnings: list[str] = field(default_factory=list)


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


class Lane:
    """Runs one kind of work, so that a long job of another kind never holds it up."""

    def __init__(self, threads: int, waiting: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._places = threading.Semaphore(threads + waiting)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        if not self._places.acquire(blocking=False):
            raise Busy
        future = self._pool.submit(work)
        future.add_done_callback(lambda _: self._places.release())
        return future

    async def run(self, request: Request, work: Callable[[], T]) -> T:
        """The result of `work`. If the client leaves, it is dropped or stopped at its next step."""
        job, context = _Job(), Context()
        context.run(_job.set, job)
        result = asyncio.wrap_future(self.submit(lambda: context.run(work)))
        departure = asyncio.create_task(_departure(request))
        endings: list[asyncio.Future[Any]] = [result, departure]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            departure.cancel()
            job.is_abandoned = result.cancel()
        if job.is_abandoned:
            raise ClientDisconnect
        return result.result()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


@dataclass(eq=False)
class Step:
    description: str
    total: float | None
    done: float = 0


class Board:
    """A progress listener that keeps the running steps for the page to show.

    Steps that belong to no request, such as loading the reader, also go to `echo`.
    """

    def __init__(self, echo: Listener | None = None) -> None:
        self._echo = echo
        self.steps: list[Step] = []

    @contextmanager
    def __call__(self, description: str, total: float | None) -> Iterator[Advance]:
        step, job = Step(description, total), _job.get()
        echo = None if job else self._echo
        with echo(description, total) if echo else nullcontext() as echoed:

            def advance(amount: float) -> None:
                step.done += amount
                if echoed:
                    echoed(amount)
                if job and job.is_abandoned:
                    raise ClientDisconnect

            self.steps.append(step)
            try:
                yield advance
            finally:
                self.steps.remove(step)


def keep_from_log(record: logging.LogRecord) -> bool:
    """A log filter. A warning about a request may quote it, so it goes to the client instead."""
    job = _job.get()
    if job is None or record.name.startswith("tacitqa.models"):
        return True
    job.warnings.append(record.getMessage())
    return False


def warnings_so_far() -> list[str]:
    """What the library has warned of during the work that calls this."""
    job = _job.get()
    return list(dict.fromkeys(job.warnings)) if job else []
