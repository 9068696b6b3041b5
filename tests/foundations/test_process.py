"""The command as a process: signals, and streams that are closed or can't show everything."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "tacitqa"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and descriptors")
pytestmark = pytest.mark.usefixtures("graph")


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_command_leaves_the_old_output_and_nothing_else(tmp_path, stop):
    output = tmp_path / "facts.csv"
    output.write_text("old")
    with subprocess.Popen(
        [*COMMAND, "export", "-o", output],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob("*.part")):
            time.sleep(0.02)
        process.send_signal(stop)
        assert (process.stderr.read().strip(), process.wait()) == ("Aborted!", 1)
    assert (output.read_text(), list(tmp_path.iterdir())) == ("old", [output])


@posix_only
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [*COMMAND, "lookup", "snow", "--json"], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert result.stderr == b""


@posix_only
def test_a_closed_standard_error_does_not_fail_the_work(tmp_path):
    command = [*COMMAND, "export", "--around", "snow", "-o", tmp_path / "snow.csv"]
    subprocess.run(command, preexec_fn=lambda: os.close(2), check=True)
    assert "snow,color,white" in (tmp_path / "snow.csv").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["lookup", "snow"]])
def test_a_full_standard_output_gets_one_line(arguments):
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(
            [*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert (result.stderr, result.returncode) == ("error: No space left on device\n", 1)


def test_a_console_that_lacks_a_character_gets_its_code(tmp_path):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "TACITQA_HOME": str(tmp_path / "é李")}
    assert b"\xe9\\u674e" in subprocess.check_output([*COMMAND, "cache"], env=environment)
