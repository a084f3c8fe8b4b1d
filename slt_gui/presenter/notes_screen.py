"""This module holds what the presenter sees on a screen of their own."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from slt_gui.lessons.session.session import LessonSession
from slt_gui.playground.panels.data import DataPanel
from slt_gui.playground.panels.learner import LearnerPanel
from slt_gui.playground.toolbar import command_button
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    column,
    holder,
    label,
    row,
    rule,
    scrolling,
    with_role,
)


class NotesScreen(QWidget):
    """This shows the step's notes beside all the controls for the data and the learner."""

    end_wanted = Signal()

    def __init__(
        self, workspace: Workspace, session: LessonSession, commands: Sequence[QAction]
    ) -> None:
        super().__init__()
        self.title, self.notes = label(role="title", wrap=True), label(wrap=True)
        self.notes.setStyleSheet(f"font-size: {current_theme().px(19)}px")
        self.data = DataPanel(workspace.store, workspace.tool_state)
        self.learner = LearnerPanel(workspace.store, workspace.runner)
        controls = column(self.data, self.learner, STRETCH, spacing=10, margins=(12, 10))
        side = scrolling(holder(controls, "panel"))
        side.setFixedWidth(current_theme().px(290))
        buttons = row(*(command_button(each, each.text()) for each in commands), STRETCH)
        words = column(self.title, self.notes, STRETCH, spacing=12)
        middle = column(buttons, scrolling(holder(words, "paper")), spacing=16, margins=(20, 16))
        self.setLayout(row(side, rule(vertical=True), middle, spacing=0))
        with_role(self, "paper")
        self._session = session
        session.changed.connect(self._show_notes)
        session.live_values.changed.connect(self._show_notes)
        self._show_notes()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end_wanted.emit()

    def _show_notes(self) -> None:
        session = self._session
        self.title.setText(session.title if session.active else "Presenting")
        self.notes.setText(session.notes if session.active else "F5 or Esc ends it.")
