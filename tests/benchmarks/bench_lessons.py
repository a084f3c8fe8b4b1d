"""Every step change of the course in a real window, against the target of 200 ms.

A step has changed when its text, with formulas, and its first picture have been painted. Live
numbers that wait for a lab's simulation come later, and are timed apart. The processor time of
all threads shows what other programs add. The baseline is one repaint of the whole window.
Name lessons to run only those.
"""

import sys
import time

import numpy as np
from bench_labs import repaint_seconds, seconds_until
from live import Live
from PySide6.QtCore import QTimer

from slt_core.lessons.library import built_in

TARGET, PASSES = 0.2, 2
READING = 1.5  # seconds spent on each step; a reader takes longer


def pause(seconds):
    end = time.perf_counter() + seconds
    seconds_until(lambda: time.perf_counter() > end)


def change_seconds(window, lesson, position):
    course, view = window.course, window.lessons.view
    before = view.stage.lab and view.stage.lab.runner.outcome
    same = course.step and course.step.scene == lesson.steps[position].scene
    start, used = time.perf_counter(), time.process_time()
    course.open(lesson, position)

    def has_picture():
        if not course.step.scene.lab:
            return window.workspace.runner.idle
        outcome = view.stage.lab.runner.outcome
        return outcome and (same or outcome is not before)

    seconds_until(lambda: view.text.ready and has_picture())
    shown, used = time.perf_counter() - start, time.process_time() - used
    seconds_until(lambda: course.gauge.settled)
    numbers = time.perf_counter() - start
    pause(READING)
    return shown, used, numbers


def main():
    window = Live().window
    QTimer(window, interval=10).start()  # wakes the wait
    baseline = min(repaint_seconds(window) for _ in range(20))
    window.book.turn_to(window.lessons)
    pause(READING)
    lessons = [built_in()[name] for name in sys.argv[1:] or built_in()]
    places = [(lesson, position) for lesson in lessons for position in range(len(lesson.steps))]
    times = np.array([[change_seconds(window, *place) for place in places] for _ in range(PASSES)])
    columns = {
        "first": times[0, :, 0],
        "its cpu": times[0, :, 1],
        "best": times[:, :, 0].min(axis=0),
        "numbers": times[0, :, 2],
    }
    print(f"{'ms':<52}", *(f"{title:>9}" for title in columns), " best/repaint")
    for row, (lesson, position) in enumerate(places):
        cells = (f"{1e3 * seconds[row]:9.0f}" for seconds in columns.values())
        title = f"{lesson.name}: {lesson.steps[position].title}"
        print(f"{title:<52}", *cells, f"{columns['best'][row] / baseline:13.1f}")
    print(f"repaint: {1e3 * baseline:.1f} ms")
    for title, seconds in columns.items():
        spread = f"median {1e3 * np.median(seconds):.0f} ms, worst {1e3 * seconds.max():.0f} ms"
        print(f"{title}: {spread}, {(seconds > TARGET).sum()} of {len(seconds)} over the target")
    window.course.close()
    window.close()


if __name__ == "__main__":
    main()
