"""This module gathers the licences of all that a frozen app holds.

It runs in the build's environment.
"""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from project import PACKAGING, ROOT

_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)(?!.*\.pyc?$)", re.IGNORECASE)
_KEPT_HERE = {"pyside6_essentials": "Qt", "shiboken6": "Qt", "latex2mathml": "latex2mathml"}
"""Packages that come without their licence, and its file in licences/."""

Notice = tuple[str, str]


def notices(sources: Iterable[str]) -> str:
    """Returns the text of all the licences, given the files that were gathered into the app."""
    shipped = {Path(source) for source in sources if source}
    found = [
        ("SLT Explorer", _read(ROOT / "LICENSE")),
        ("Inter", _read(ROOT / "resources/slt_resources/fonts/LICENSE.txt")),
        ("Lucide", _read(ROOT / "resources/slt_resources/icons/LICENSE.txt")),
        (f"Python {sys.version.split()[0]}", _python_licence()),
        *_packages(shipped),
        *((file.stem, _read(file)) for file in sorted((PACKAGING / "licences").iterdir())),
        *_system_libraries(shipped),
    ]
    return "\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}\n" for title, text in found)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _python_licence() -> str:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return _read(next(file for folder in folders for file in folder.glob("LICENSE*.txt")))


def _packages(shipped: set[Path]) -> Iterator[Notice]:
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        listed = package.files
        if listed is None:
            continue
        files = [Path(str(file.locate())) for file in listed]
        if package.name == "slt-explorer" or shipped.isdisjoint(files):
            continue
        texts = [_read(file) for file in files if _LICENCE_FILE.match(file.name)]
        if kept := _KEPT_HERE.get(package.name.lower()):
            texts = [f'See "{kept}" below.']
        if not texts:
            sys.exit(f"{package.name} comes without a licence: add it to {PACKAGING / 'licences'}")
        yield f"{package.name} {package.version}", "\n".join(dict.fromkeys(texts))


def _system_libraries(shipped: set[Path]) -> Iterator[Notice]:
    """Those taken from the Debian or Ubuntu system that makes the build."""
    if not shutil.which("dpkg-query"):
        return
    names = [f"*/{p.resolve().name}" for p in shipped if re.match(r"(/usr)?/lib.*\.so", str(p))]
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    texts = {
        package: _read(Path("/usr/share/doc", package, "copyright"))
        for package in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()})
    }
    yield from texts.items()
    cited = set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "".join(texts.values())))
    common = sorted(Path("/usr/share/common-licenses").iterdir())
    yield from ((file.name, _read(file)) for file in common if file.name in cited)
