"""Each view of each lab in a real window: the first picture, the last, and a dragged slider.

The baseline is one repaint of the whole window, on the playground. Name labs to run only those.
"""

import sys
import time
from functools import partial

import numpy as np
from live import Live
from PySide6.QtCore import QEventLoop, QTimer

from slt_core.labs import LABS, Context, close_lab, lab_of, open_lab, recall
from slt_core.scene import Scene
from slt_gui.app import application

REPEATS, FRAMES = 2, 32


def seconds_until(condition):
    """Until it holds, and whatever that changed has been painted."""
    app, start = application(), time.perf_counter()
    while not condition():
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    app.processEvents()
    return time.perf_counter() - start


def opening(window, name, view):
    store, runner, start = window.workspace.store, window.labs.view.runner, time.perf_counter()
    store.apply("Close", close_lab)
    recall._kept.clear()
    runner.follow()
    store.apply("Open", lambda scene: open_lab(scene, name, view=view))
    seconds_until(lambda: runner.outcome or runner.failure)
    first = time.perf_counter() - start
    seconds_until(lambda: not runner.running)
    return first, time.perf_counter() - start


def forget_new_since(remembered):
    for key in set(recall._kept) - remembered:
        recall._kept.pop(key, None)


def frame_seconds(window):
    """From a move of the view's first slider to the painted answer; None without a slider."""
    store, runner = window.workspace.store, window.labs.view.runner
    lab = lab_of(store.scene)
    controls = {key: c for key, c in lab.controls().items() if key in lab.current.settings}
    sliders = [key for key, c in controls.items() if not c.options and c.slider != (0, 1)]
    if not sliders:
        return None
    key, times = sliders[0], []
    here, (_, high) = getattr(lab, key), controls[key].slider
    step = max(0.02 * abs(here), controls[key].whole) or 0.01
    values = [
        lab.slid(key, here + (k * step if here + 2 * step <= high else -k * step))[key]
        for k in (1, 2)
    ]
    remembered = set(recall._kept)
    store.begin("Drag")
    for frame in range(FRAMES):
        if frame:  # a real drag never comes back to a value that is still remembered
            forget_new_since(remembered)
        start, before = time.perf_counter(), runner.outcome
        store.apply(
            "Drag", partial(lambda s, v: open_lab(s, lab.name, **{key: v}), v=values[frame % 2])
        )
        seconds_until(lambda before=before: runner.outcome is not before or runner.failure)
        times.append(time.perf_counter() - start)
    store.abandon()
    return float(np.median(times))


def repaint_seconds(window):
    start = time.perf_counter()
    window.repaint()
    return time.perf_counter() - start


def main():
    window = Live().window
    QTimer(window, interval=10).start()  # wakes the wait
    baseline = min(repaint_seconds(window) for _ in range(20))
    window.tabs.setCurrentIndex(1)
    gallery = seconds_until(lambda: not window.labs.gallery.job.running)
    print(f"repaint {1e3 * baseline:.1f} ms; all thumbnails {gallery:.2f} s")
    print(f"{'':<32}{'first ms':>9}{'settled s':>11}{'frame ms':>10}{'× repaint':>11}")
    for name in sys.argv[1:] or LABS:
        for view in LABS[name].views:
            streams = next(LABS[name](view=view).run(Context(Scene()))).progress < 1
            first, settled = np.min([opening(window, name, view) for _ in range(REPEATS)], 0)
            frame = frame_seconds(window)
            slid = f"{1e3 * frame:10.1f}{frame / baseline:11.1f}" if frame else " " * 21
            print(
                f"{name + ' ' + view:<32}{1e3 * first:9.0f}{settled:11.2f}{slid}",
                "streams" * int(streams),
            )
    window.workspace.store.history.setClean()
    window.close()


if __name__ == "__main__":
    main()
