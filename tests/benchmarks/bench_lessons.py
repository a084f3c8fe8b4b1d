"""Every step change of the course, until its text, formulas and first picture are painted."""

import time

from live import Live, pause, seconds_until
from timing import wanted, within

from slt_core.lessons.library import built_in

READING = 0.6  # seconds on each step, in which the next is prepared; a reader takes longer


def change_seconds(window, lesson, position):
    session, view = window.session, window.lessons.view
    before = view.stage.panes.lab and view.stage.panes.lab.runner.outcome
    same = session.step and session.step.scene == lesson.steps[position].scene
    start = time.perf_counter()
    session.open(lesson, position)

    def has_picture():
        if not session.step.scene.lab:
            return window.workspace.runner.idle
        outcome = view.stage.panes.lab.runner.outcome
        return outcome and (same or outcome is not before)

    seconds_until(lambda: view.text.ready and has_picture())
    shown = time.perf_counter() - start
    seconds_until(lambda: session.live_values.settled)
    pause(READING)
    return shown


def timings():
    with Live() as live:
        window = live.window
        window.page_tabs.show_page(window.lessons)
        pause(1.5)
        for name, lesson in built_in().items():
            for position, step in enumerate(lesson.steps):
                if wanted(job := f"step: {name}, {step.title}"):
                    yield within("window", job, change_seconds(window, lesson, position), 0.2)
        window.session.close()
