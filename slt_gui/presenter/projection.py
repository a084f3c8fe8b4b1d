"""The projection is the window that the class sees."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from slt_gui.lessons.playing.picture import furnish
from slt_gui.lessons.session.session import LessonSession
from slt_gui.lessons.step_buttons import StepButtons
from slt_gui.lessons.text import LessonText
from slt_gui.stage.bar import PRESENTING, StageBar
from slt_gui.stage.tab_choices import TabChoices
from slt_gui.stage.view import Stage
from slt_gui.style.sheet import apply_theme
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import row, with_role
from slt_gui.widgets.covers import hang_curtain
from slt_gui.widgets.keyboard import move_focus


class Projection(QWidget):
    """It is built for one display and one theme, and is replaced when either changes."""

    closed = Signal()
    display_changed = Signal()
    """Its display has a new size or place."""

    def __init__(
        self,
        session: LessonSession,
        window: QWidget,
        choices: Mapping[str, TabChoices],
        *,
        with_controls: bool,
    ) -> None:
        """`choices` are for the tabs, by their ids. Without controls, it has only the pictures."""
        super().__init__()
        self._session, workspace = session, session.workspace
        apply_theme(self, current_theme())
        hang_curtain(self, workspace.curtain)
        bar = StageBar(workspace, window, PRESENTING) if with_controls else None
        self._step: object = None
        self.steps = StepButtons(session, compact=True) if bar else None
        if bar and self.steps:
            bar.end.addWidget(self.steps)
        self.text = LessonText(session, presenting=True)
        self.stage = Stage(workspace, self.text, bar)
        self.stage.offer_all_controls()
        furnish(self.stage, session)
        self.stage.panes.take_choices(choices)
        layout = row(self.stage)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.black = with_role(QWidget(self), "black")
        self.black.hide()
        self.setWindowTitle("SLT Explorer")
        self.addActions(window.actions())  # the same keys work here
        with_role(self, "paper")
        session.changed.connect(self._follow_session)
        self._follow_session()

    def _follow_session(self) -> None:
        session = self._session
        self.stage.set_in_lesson(session.active)
        if (step := session.active and session.step) is not self._step:
            self._step = step
            if self.isVisible() and not (self.steps and self.steps.has_focus()):
                self.stage.panes.take_focus()

    def showEvent(self, _event: QShowEvent) -> None:
        self.stage.panes.take_focus()

    def toggle_blank(self) -> None:
        self.black.setVisible(self.black.isHidden())
        self.black.raise_()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.black.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            return
        if self.stage.shows_all_controls:
            self.stage.show_all_controls(False)
        else:
            self.close()

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.closed.emit()
