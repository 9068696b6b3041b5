"""Bytes and text from files, compressed or not, within the limits."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from tacitqa import limits
from tacitqa.errors import InputError, LimitError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_OPENERS: dict[bytes, Any] = {rb"\x1f\x8b": gzip.open, rb"BZh\d": bz2.open, rb"\xfd7zXZ": lzma.open}
_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
# A streamed file's encoding is judged by this much of it.
_HEAD_BYTES = 4 * 2**20
# Exports leave the odd NUL in text; more than this near the start mean a binary file.
_STRAY_NULS = 2
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def suffix_of(path: Path) -> str:
    """The file's type in lower case, under any compression: ".json" for dev.JSON.gz."""
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in _COMPRESSED_SUFFIXES else suffix


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder, not a file") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not all of it is {error.encoding}; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or f"damaged or cut short ({error})"
        raise InputError(f"{path}: {cause}") from error


@contextmanager
def open_binary(path: Path) -> Iterator[IO[bytes]]:
    """A seekable stream of the file's decompressed bytes. A fault in the block names `path`."""
    with _reading(path), path.open("rb") as file:
        raw = file if file.seekable() else io.BytesIO(read_whole(file, str(path)))
        start = raw.read(8)
        raw.seek(0)
        opener = next((o for magic, o in _OPENERS.items() if re.match(magic, start)), None)
        with opener(raw) if opener else raw as stream:
            yield stream


def read_whole(stream: IO[bytes], name: str) -> bytes:
    """All of a stream, such as standard input, unless it is past the limit."""
    content = io.BytesIO()
    while block := stream.read(2**20):
        content.write(block)
        if content.tell() > limits.FILE_BYTES:
            raise LimitError(f"{name}: larger than the limit of {limits.FILE_BYTES >> 20} MB")
    return content.getvalue()


def read_bytes(path: Path) -> bytes:
    with open_binary(path) as stream:
        return read_whole(stream, str(path))


def _recognize(data: bytes, name: str) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    # Sampling one character turns off guessing by looks, which misreads short texts: a byte
    # order mark decides, and otherwise the first of these encodings that fits every byte.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or str(match).count("\0", 0, 1000) > _STRAY_NULS:
        raise InputError(f"{name}: is not text in a known encoding; save text as UTF-8")
    return match


def decode(data: bytes, name: str) -> str:
    """`data` as text, with every line ending in a plain newline. `name` is for messages."""
    return str(_recognize(data, name)).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """A text stream over a file of any size, with its line ends as they are."""
    with open_binary(path) as stream:
        head = stream.read(_HEAD_BYTES)
        end = len(head)
        if end == _HEAD_BYTES:
            while not head[end - 2 : end].isascii():  # a cut must not split a character
                end -= 4
        encoding = _recognize(head[:end], str(path)).encoding
        stream.seek(0)
        yield io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding, newline="")


def lines(path: Path, keep_ends: bool = False) -> Iterator[str]:
    """Every line of a file of any size, blank ones too, so that they can be numbered."""
    last_filled = 0
    with open_text(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limits.LINE_BYTES + 1), ""), 1):
            if len(line) > limits.LINE_BYTES:
                raise LimitError(
                    f"{path}, line {number}: longer than the limit of {limits.LINE_BYTES >> 20} MB"
                )
            if not line.isspace():
                last_filled = number
            elif number - last_filled > limits.BLANK_LINES:
                raise LimitError(f"{path}: more than {limits.BLANK_LINES:,} blank lines in a row")
            yield line if keep_ends else line.rstrip("\r\n")


def well_formed(text: str) -> str:
    """`text` without the half characters that JSON allows but UTF-8 doesn't. Offsets are kept."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
