"""The probe tells what the fit says at one place. It follows the pointer unless it is pinned."""

from dataclasses import replace

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from slt_core.charts.probe import Reading, probe
from slt_core.common.arrays import Floats
from slt_core.curtain import parts
from slt_gui.state.jobs import Job, JobContext
from slt_gui.state.runner import Runner
from slt_gui.state.tool_state import Tool, ToolState
from slt_gui.style.icons import icon
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import described
from slt_gui.widgets.visibility import while_shown

_BUTTON_SIDE, _ICON_SIDE, _INSET = 18, 14, 2


def _close_button(view: QWidget) -> QToolButton:
    px = current_theme().px
    made = described(QToolButton(view), "Close the probe", "Put the probe's card away (Esc).")
    made.setIcon(icon("close"))
    made.setIconSize(QSize(px(_ICON_SIDE), px(_ICON_SIDE)))
    made.setFixedSize(px(_BUTTON_SIDE), px(_BUTTON_SIDE))
    made.setStyleSheet("padding: 0")
    made.setCursor(Qt.CursorShape.ArrowCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.hide()
    return made


class Probe(QObject):
    """It has a worker read the fit at the probed place, and keeps the latest reading."""

    changed = Signal()

    def __init__(
        self, runner: Runner, tool_state: ToolState, jobs: JobContext, view: QWidget
    ) -> None:
        super().__init__(view)
        self._runner, self._tool_state = runner, tool_state
        self._hover: Floats | None = None
        self.reading: Reading | None = None
        self._job = Job(jobs, self)
        self._job.yielded.connect(self._take)
        self._view = view
        self.close_button = _close_button(view)
        self.close_button.clicked.connect(self._close)
        while_shown(view, self._ask, runner.finished, runner.forgotten, tool_state.changed)

    def place_button(self, card: QRectF | None) -> None:
        """Puts the button on a pinned probe's card. One that is not pinned leaves by itself."""
        button = self.close_button
        if card is None or self._tool_state.probed is None:
            button.hide()
            return
        button.move(int(card.right()) - button.width() - _INSET, int(card.top()) + _INSET)
        if button.isHidden():
            button.show()
            button.raise_()

    def _close(self) -> None:
        self._view.setFocus()
        self._hover = None  # or the card would come straight back for the place last pointed at
        self._tool_state.pin_probe(None)

    def hover(self, place: Floats | None) -> None:
        self._hover = place
        if self._tool_state.tool == Tool.PROBE and self._tool_state.probed is None:
            self._ask()

    def _ask(self) -> None:
        tool_state, frame = self._tool_state, self._runner.frame
        place = tool_state.probed
        if place is None and tool_state.tool == Tool.PROBE:
            place = self._hover
        fit = frame.result.fit if frame and not frame.request.hidden.hides(parts.BOUNDARY) else None
        if place is not None and frame and fit:
            scene = frame.result.scene
            if frame.request.hidden.hides(parts.BAYES_BOUNDARY):  # the true η would locate it
                scene = replace(scene, generator=None)
            self._job.start(lambda _: [probe(scene, fit, place)], in_a_drag=True)
        elif self.reading or self._job.running:
            self._job.cancel()
            self._take(None)

    def _take(self, reading: Reading | None) -> None:
        self.reading = reading
        self.changed.emit()
