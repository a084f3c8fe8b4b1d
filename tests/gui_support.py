"""Drives a window as a user does."""

import os

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

LEFT = Qt.MouseButton.LeftButton
PATIENCE = int(os.environ.get("SLT_TEST_PATIENCE_MS", 120_000))  # a first run compiles


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.workspace = qtbot, window, window.workspace
        self.store = window.workspace.store

    @property
    def page(self):
        return self.window.playground

    @property
    def scene(self):
        return self.store.scene

    def wait(self, condition):
        self.qtbot.waitUntil(condition, timeout=PATIENCE)

    def settle(self):
        """The result, once it is current."""
        self.wait(lambda: self.workspace.runner.idle)
        return self.workspace.frame.result

    def spot(self, place):
        return self.page.canvas.viewport.point(np.array(place, float)).toPoint()

    def drag(self, *places, button=LEFT, release=True):
        """On the canvas, in the learner's coordinates. One place is a click."""
        canvas, spots = self.page.canvas, [self.spot(place) for place in places]
        QTest.mousePress(canvas, button, pos=spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(canvas, spot)
            self.qtbot.wait(1)
        if release:
            QTest.mouseRelease(canvas, button, pos=spots[-1])

    def click(self, widget, position=None):
        QTest.mouseClick(widget, LEFT, pos=position or widget.rect().center())

    def press(self, keys):
        QTest.keySequence(self.window.focusWidget() or self.window, keys)

    def type(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
