"""This module has the commands that take up the pen or the pointer, and that wipe the ink."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from slt_gui.style.icons import icon
from slt_gui.widgets.actions import action

if TYPE_CHECKING:
    from slt_gui.ink.input import InkInput
    from slt_gui.ink.strokes import Ink


class InkTools(QObject):
    """This holds a window's pen and pointer, of which at most one is in use at a time."""

    in_use_changed = Signal(bool)

    def __init__(
        self,
        window: QWidget,
        front_widget: Callable[[], QWidget],
        subject: Callable[[], object],
        subject_signals: Sequence[SignalInstance],
    ) -> None:
        """`subject` says what is on show, such as a lesson's step. The ink goes when it changes."""
        super().__init__(window)
        self._window, self._front_widget = window, front_widget
        self._subject, self._subject_signals = subject, subject_signals
        self._inked_subject: list[object] = []
        self._inputs: list[InkInput] = []
        self.pen = action(window, "Pen", "W", lambda: self._take_up(self.pen))
        self.pointer = action(window, "Pointer", "O", lambda: self._take_up(self.pointer))
        self.wipe = action(window, "Wipe the ink", "X", lambda: self.ink.wipe())
        for each, name, picture, help in (
            (self.pen, "pen", "pen", "Write over any picture or text. The ink changes nothing."),
            (self.pointer, "pointer", "pointer", "Point with a spot that the back row can see."),
            (self.wipe, "wipe_ink", "wipe", "Remove all that the pen has written."),
        ):
            each.setObjectName(name)
            each.setIcon(icon(picture))
            each.setStatusTip(help)
            each.setCheckable(each is not self.wipe)

    @functools.cached_property
    def ink(self) -> "Ink":
        """The ink and its modules are loaded at their first use, so start-up does not wait."""
        from slt_gui.ink.strokes import Ink

        ink = Ink(self)
        ink.begun.connect(self._watch_subject)
        return ink

    @property
    def actions(self) -> list[QAction]:
        return [self.pen, self.pointer, self.wipe]

    def put_down(self) -> None:
        """Gives the mouse back to the panes. The ink stays."""
        if self._inputs:
            self._take_up(None)

    def listen(self) -> None:
        """Reads the input of the windows now on show, if the pen or the pointer is in use."""
        for each in filter(isValid, self._inputs):
            each.close()
        self._inputs = []
        if self.pen.isChecked() or self.pointer.isChecked():
            from slt_gui.ink.input import InkInput

            for window in {self._window, self._front_widget()}:
                self._inputs.append(InkInput(window, self.ink if self.pen.isChecked() else None))
                self._inputs[-1].escaped.connect(self.put_down)

    def _take_up(self, chosen: QAction | None) -> None:
        for each in (self.pen, self.pointer):
            if each is not chosen:
                each.setChecked(False)
        self.listen()
        for reader in self._inputs:
            reader.show_at_mouse()
        self.in_use_changed.emit(bool(self._inputs))

    def _watch_subject(self) -> None:
        """The signals are connected only while there is ink, as some come in every frame."""
        if not self._inked_subject:
            for signal in self._subject_signals:
                signal.connect(self._follow_subject)
        self._inked_subject = [self._subject()]

    def _follow_subject(self) -> None:
        if self._inked_subject and (
            not self.ink.layers or self._inked_subject != [self._subject()]
        ):
            self._inked_subject = []
            self.ink.wipe()
            for signal in self._subject_signals:
                signal.disconnect(self._follow_subject)
