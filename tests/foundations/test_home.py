import errno

import pytest

from tacitqa.errors import InputError, StorageError
from tacitqa.home import atomic_path, refuse_to_replace, write_text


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
