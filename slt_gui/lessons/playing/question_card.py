"""This card shows a step's question, with a box for the student's answer and then the author's."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from slt_core.io.response_record import LONGEST_TYPED
from slt_core.lessons.flow.phases import StepPhase
from slt_gui.lessons.fields import Paragraphs
from slt_gui.lessons.playing.lines import heading_line, plain_line, show_source
from slt_gui.lessons.session.session import LessonSession
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, row, rule, with_role
from slt_gui.widgets.rich_text import Prose

_TOO_LONG = f"An answer holds {LONGEST_TYPED:,} characters, so the last change was not taken."


class QuestionCard(QWidget):
    """What is typed here is kept at once, with the rest of the work on the step."""

    def __init__(self, session: LessonSession, size: float, gap: int, *, typing: bool) -> None:
        """Without `typing` there is no box, as a class answers aloud."""
        super().__init__()
        self._session, self._typing = session, typing
        self._shown_for: object = None
        self.question, self.answer = (Prose(size, explains_terms=True) for _ in range(2))
        self.typed = Paragraphs("Your answer", "Type your answer here. It is kept as you type.", 4)
        self.typed.edited.connect(self._keep)
        self._problem = plain_line(size - 1, current_theme().error)
        self._problem.setText(_TOO_LONG)
        self._problem.hide()
        help = "Show the answer, and whatever the curtain hides (Ctrl+Enter)."
        self.reveal = button("Show the answer", help, session.show_answer)
        self._rule = rule()
        heading = heading_line("QUESTION", size - 2)
        parts = heading, self.question, self.typed, self._problem, self._rule, self.answer
        self.setLayout(column(*parts, row(self.reveal, STRETCH), spacing=gap, margins=(8, gap + 2)))
        with_role(self, "card")

    def refresh(self) -> None:
        session, flow = self._session, self._session.flow
        step = flow.step if flow.phase >= StepPhase.ACT else None
        self.setVisible(bool(step and (step.question or step.answer or step.typed)))
        if not step:
            return
        answer, typed = step.answer if session.answer_shown else "", flow.response.typed
        show_source(self.question, step.question, session)
        show_source(self.answer, answer, session)
        self.typed.setVisible(self._typing and bool(step.typed or typed))
        place = session.workspace.scene.exercise
        if place != self._shown_for or typed != self.typed.toPlainText():
            self._shown_for = place  # so that Undo in the box never reaches another step's words
            self.typed.show_value(typed)
            self._problem.hide()
        self._rule.setVisible(bool(answer))
        self.reveal.setVisible(bool(step.answer) and not answer)
        self.reveal.setEnabled(not (self._typing and flow.typing_waits))

    def _keep(self, text: str) -> None:
        fits = len(text) <= LONGEST_TYPED
        if fits:
            self._session.flow.respond(typed=text)
        else:
            self.typed.show_value(self._session.flow.response.typed)
            self.typed.moveCursor(QTextCursor.MoveOperation.End)
        self._problem.setVisible(not fits)
