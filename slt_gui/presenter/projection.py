"""What the class sees in presenter mode."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from slt_gui.lessons import LessonText
from slt_gui.lessons.session.session import LessonSession
from slt_gui.stage import Stage
from slt_gui.state.jobs import close_jobs
from slt_gui.state.workspace import Workspace
from slt_gui.style.sheet import apply_theme
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    empty,
    holder,
    row,
    rule,
    with_role,
)
from slt_gui.widgets.covers import hang_curtain
from slt_gui.widgets.keyboard import move_focus


class Projection(QWidget):
    closed = Signal()

    def __init__(self, workspace: Workspace, session: LessonSession, window: QWidget) -> None:
        super().__init__()
        self._workspace, self._row = workspace, row(spacing=0)
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self._session = session
        self.stage: Stage | None = None
        self.text: QWidget | None = None
        session.changed.connect(self._show_text)
        self.black = with_role(QWidget(self), "black")
        self.black.hide()
        self.setLayout(self._row)
        self.setWindowTitle("SLT Explorer")
        hang_curtain(self, workspace.curtain)
        self.addActions(window.actions())  # the same keys work here
        with_role(self, "paper")

    def fill(self, *, with_controls: bool) -> None:
        self.dismantle()
        apply_theme(self, current_theme())
        self.stage = Stage(self._workspace, with_controls=with_controls)
        words = LessonText(self._session, presenting=True)
        self.text = holder(row(words, rule(vertical=True), spacing=0))
        self.text.setFixedWidth(current_theme().px(300))
        self._row.addWidget(self.text)
        self._show_text()
        self._row.addWidget(self.stage, 1)
        self.stage.canvas.setFocus()
        self.black.raise_()

    def _show_text(self) -> None:
        if self.text:
            self.text.setVisible(self._session.active)

    def dismantle(self) -> None:
        self.text = None
        close_jobs(self)
        empty(self._row)

    def toggle_blank(self) -> None:
        self.black.setVisible(self.black.isHidden())
        self.black.raise_()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.black.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.closed.emit()
