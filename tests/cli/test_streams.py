"""The real program on pipes and devices. Unlike tests/process, these run on Windows too."""

import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "tile_tui"]


@pytest.mark.parametrize("arguments", [["--plain"], ["hint", "-"]], ids=" ".join)
def test_a_closed_pipe_ends_the_program_quietly(arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"2 4|4 2\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_the_null_device_is_no_terminal():
    nothing = subprocess.DEVNULL
    done = subprocess.run(
        COMMAND, stdin=nothing, stdout=nothing, stderr=subprocess.PIPE, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")
