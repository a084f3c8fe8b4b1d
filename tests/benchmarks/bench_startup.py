"""From launch to the painted window and the first fit, beside the import of the usual tools.

It times the frozen Linux app if that has been built, and otherwise the source.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

from timing import Timing, within

ROOT = Path(__file__).parents[2]
FROZEN_APP = ROOT / "dist" / "slt-explorer" / "slt-explorer"
BASELINE = "import sklearn.svm, matplotlib.pyplot"
EVENTS = ("Window painted", "First fit on screen", "Prepared")
RUNS = 5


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


def timings():
    frozen = FROZEN_APP.exists()
    command = [FROZEN_APP] if frozen else [sys.executable, ROOT / "main.py"]
    runs = [(baseline(), *launch(command)) for _ in range(RUNS)]
    usual, painted, fitted, prepared = map(statistics.median, zip(*runs, strict=True))
    start = f"start, {'frozen' if frozen else 'from source'}"
    yield Timing("window", f"{start}: window painted", painted, usual, BASELINE, 2)
    yield within("window", f"{start}: first fit", fitted, 1.5)
    yield within("window", f"{start}: every learner's code loaded", prepared, 3)
