"""Fetching a file into the data folder: resumable, checked, and never taken as whole too soon."""

import hashlib
import os
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from tacitqa import home, progress
from tacitqa.errors import DownloadError

_TIMEOUT_SECONDS = 15
_BLOCK_BYTES = 2**16
_NETWORK_ERRORS = (URLError, HTTPException, ConnectionError, TimeoutError)


def folder() -> Path:
    return home.home() / "downloads"


def fetch(url: str, sha256: str | None = None, sha1_list: str | None = None) -> Path:
    """The file at `url`, fetched unless it is there already.

    `sha1_list` is the address of a Wikimedia list of sums, for a file that changes.
    """
    target = folder() / url.rpartition("/")[2]
    if target.exists():
        return target
    unfinished = target.with_name(f"{target.name}.unfinished")
    with home.locked(target), home.writing(target):
        if not target.exists():
            try:
                sha1 = _listed_sum(sha1_list, target.name) if sha1_list else None
                _continue(url, unfinished)
            except _NETWORK_ERRORS as error:
                cause = error if isinstance(error, HTTPError) else getattr(error, "reason", error)
                raise DownloadError(f"cannot download {url}: {cause}") from error
            _check(url, unfinished, {"sha256": sha256, "sha1": sha1})
            unfinished.replace(target)
            _stamp_of(unfinished).unlink(missing_ok=True)
    return target


def _open(url: str, headers: dict[str, str]) -> HTTPResponse:
    if mirror := os.environ.get("TACITQA_MIRROR"):
        url = f"{mirror.rstrip('/')}/{url.rpartition('/')[2]}"
    if not url.startswith(("http://", "https://")):
        raise DownloadError(f"cannot download {url}: it is not a web address")
    request = Request(url, headers={"User-Agent": "tacitqa", **headers})
    return urlopen(request, timeout=_TIMEOUT_SECONDS)


def _stamp_of(unfinished: Path) -> Path:
    """Holds the server's version of the file, so that parts of two versions are never joined."""
    return unfinished.with_suffix(".version")


def _continue(url: str, unfinished: Path) -> None:
    stamp = _stamp_of(unfinished)
    have = unfinished.stat().st_size if unfinished.exists() else 0
    headers = {"Range": f"bytes={have}-"} if have else {}
    if have and stamp.exists() and (version := stamp.read_text(encoding="utf-8")):
        headers["If-Range"] = version
    try:
        response = _open(url, headers)
    except HTTPError as error:
        if error.code != 416:  # nothing lies past what we have, which may be stale
            raise
        response = _open(url, {})
    resumed = response.status == 206
    version = response.headers.get("ETag") or response.headers.get("Last-Modified") or ""
    stamp.write_text(version, encoding="utf-8")
    with (
        response,
        unfinished.open("ab" if resumed else "wb") as stream,
        progress.step(f"Downloading {url.rpartition('/')[2]}", response.length) as advance,
    ):
        while block := response.read(_BLOCK_BYTES):
            advance(stream.write(block))
        if response.length:
            raise DownloadError(f"the download of {url} was cut short; run again to resume it")


def _listed_sum(address: str, name: str) -> str | None:
    """The list names the file by its date, where the address says "latest"."""
    try:
        with _open(address, {}) as response:
            lines = response.read(2**22).decode(errors="replace").splitlines()
    except HTTPError as error:
        if error.code == 404:
            return None
        raise
    ending = name.rpartition("-latest")[2]
    return next((line.split()[0] for line in lines if line.strip().endswith(ending)), None)


def _check(url: str, file: Path, sums: dict[str, str | None]) -> None:
    for algorithm, expected in sums.items():
        if expected:
            with file.open("rb") as stream:
                found = hashlib.file_digest(stream, algorithm).hexdigest()
            if found != expected:
                file.unlink()
                raise DownloadError(f"{url} arrived with a wrong checksum; run again to retry")
