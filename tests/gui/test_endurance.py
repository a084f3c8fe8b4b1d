"""A seeded random user. For a long run, in a real window:

SLT_ENDURANCE_ACTIONS=20000 QT_QPA_PLATFORM=xcb xvfb-run pytest -s tests/gui/test_endurance.py
"""

import os
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QPushButton, QSlider
from shiboken6 import isValid

from slt_core import sources
from slt_core.generators import GENERATORS
from slt_core.labs import LABS, open_lab
from slt_core.learners import LEARNERS
from slt_core.lessons.library import built_in
from slt_core.pipeline import Pipeline
from slt_core.scene import OVERLAYS
from slt_gui.canvas.widget import Canvas
from slt_gui.files import dialogs
from slt_gui.playground.tabs import TABS
from slt_gui.playground.tabs.base import Tab
from slt_gui.state.jobs import Job
from slt_gui.style.appearance import SCHEMES, appearance
from slt_gui.widgets.chart_view import ChartView
from slt_gui.window import Window
from support import nodes

ACTIONS = int(os.environ.get("SLT_ENDURANCE_ACTIONS", 200))
SEED = int(os.environ.get("SLT_ENDURANCE_SEED", 0))
KEYS = [
    *"PSMMELHIGRRNVT123+-",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "Delete",
    "Space",
    "Left",
    "Return",
]


class RandomUser:
    def __init__(self, user, folder):
        self.user, self.window, self.random = user, user.window, random.Random(SEED)
        self.file = folder / "scene.slt"
        self.weights = {
            self.drag: 24, self.key: 20, self.slide: 12, self.choose: 5, self.learner: 7,
            self.generator: 5, self.tab: 5, self.overlay: 2, self.page: 4, self.lab: 2,
            self.lesson: 2, self.step: 2, self.trials: 1, self.resize: 1, self.save: 1,
            self.reopen: 1, self.pin: 1, self.clear: 0.5, self.fit_mixture: 0.3,
            self.restyle: 0.2, self.present: 0.4, self.quit_mid_run: 0.2, self.stop: 0.5,
        }  # fmt: skip

    def act(self):
        self.random.choices(list(self.weights), list(self.weights.values()))[0]()
        self.user.qtbot.wait(self.random.choice([0, 0, 1, 5]))
        # Outside a running event loop, Qt leaves these undelivered.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def front(self):
        return self.window.presenter.projection or self.window

    def any(self, *kinds):
        found = [
            w for k in kinds for w in self.front.findChildren(k) if w.isVisible() and w.isEnabled()
        ]
        return self.random.choice(found) if found else None

    def sweep(self, widget, reach=1.0):
        def spot():
            return QPoint(
                self.random.randint(1, int(widget.width() * reach)),
                self.random.randint(1, widget.height()),
            )

        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=spot())
        for _ in range(self.random.randint(0, 3)):
            QTest.mouseMove(widget, spot())
            self.user.qtbot.wait(self.random.choice([0, 3]))
            if not isValid(widget):  # a file has finished opening, say, and taken it away
                assert not self.user.store.dragging
                return
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=spot())

    def drag(self):
        if widget := self.any(Canvas) or self.any(ChartView):
            self.sweep(widget)

    def slide(self):
        if slider := self.any(QSlider):
            counts = slider.accessibleName().startswith(("Points", "Hold-out"))
            self.sweep(slider, 0.65 if counts else 1.0)  # large samples only make the run slow

    def choose(self):
        if isinstance(widget := self.any(QComboBox, QCheckBox), QCheckBox):
            widget.click()
        elif widget and widget.count():
            widget.setCurrentIndex(self.random.randrange(widget.count()))
            widget.activated.emit(widget.currentIndex())

    def key(self):
        QTest.keySequence(self.any(Canvas) or self.front, self.random.choice(KEYS))

    def learner(self):
        self.user.page.learner.choose(self.random.choice(list(LEARNERS)))

    def generator(self):
        self.user.page.data.gallery.tiles[self.random.choice([*GENERATORS, "iris"])].click()

    def tab(self):
        self.user.page.dock.open(self.random.choice(list(TABS)))

    def overlay(self):
        self.window.commands.overlay_actions[self.random.choice(list(OVERLAYS))].trigger()

    def page(self):
        self.window.tabs.setCurrentIndex(self.random.choice([0, 0, 0, 0, 1, 2]))

    def lab(self):
        self.window.page_tabs.show_page(self.window.labs)
        self.user.store.apply("Open", lambda s: open_lab(s, self.random.choice(list(LABS))))

    def lesson(self):
        lesson = self.random.choice(list(built_in().values()))
        self.window.session.open(lesson, self.random.randrange(len(lesson.steps)))

    def step(self):
        QTest.keySequence(self.front, self.random.choice(["PgDown", "PgUp"]))

    def trials(self):
        self.user.page.dock.open("Trials").run(200)

    def stop(self):
        for job in self.window.findChildren(Job):
            if job.running and isinstance(tab := job.parent(), Tab) and tab.isVisible():
                for button in tab.findChildren(QPushButton):
                    if button.text() == "Stop":
                        button.click()

    def quit_mid_run(self):
        """A second window, so that the first lives on to show a leak."""
        other = Window(sources.opening_scene())
        other.show()
        other.playground.dock.open("Trials").run(10_000)
        self.user.qtbot.wait(self.random.randrange(200))
        other.close()
        other.deleteLater()
        self.front.activateWindow()

    def resize(self):
        self.window.resize(self.random.randint(1000, 1500), self.random.randint(680, 900))

    def save(self):
        self.window.files.document.save()

    def reopen(self):
        if self.file.exists():
            self.window.open_path(self.file)

    def pin(self):
        self.user.page.learner.pin.click()

    def clear(self):
        self.window.commands.clear.trigger()

    def fit_mixture(self):
        self.window.commands.to_distribution.trigger()

    def restyle(self):
        appearance().choose_scheme(self.random.choice(list(SCHEMES)))

    def present(self):
        if self.window.presenter.active or self.random.random() < 0.5:
            self.window.presenter.toggle()


def assert_fresh(result):
    fresh = Pipeline(costly=False).run(result.scene)
    assert (result.fit is None) == (fresh.fit is None), result.refusal
    if fresh.fit:
        assert np.array_equal(result.fit.predict(nodes()[::9]), fresh.fit.predict(nodes()[::9]))
    assert (result.training_error, result.true_risk) == (fresh.training_error, fresh.true_risk)
    assert [v.value for v in result.verdicts] == [v.value for v in fresh.verdicts]


def resident_megabytes():
    statm = Path("/proc/self/statm")
    return int(statm.read_text().split()[1]) * 4096 / 1e6 if statm.exists() else 0


def test_a_random_user_meets_no_failure(user, tmp_path, monkeypatch):
    actor, memory = RandomUser(user, tmp_path), []
    monkeypatch.setattr(dialogs, "ask", lambda *_: dialogs.Button.Discard)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(actor.file), ""))
    for done in range(1, ACTIONS + 1):
        actor.act()
        if done % 25 == 0:
            result = user.settle()
            assert result.scene.sample == user.scene.sample
            assert_fresh(result)
        if done % 1000 == 0:
            memory.append(resident_megabytes())
            print(f"{done} actions: {memory[-1]:.0f} MB", flush=True)
    if len(memory) >= 10:
        half = len(memory) // 2
        assert max(memory[half:]) <= 1.15 * max(memory[:half])


@pytest.mark.parametrize("delay", [0, 700])
def test_quitting_in_the_middle_of_work_is_clean(delay):
    script = f"""
        import sys
        from PySide6.QtCore import QTimer
        from slt_gui import app
        from slt_gui.window import Window

        def work():
            window = Window.opened[0]
            window.playground.dock.open("Trials").run(10_000)
            QTimer.singleShot({delay}, window.close)

        Window.start = lambda *_: QTimer.singleShot(50, work)
        sys.exit(app.main([]))
    """
    run = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], capture_output=True, timeout=300
    )
    assert run.returncode == 0
    assert b"Traceback" not in run.stderr
