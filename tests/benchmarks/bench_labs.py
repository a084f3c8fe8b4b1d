"""Each view of each lab: through Python, and in the window with each of its sliders dragged."""

import time
from functools import partial

import numpy as np
from live import Live, seconds_until
from timing import Timing, best, wanted, within

from slt_core import sources
from slt_core.labs import LABS, Context, close_lab, final_outcome, lab_of, open_lab, recall
from slt_core.scene import Scene

FRAMES = 12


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
    recall._kept._entries = tuple(item for item in recall._kept.items() if item[0] in remembered)


def sliders_of(lab):
    controls = {key: c for key, c in lab.controls().items() if key in lab.current.settings}
    return [key for key, c in controls.items() if not c.options and c.slider != (0, 1)]


def frame_seconds(window, key):
    """From a move of the slider to the first painted answer."""
    store, runner = window.workspace.store, window.labs.view.runner
    lab, times = lab_of(store.scene), []
    controls = lab.controls()
    here, (_, high) = lab.settings()[key], controls[key].slider
    step = max(0.02 * abs(here), controls[key].whole) or 0.01
    values = [
        lab.slid(key, here + (k * step if here + 2 * step <= high else -k * step))[key]
        for k in (1, 2)
    ]
    remembered = {key for key, _ in recall._kept.items()}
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


def outcome_afresh(name, view):
    recall._kept.clear()
    final_outcome(open_lab(sources.opening_scene(), name, view=view))


def timings():
    views = [(name, view) for name in LABS for view in LABS[name].views if wanted(f"{name} {view}")]
    with Live() as live:
        window = live.window
        window.page_tabs.show_page(window.labs)
        seconds_until(lambda: not window.labs.gallery.job.running)
        for name, view in views:
            title = f"lab {name} {view}"
            yield within("Python", title, best(partial(outcome_afresh, name, view)), 3)
            first, settled = opening(window, name, view)
            yield within("window", f"first picture: {title}", first, 0.2)
            yield within("window", f"last picture: {title}", settled, 3)
            streams = next(LABS[name](view=view).run(Context(Scene()))).progress < 1
            for key in sliders_of(lab_of(window.workspace.scene)):
                job, seconds = f"slider {key}: {title}", frame_seconds(window, key)
                yield (
                    within("window", job, seconds, 0.2)
                    if streams
                    else Timing("window", job, seconds)
                )
