"""Carry out a job, and leave either a whole trained folder or checkpoints to resume from."""

import hashlib
import logging
import re
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from tacitqa import __version__, home
from tacitqa.errors import InputError, StorageError, TacitError
from tacitqa.training.folder import Manifest, write_manifest
from tacitqa.training.job import Job
from tacitqa.training.report import REPORT, training_page
from tacitqa.training.systems import module_of

logger = logging.getLogger(__name__)

# safetensors, tokenizers and torch report a failed write in their own words, not as an OSError.
_FAILED_WRITE = re.compile(r"\(os error \d+\)|inline_container\.cc")


def checkpoint_folder(output: Path, recipe: Iterable[object]) -> Path:
    """Named after all that shapes a run, so that only the same run resumes from it."""
    digest = hashlib.sha256(__version__.encode())
    for part in recipe:
        digest.update(ascii(part).encode())
    return output.with_name(f"{output.name}.checkpoints-{digest.hexdigest()[:8]}")


def run(job: Job, system: str, data: Path, output: Path) -> Manifest:
    """The caller holds the lock on `output`, and has checked that it may be replaced."""
    if not job.rows:
        reasons = "".join(f"; {n:,} with {reason}" for reason, n in job.left_out.items())
        raise InputError(f"{data}: has no row to train on{reasons}", "file")
    # Drafts live with the checkpoints, so that whatever a killed run leaves is in one place.
    drafts = job.checkpoints / "drafts"
    shutil.rmtree(drafts, ignore_errors=True)
    try:
        with home.atomic_path(drafts / "new") as folder:
            manifest = _train(job, system, data, folder)
    except BaseException as error:
        shutil.rmtree(drafts, ignore_errors=True)
        if any(job.checkpoints.glob("checkpoint-*")):
            logger.warning("the same command resumes from %s", job.checkpoints)
        else:
            shutil.rmtree(job.checkpoints, ignore_errors=True)
        if not isinstance(error, TacitError) and _FAILED_WRITE.search(str(error)):
            raise StorageError(f"cannot write {output}; is the disk full?") from error
        raise
    if output.exists():
        output.rename(drafts / "replaced")
    (drafts / "new").rename(output)
    shutil.rmtree(job.checkpoints, ignore_errors=True)
    return manifest


def _train(job: Job, system: str, data: Path, folder: Path) -> Manifest:
    started = time.monotonic()
    folder.mkdir()
    curves = module_of(job.task, system).train(job, folder)
    manifest = Manifest(
        task=job.task,
        system=system,
        model=job.model,
        settings=dict(job.settings),
        data=data.name,
        rows=len(job.rows),
        left_out=dict(job.left_out),
        seconds=round(time.monotonic() - started, 1),
        curves=curves,
    )
    (folder / REPORT).write_bytes(training_page(manifest).encode())
    write_manifest(manifest, folder)
    # safetensors makes its files private, and a server often runs as another user.
    for weights in folder.glob("*.safetensors"):
        shutil.copymode(folder / REPORT, weights)
    return manifest
