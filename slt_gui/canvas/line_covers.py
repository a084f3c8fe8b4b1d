"""This module lets the lines on the canvas be covered, and marks those that are."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from slt_core.curtain import parts
from slt_core.curtain.charts import Cover
from slt_gui.state.curtain import Curtain
from slt_gui.state.runner import Runner
from slt_gui.widgets.covers import CoverOnClick, QuestionMarks

_COVERS = (
    Cover(parts.FIT),
    Cover(parts.BOUNDARY),
    Cover(parts.MARGINS, "muted"),
    Cover(parts.BAYES_BOUNDARY, "bayes"),
)


class LineCovers:
    """This gives the canvas a context menu of its lines, and a question mark for each cover."""

    def __init__(self, runner: Runner, curtain: Curtain, canvas: QWidget) -> None:
        self._runner, self._curtain = runner, curtain
        self.marks = QuestionMarks(canvas)
        CoverOnClick(canvas, self._parts)

    def place(self, plane: QRect) -> None:
        covered = self._curtain.hidden.covered
        self.marks.show_covers((each for each in _COVERS if each.part in covered), plane)

    def _parts(self) -> dict[str, str]:
        frame = self._runner.frame
        drawn = {f"line.{name}" for name in frame.picture.lines} if frame and frame.picture else ()
        return {part: f"the {title}" for part, title in parts.LINES.items() if part in drawn}
