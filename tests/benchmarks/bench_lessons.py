"""Every step change of the course in a real window, against the target of 200 ms.

A step has changed when its text, with formulas, and its first picture have been painted. Live
numbers that wait for a lab's simulation come later, and are timed apart. The baseline is one
repaint of the whole window. Name lessons to run only those.
"""

import os
import sys
import tempfile
import time

import numpy as np
from bench_labs import repaint_seconds, seconds_until
from PySide6.QtCore import QTimer

from slt_core import sources
from slt_core.lessons.library import built_in
from slt_gui.app import application
from slt_gui.window import Window

TARGET, PASSES = 0.2, 3


def change_seconds(window, lesson, position):
    course, runner, start = window.course, window.workspace.runner, time.perf_counter()
    view = window.lessons.view
    before = view.stage.lab and view.stage.lab.runner.outcome
    same = course.step and course.step.scene == lesson.steps[position].scene
    course.open(lesson, position)

    def has_picture():
        if not course.step.scene.lab:
            return runner.idle
        outcome = view.stage.lab.runner.outcome
        return outcome and (same or outcome is not before)

    seconds_until(lambda: view.text.ready and has_picture())
    shown = time.perf_counter() - start
    seconds_until(lambda: course.gauge.settled)
    numbers = time.perf_counter() - start
    seconds_until(lambda: time.perf_counter() > start + numbers + 0.1)  # a reader is slower still
    return shown, numbers


def main():
    os.environ["SLT_STATE_DIR"] = tempfile.mkdtemp()
    application()
    window = Window(sources.opening_scene())
    window.resize(1440, 900)
    window.show()
    QTimer(window, interval=5).start()  # wakes the wait
    seconds_until(lambda: window.workspace.preparation.ready)
    baseline = min(repaint_seconds(window) for _ in range(20))
    window.book.turn_to(window.lessons)
    lessons = [built_in()[name] for name in sys.argv[1:] or built_in()]
    places = [(lesson, position) for lesson in lessons for position in range(len(lesson.steps))]
    times = np.array([[change_seconds(window, *place) for place in places] for _ in range(PASSES)])
    first, (best, numbers) = times[0, :, 0], times.min(axis=0).T
    print(f"{'':<52}{'first ms':>9}{'best ms':>9}{'× repaint':>11}{'numbers ms':>12}")
    for (lesson, position), a, b, c in zip(places, first, best, numbers, strict=True):
        title = f"{lesson.name}: {lesson.steps[position].title}"
        print(f"{title:<52}{1e3 * a:9.0f}{1e3 * b:9.0f}{b / baseline:11.1f}{1e3 * c:12.0f}")
    print(f"repaint {1e3 * baseline:.1f} ms")
    for title, seconds in (("first visit", first), (f"best of {PASSES}", best)):
        print(
            f"{title}: median {1e3 * np.median(seconds):.0f} ms, "
            f"worst {1e3 * seconds.max():.0f} ms, {(seconds > TARGET).sum()} of {len(seconds)} over {1e3 * TARGET:.0f} ms"
        )
    window.course.close()
    window.close()


if __name__ == "__main__":
    main()
