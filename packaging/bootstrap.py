"""This script sets up a fresh checkout and runs the app or its tests. It needs only Python.

python packaging/bootstrap.py run [FILE]
python packaging/bootstrap.py test [PYTEST OPTIONS]
python packaging/bootstrap.py setup        only makes the environment that `test` uses
"""

import subprocess
import sys

COMMANDS = ("run", "test", "setup")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check
        sys.exit("SLT Explorer needs Python 3.11 or newer; this is " + sys.version.split()[0])
    if not arguments or arguments[0] not in COMMANDS:
        print(__doc__, file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 2

    from environment import prepare
    from project import ROOT
    from system import ensure_qt_libraries

    command, *rest = arguments
    python = prepare(ROOT / ".venv", [] if command == "run" else ["dev"])
    ensure_qt_libraries()
    if command == "run":
        return subprocess.call([python, ROOT / "main.py", *rest])
    if command == "test":
        return subprocess.call([python, "-m", "pytest", *rest], cwd=ROOT)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
