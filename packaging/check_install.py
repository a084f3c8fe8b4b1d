"""This script checks that the app installs from its wheel and from its git URL.

It installs each in a clean environment, and runs it away from the checkout.
"""

import json
import sys
import tempfile
from pathlib import Path

from environment import interpreter
from project import ROOT, VERSIONS, run


def check(source: str, folder: Path, *, with_window: bool) -> None:
    print(f"Installing {source}", flush=True)
    run(sys.executable, "-m", "venv", folder)
    python = interpreter(folder)
    install = python, "-m", "pip", "install", "--no-compile", "--constraint", VERSIONS
    run(*install, source, cwd=folder, quiet=True)
    slt = python.with_name("slt")
    report = json.loads(run(slt, "report", "moons", "--json", cwd=folder, quiet=True))
    if not report["bayes_risk"] <= report["true_risk"] < 0.5:
        sys.exit(f"The report makes no sense: {report}")
    run(slt, "render", "moons", "-o", "moons.png", cwd=folder, quiet=True)
    option = "--self-test" if with_window else "--version"
    run(python.with_name("slt-explorer"), option, cwd=folder, quiet=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT, quiet=True)
        check(str(next(folder.glob("*.whl"))), folder / "wheel", with_window=True)
        check(f"git+{ROOT.as_uri()}", folder / "git", with_window=False)
    print("Both installs work.")


if __name__ == "__main__":
    main()
