"""The notes screen is what the lecturer sees while the class sees the projection."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from slt_core.lessons.text import parse_text
from slt_gui.lessons.session.session import LessonSession
from slt_gui.lessons.step_buttons import StepButtons
from slt_gui.stage.all_controls import AllControls
from slt_gui.stage.bar import PRESENTING, StageBar
from slt_gui.stage.menus import StageMenus
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, label, row, rule, scrolling, with_role
from slt_gui.widgets.rich_text import Prose


class NotesScreen(QWidget):
    """It has the step's notes, the words of the next step, and all the controls and menus."""

    end_wanted = Signal()

    def __init__(self, session: LessonSession, window: QWidget) -> None:
        super().__init__()
        self._session, workspace = session, session.workspace
        self.title, self.notes = label(role="title", wrap=True), label(wrap=True)
        self.notes.setStyleSheet(f"font-size: {current_theme().px(19)}px")
        self.next_title, self.next_text = label(role="title", wrap=True), Prose(14)
        ahead = label("NEXT STEP", "heading"), self.next_title, self.next_text
        self._ahead = holder(column(*ahead, margins=(12, 10)), "card")
        self.controls = AllControls(workspace)
        self.controls.setFixedWidth(current_theme().px(310))
        self.menus = StageMenus(workspace, self.controls)
        self.bar = StageBar(workspace, window, (*PRESENTING, "blank"))
        self.bar.offer_all_tools(True)
        self.steps = StepButtons(session)
        self.bar.end.addWidget(self.steps)
        words = column(self.title, self.notes, self._ahead, STRETCH, spacing=12)
        middle = column(self.menus, scrolling(holder(words, "paper")), spacing=16, margins=(16, 10))
        above = row(self.controls, rule(vertical=True), middle, spacing=0)
        self.setLayout(column(above, rule(), self.bar, spacing=0))
        with_role(self, "paper")
        session.changed.connect(self._show_notes)
        session.changed.connect(self._show_next_step)
        session.live_values.changed.connect(self._show_notes)
        self._show_notes()
        self._show_next_step()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end_wanted.emit()

    def _show_notes(self) -> None:
        session = self._session
        self.title.setText(session.title if session.active else "Presenting")
        self.notes.setText(session.notes if session.active else "F5 or Esc ends it.")

    def _show_next_step(self) -> None:
        """Its numbers are not known until it is on the stage, so they are left as dots."""
        ahead = self._session.neighbour(1) if self._session.active else None
        self._ahead.setVisible(ahead is not None)
        if ahead:
            step = ahead[0].steps[ahead[1]]
            self.next_title.setText(step.title)
            self.next_text.show_text(parse_text(f"{step.text}\n\n{step.question}"), lambda _: "…")
