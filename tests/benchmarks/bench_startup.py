"""From launch to the painted window and the first fit, beside the import of the usual tools.

python tests/benchmarks/bench_startup.py [COMMAND...]

The command is dist/slt-explorer/slt-explorer unless one is given. On Linux without a display,
run this under `xvfb-run -s "-screen 0 1440x900x24"`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

FROZEN_APP = Path(__file__).parents[2] / "dist" / "slt-explorer" / "slt-explorer"
BASELINE = "import sklearn.svm, matplotlib.pyplot"
EVENTS = ("Window painted", "First fit on screen", "Prepared")
RUNS = 7


def baseline():
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", BASELINE], check=True)
    return time.perf_counter() - start


def launch(command):
    """Seconds to each event, read from the log of an ordinary start with no saved state."""
    with tempfile.TemporaryDirectory() as state:
        log, start = Path(state, "slt-explorer.log"), time.time()
        with subprocess.Popen(command, env={**os.environ, "SLT_STATE_DIR": state}) as app:
            while not log.exists() or EVENTS[-1] not in log.read_text("utf-8"):
                if app.poll() is not None or time.time() > start + 600:
                    app.kill()
                    sys.exit("The app did not get ready.")
                time.sleep(0.2)
            app.terminate()
        lines = log.read_text("utf-8").splitlines()
    stamps = (next(line[:23] for line in lines if event in line) for event in EVENTS)
    return [datetime.fromisoformat(stamp).timestamp() - start for stamp in stamps]


def main():
    command = sys.argv[1:] or [FROZEN_APP]
    runs = [(baseline(), *launch(command)) for _ in range(RUNS)]
    columns = list(zip(*runs, strict=True))
    usual = statistics.median(columns[0])
    targets = (None, max(usual / 2, 0.7), 1.5, None)
    print(f"{'Seconds from launch':<40}{'best':>6}{'median':>8}{'÷ import':>10}{'target':>8}")
    for name, times, target in zip((BASELINE, *EVENTS), columns, targets, strict=True):
        median = statistics.median(times)
        verdict = f"{target:8.2f}  {'met' if median <= target else 'MISSED'}" if target else ""
        print(f"{name:<40}{min(times):6.2f}{median:8.2f}{median / usual:10.2f}{verdict}")


if __name__ == "__main__":
    main()
