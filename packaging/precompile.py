"""This module compiles the fast code in advance, so that a first launch compiles nothing.

It does so once for each level of processor that the app ships code for.
"""

import hashlib
import json
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from launcher import cpu_levels
from project import COMPILED, JIT, ROOT, VERSIONS, run

_SOURCES = sorted(JIT.glob("*.py"))
_WARM_UP = "-c", "from slt_core.warmup import warm_up; list(warm_up())"
_SELF_TEST = "main.py", "--self-test"


def precompile(python: Path) -> None:
    """Fills the gaps in an earlier build's cache, by running as little of the app as that takes."""
    _drop_outdated(python)
    for arguments in (_WARM_UP, _SELF_TEST):
        if missing := _missing():
            print(f"Compiling {len(missing)} functions for each level of processor", flush=True)
            with ThreadPoolExecutor() as pool:
                list(pool.map(partial(_run_at_level, (python, *arguments)), cpu_levels()))
    if missing := _missing():
        sys.exit(f"Users would have to compile what the self-test never runs: {', '.join(missing)}")


def _run_at_level(command: tuple[str | Path, ...], level: str) -> None:
    run(
        *command,
        cwd=ROOT,
        quiet=True,
        NUMBA_CPU_NAME=level,
        NUMBA_CPU_FEATURES="",
        QT_QPA_PLATFORM="offscreen",
        SLT_CACHE_DIR=str(COMPILED),
    )


def _drop_outdated(python: Path) -> None:
    """Entries whose source has changed would never be read, but they would be shipped."""
    record = COMPILED / "stamps.json"
    before = json.loads(record.read_text()) if record.exists() else {}
    now = _stamps(python)
    for entry in COMPILED.glob("compiled/*"):
        module = entry.name.partition(".")[0]
        if module not in now or before.get(module) != now[module]:
            entry.unlink()
    COMPILED.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(now))


def _stamps(python: Path) -> dict[str, str]:
    """For each module, a digest of all that goes into its compiled code."""
    modules = [file.stem for file in _SOURCES]
    ask = f"from slt_core._jit.cache import _stamp; print(*map(_stamp, {modules}))"
    stamps = run(python, "-c", ask, quiet=True).split()
    tools = hashlib.sha256(sys.version.encode() + VERSIONS.read_bytes()).hexdigest()
    return {module: tools + stamp for module, stamp in zip(modules, stamps, strict=True)}


def _missing() -> list[str]:
    """The functions that lack an entry for some level."""
    functions = [
        f"{file.stem}.{name}"
        for file in _SOURCES
        for name in re.findall(r"^@compiled\w*\ndef (\w+)", file.read_text("utf-8"), re.MULTILINE)
    ]
    entries = Counter(file.name.partition("-")[0] for file in COMPILED.glob("compiled/*.bin"))
    return [name for name in functions if entries[name] < len(cpu_levels())]
