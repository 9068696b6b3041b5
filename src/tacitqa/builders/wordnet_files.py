"""Finding a copy of WordNet, and reading its files from a folder or an archive."""

import os
import sys
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from tacitqa import home
from tacitqa.errors import InputError

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_NEEDED = [name for p in PARTS.values() for name in (f"data.{p}", f"index.{p}", f"{p}.exc")]
_WANTED = {*_NEEDED, "cntlist.rev"}


def installed() -> Path | None:
    """A copy already on this machine. NLTK is not asked, as importing it takes a second."""
    if named := os.environ.get("TACITQA_WORDNET"):
        return Path(named).expanduser()
    return next((p for p in usual_places() if p.is_file() or (p / "data.noun").exists()), None)


def usual_places() -> list[Path]:
    roots = ["~", os.environ.get("APPDATA", "~"), sys.prefix, "/usr/share", "/usr/local/share"]
    nltk_folders = [
        *(Path(folder) for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder),
        *(Path(os.path.expanduser(root), "nltk_data") for root in roots),  # noqa: PTH111
    ]
    return [
        home.home() / "downloads" / "wordnet.zip",
        Path("/usr/share/wordnet"),
        *(f / "corpora" / name for f in nltk_folders for name in ("wordnet", "wordnet.zip")),
    ]


def read_files(path: Path) -> dict[str, bytes]:
    """WordNet's files by name, from its folder, a folder above that, a zip or a tar archive."""
    if not path.exists():
        raise InputError(f"there is no WordNet at {path}", "wordnet")
    try:
        files = _read(path.parent if path.name in _WANTED else path)
    except (zipfile.BadZipFile, tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole zip or tar archive", "wordnet") from error
    if missing := [name for name in _NEEDED if name not in files]:
        raise InputError(f"{path} is not WordNet: it has no {missing[0]}", "wordnet")
    return {"cntlist.rev": b""} | files


def version(files: dict[str, bytes]) -> str:
    return f"{zlib.crc32(b''.join(files[name] for name in sorted(files))):08x}"


def _read(path: Path) -> dict[str, bytes]:
    if path.is_dir():
        for inner in ("dict", "wordnet", "wordnet.zip", "corpora"):
            if (path / inner).exists():
                return _read(path / inner)
        return {name: (path / name).read_bytes() for name in _WANTED if (path / name).is_file()}
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            members = {PurePosixPath(member).name: member for member in archive.namelist()}
            return {name: archive.read(members[name]) for name in _WANTED & members.keys()}
    with tarfile.open(path) as tar:
        return {
            name: stream.read()
            for member in tar
            if (name := PurePosixPath(member.name).name) in _WANTED
            and (stream := tar.extractfile(member))
        }
