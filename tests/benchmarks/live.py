"""A real window, driven by mouse events and timed to the end of its painting."""

import itertools
import os
import tempfile
import time

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QStyle, QStyleOptionSlider

from slt_core import sources
from slt_gui.app import application
from slt_gui.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def seconds_until(condition):
    """Until it holds, and whatever that changed has been painted."""
    app, start, alarm = application(), time.perf_counter(), QTimer(interval=10)
    alarm.start()  # wakes the wait
    while not condition():
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    app.processEvents()
    return time.perf_counter() - start


def seconds_from(action, condition):
    start = time.perf_counter()
    action()
    seconds_until(condition)
    return time.perf_counter() - start


class Live:
    def __init__(self, size=(1440, 900)):
        os.environ["SLT_STATE_DIR"] = tempfile.mkdtemp()
        self.app = application()
        self.window = Window(sources.opening_scene())
        self.workspace = self.window.workspace
        self.window.resize(*size)
        self.window.show()
        while not self.workspace.warmup.ready:
            pause(0.05)

    @property
    def canvas(self):
        projection = self.window.presenter.projection
        return projection.stage.panes.canvas if projection else self.window.playground.canvas

    def until_current(self, after=None):
        """Does `after`, and returns once the fit of the present scene has been painted."""
        loop, painted, canvas = QEventLoop(), [], self.canvas

        def check(_frame):
            if self.workspace.runner.idle:
                painted.append(True)
                loop.quit()

        canvas.painted.connect(check)
        (after or canvas.redraw)()
        if not painted:
            QTimer.singleShot(60_000, loop, loop.quit)
            loop.exec()
        assert painted, "nothing was painted"
        canvas.painted.disconnect(check)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.workspace.store.history.setClean()
        self.window.close()

    def show(self, scene, rest=0.4):
        """The seconds until it is painted. The `rest` is for what goes on in the background."""
        start = time.perf_counter()
        self.until_current(lambda: self.workspace.store.reset(scene))
        seconds = time.perf_counter() - start
        pause(rest)
        return seconds

    def _spots(self, start):
        canvas = self.canvas
        origin = canvas.mapTo(canvas.window(), canvas.viewport.point(start).toPoint())
        centre = canvas.mapTo(canvas.window(), canvas.viewport.rect.center().toPoint())
        yield origin
        for step in range(10**9):
            turn = 0.05 * step
            yield centre + QPoint(int(170 * np.cos(turn)), int(110 * np.sin(2 * turn)))

    def _press(self, button):
        scene = self.workspace.scene
        xy = scene.sample.training.xy
        spots = self._spots(xy[scene.shown.contains(xy).argmax()])
        handle = self.canvas.window().windowHandle()
        QTest.mousePress(handle, button, PLAIN, next(spots))
        return handle, spots

    def _release(self, handle, spots, button):
        QTest.mouseRelease(handle, button, PLAIN, next(spots))
        self.workspace.runner.stop()  # the exact fit that follows a drag is timed elsewhere

    def latency(self, moves=130, most_seconds=5):
        """The median seconds from a mouse move to its fit, risks and bounds on screen."""
        handle, spots = self._press(LEFT)
        self.until_current()
        times = []
        while len(times) < moves and sum(times) < most_seconds:
            start = time.perf_counter()
            self.until_current(lambda: QTest.mouseMove(handle, next(spots)))
            times.append(time.perf_counter() - start)
        self._release(handle, spots, LEFT)
        return float(np.median(times))

    def drag(self, seconds=2.0, button=LEFT):
        """With a 125 Hz mouse: fits painted a second, and the GUI's 99th-percentile stall."""
        return self._follow(*self._press(button), seconds, button)

    def slide(self, slider, low, high, seconds=3.0):
        """As `drag`, for a slider's handle that goes to and fro between two values."""
        track, ends = slider.track, []
        for value in (low, high):
            slider.show_value(value)
            option = QStyleOptionSlider()
            track.initStyleOption(option)
            parts = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle
            ends.append(track.style().subControlRect(*parts, track).center())
        y, (left, right) = ends[0].y(), (end.x() for end in ends)
        handle, spots = track.window().windowHandle(), []
        QTest.mousePress(handle, LEFT, PLAIN, track.mapTo(track.window(), ends[0]))
        assert track.isSliderDown(), "the slider is out of sight"
        for x in [*range(left, right), *range(right, left, -1)]:
            before, spot = self.workspace.scene, track.mapTo(track.window(), QPoint(x, y))
            QTest.mouseMove(handle, spot)
            if self.workspace.scene != before:  # values are rounded, so some pixels share one
                spots.append(spot)
        self.until_current()
        return self._follow(handle, itertools.cycle(spots), seconds, LEFT)

    def _follow(self, handle, spots, seconds, button):
        # The fit from before the drag does not count.
        shown, beats = [self.workspace.runner.pictured_frame], []
        mouse = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
        heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        mouse.timeout.connect(lambda: QTest.mouseMove(handle, next(spots)))
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        count = 0

        def note(frame):
            nonlocal count
            count, shown[0] = count + (frame is not shown[0]), frame

        self.canvas.painted.connect(note)
        start = time.perf_counter()
        mouse.start()
        heart.start()
        pause(seconds)
        passed = time.perf_counter() - start  # a timer may fire 5% early or late
        mouse.stop()
        heart.stop()
        self.canvas.painted.disconnect(note)
        self._release(handle, spots, button)
        return count / passed, float(np.percentile(np.diff(beats), 99))
