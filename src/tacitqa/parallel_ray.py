"""The Ray Data back end of `parallel.ordered_map`."""

import logging
import os
import pickle
import socket
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from tacitqa.errors import InputError, MissingExtraError, TacitError

# Input is sent in rounds of this size, so a dump of any length takes bounded memory.
_ROUND_BYTES = 128 * 2**20
_BLOCKS_FOR_EACH_CORE = 8
_CONNECT_SECONDS = 5

# Ray reuses its processes, and each keeps the worker of the job that it last served.
_workers: dict[str, Callable[[Any], Any]] = {}


def map_on_ray(
    make_worker: Callable[[], Callable[[Any], Any]], chunks: Iterable[list[Any]], address: str
) -> Iterator[Any]:
    with _connected(address) as ray:
        run = partial(_run_chunk, uuid.uuid4().hex, ray.cloudpickle.dumps(make_worker))
        for rows in _rounds(chunks):
            blocks = _BLOCKS_FOR_EACH_CORE * max(1, int(ray.cluster_resources().get("CPU", 1)))
            dataset = ray.data.from_items(rows, override_num_blocks=min(blocks, len(rows)))
            dataset.context.execution_options.preserve_order = True
            dataset.context.enable_progress_bars = False
            try:
                for row in dataset.map(run).iter_rows():
                    outcome = pickle.loads(row["outcome"])
                    if isinstance(outcome, TacitError):
                        raise outcome
                    yield from outcome
            except ray.exceptions.RayError as error:
                cause = str(error).strip().rpartition("\n")[2]
                raise TacitError(f"the work failed on Ray at {address}: {cause}") from error


def _rounds(chunks: Iterable[list[Any]]) -> Iterator[list[dict[str, bytes]]]:
    """Chunks travel pickled, since Arrow would change their types."""
    rows, size = [], 0
    for chunk in chunks:
        rows.append({"chunk": pickle.dumps(chunk)})
        size += len(rows[-1]["chunk"])
        if size >= _ROUND_BYTES:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _run_chunk(job: str, make_worker: bytes, row: dict[str, bytes]) -> dict[str, bytes]:
    try:
        if job not in _workers:
            _workers.clear()
            _workers[job] = pickle.loads(make_worker)()
        return {"outcome": pickle.dumps(list(map(_workers[job], pickle.loads(row["chunk"]))))}
    except TacitError as error:
        return {"outcome": pickle.dumps(error)}


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """A connection that the caller had already made is used, and left open."""
    if not find_spec("ray"):
        raise MissingExtraError("--ray", "ray")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address == "local":
        # Despite its name, this keeps a cluster on the loopback address on every system.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        # By default workers yield to every other process, and on a busy machine all but stop.
        os.environ.setdefault("RAY_worker_niceness", "0")
    elif address != "auto":
        _check_reachable(address)
    import ray
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        if not ray.is_initialized():
            stack.callback(ray.shutdown)
            try:
                with without_dashboard():
                    ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, RuntimeError) as error:
                cause = " ".join(str(error).split())
                raise InputError(f"cannot use Ray at {address}: {cause}", "ray") from error
        yield ray


def without_dashboard() -> Any:
    """While this is entered, a new cluster starts no dashboard process.

    That process asks the cloud providers' metadata addresses where it is running, even with
    `include_dashboard=False` and usage statistics off, and Ray has no setting to stop it.
    """
    return patch("ray._private.services.start_api_server", return_value=(None, None))


def _check_reachable(address: str) -> None:
    """Ray itself tries a wrong address for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError("give local, auto or the head node's HOST:PORT")
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach Ray at {address}: {error}", "ray") from error
