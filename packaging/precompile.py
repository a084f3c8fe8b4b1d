"""Compiles the fast code for each level of processor, so that a first launch compiles nothing."""

import hashlib
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from environment import COMPILED, ROOT, VERSIONS, run
from launcher import cpu_levels

_SOURCES = sorted((ROOT / "core/slt_core/_jit").glob("*.py"))


def precompile(python: Path) -> None:
    """By running the self-test from source. What an earlier build compiled is used again."""
    _drop_if_outdated()

    def fill(level: str) -> None:
        run(
            *(python, ROOT / "main.py", "--self-test"),
            quiet=True,
            NUMBA_CPU_NAME=level,
            NUMBA_CPU_FEATURES="",
            QT_QPA_PLATFORM="offscreen",
            SLT_CACHE_DIR=str(COMPILED),
        )

    print(f"Compiling for {' and '.join(cpu_levels())}", flush=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, cpu_levels()))
    if missed := [name for name in _functions() if not any(COMPILED.glob(f"*/{name}-*.bin"))]:
        sys.exit(f"Users would have to compile what the self-test never runs: {', '.join(missed)}")


def _drop_if_outdated() -> None:
    """Old entries would never be read, but they would be shipped."""
    inputs = [sys.version.encode(), *(file.read_bytes() for file in (VERSIONS, *_SOURCES))]
    stamp = COMPILED / hashlib.sha256(b"".join(inputs)).hexdigest()[:20]
    if not stamp.exists():
        shutil.rmtree(COMPILED, ignore_errors=True)
        COMPILED.mkdir(parents=True)
        stamp.touch()


def _functions() -> list[str]:
    return [
        f"{file.stem}.{name}"
        for file in _SOURCES
        for name in re.findall(r"^@compiled\w*\ndef (\w+)", file.read_text("utf-8"), re.MULTILINE)
    ]
