"""Output that cannot be written ends any `slt` command with one line that says why."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

FULL = Path("/dev/full")


@pytest.mark.skipif(not FULL.exists(), reason="this system has no device that is always full")
@pytest.mark.parametrize(
    ("arguments", "unbuffered"),
    [("list", ""), ("report moons --learner lda", ""), ("--version", ""), ("lab --help", "1")],
)
def test_a_full_disk_is_named_in_one_line(arguments, unbuffered):
    command = [sys.executable, "-m", "slt_gui.cli", *arguments.split()]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with FULL.open("w") as full:
        done = subprocess.run(
            command, stdout=full, stderr=subprocess.PIPE, text=True, env=environment, check=False
        )
    assert done.returncode == 2
    assert done.stderr == "slt: cannot write the output: No space left on device\n"
