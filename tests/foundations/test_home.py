import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tacitqa.errors import InputError, StorageError
from tacitqa.home import atomic_path, locked, refuse_to_replace, write_text


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), StorageError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, fault, raised):
    target = tmp_path / "out.txt"
    write_text(target, "old")
    with pytest.raises(raised), atomic_path(target) as draft:
        draft.write_text("half")
        raise fault
    assert (target.read_text(), list(tmp_path.iterdir())) == ("old", [target])


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"out\.txt"):
        write_text(tmp_path / "file" / "out.txt", "text")


def test_a_folder_with_files_is_never_replaced(tmp_path):
    write_text(tmp_path / "kept" / "work.txt", "mine")
    with pytest.raises(StorageError), atomic_path(tmp_path / "kept") as draft:
        draft.mkdir()
    assert (tmp_path / "kept" / "work.txt").read_text() == "mine"


def test_an_output_cannot_be_an_input_under_another_name(tmp_path):
    write_text(tmp_path / "sub" / "in.txt", "text")
    with pytest.raises(InputError, match="also an input"):
        refuse_to_replace(tmp_path / "sub" / ".." / "sub" / "in.txt", [tmp_path / "sub" / "in.txt"])


def test_a_file_in_place_of_a_folder_is_named(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(StorageError, match="home is a file"):
        write_text(tmp_path / "home" / "out.txt", "text")


def test_what_a_killed_writer_left_is_cleared_by_the_next(tmp_path):
    script = (
        "import os, pathlib; from tacitqa.home import atomic_path\n"
        "with atomic_path(pathlib.Path('out.txt')) as draft: draft.write_text('half'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert [path.read_text() for path in tmp_path.glob("*.part")] == ["half"]
    with atomic_path(tmp_path / "out.txt") as draft, draft.open("a") as stream:
        stream.write("whole")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.txt": "whole"}


def test_updates_at_once_take_turns_and_leave_no_lock(tmp_path):
    target = tmp_path / "count.txt"
    write_text(target, "0")

    def add_one(_):
        with locked(target):
            write_text(target, str(int(target.read_text()) + 1))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_one, range(120)))
    assert (target.read_text(), list(tmp_path.iterdir())) == ("120", [target])


def test_a_read_only_file_is_not_replaced(tmp_path):
    target = tmp_path / "out.txt"
    write_text(target, "old")
    target.chmod(0o444)
    if os.access(target, os.W_OK):
        pytest.skip("this user may write any file")
    with pytest.raises(StorageError, match="read-only"):
        write_text(target, "new")
    assert target.read_text() == "old"
