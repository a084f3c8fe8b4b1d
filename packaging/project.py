"""This module says where things are in the checkout, and runs commands for the scripts here."""

import os
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
VERSIONS = PACKAGING / "versions.txt"
VERSION: str = runpy.run_path(str(ROOT / "core/slt_core/version.py"))["__version__"]
ICON = ROOT / "resources/slt_resources/icon.svg"
JIT = ROOT / "core/slt_core/_jit"
BUILD, DIST = ROOT / "build", ROOT / "dist"
APP = DIST / "slt-explorer"
COMPILED = BUILD / "cache"


def run(
    *command: str | Path, cwd: Path | None = None, quiet: bool = False, **variables: str
) -> str:
    """Runs a command, and ends the script if it fails.

    The output of a `quiet` command is returned, and is shown only if the command fails.
    """
    environment = {**os.environ, **variables}
    environment.pop("PYTHONPATH", None)  # it would win over the pinned packages
    # Files, not pipes: a pipe stays open for as long as anything that the command started lives.
    with TemporaryFile() as out, TemporaryFile() as err:
        stdout, stderr = (out, err) if quiet else (None, None)
        done = subprocess.run(command, cwd=cwd, env=environment, stdout=stdout, stderr=stderr)
        output, errors = _text(out), _text(err)
    if done.returncode:
        line = shlex.join(map(str, command))
        sys.exit(f"{output}{errors}Failed with status {done.returncode}: {line}")
    return output


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")
