"""The open step: its text or its editor on the left, and the stage on the right."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QSizePolicy,
    QStackedWidget,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from slt_core.lessons.authoring import NEW_STEP
from slt_gui.lessons import LessonText
from slt_gui.lessons.editor import Editor
from slt_gui.lessons.menu import LessonsMenu
from slt_gui.lessons.session.session import LessonSession
from slt_gui.stage import Stage
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, described, holder, label, row, rule


class LessonsToolbar(QWidget):
    def __init__(self, session: LessonSession, commands: LessonsMenu) -> None:
        super().__init__()
        self._session, self._commands, store = session, commands, session.workspace.store
        self.back = button(
            "All lessons", "Back to the list of lessons (Ctrl+Shift+L).", session.close
        )
        self.edit = button("Edit", "Change this lesson, or a copy of a built-in one.", self._edit)
        help = "Save this scene as your answer to the step."
        self.save = button("Save answer…", help, session.document.save_as)
        self.reset = button("Reset", "Put this step back as it began (Ctrl+R).", session.reset)
        self.undo = button("Undo", "Take back the last change to the scene.", store.undo)
        self.redo = button("Redo", "Do it again.", store.redo)
        buttons = self.back, self.edit, STRETCH, self.save, self.reset, self.undo, self.redo
        self._buttons = holder(row(*buttons, spacing=4))
        self.new = button("New lesson", "Begin one from the playground's view.", commands.new)
        self.browse = button("Open a lesson file…", "One that was handed out.", commands.browse)
        self._shelf_buttons = holder(row(self.new, self.browse, STRETCH, spacing=4))
        self.setLayout(row(self._buttons, self._shelf_buttons))
        session.changed.connect(self._show)
        for made, possible, changed in (
            (self.undo, store.history.canUndo(), store.history.canUndoChanged),
            (self.redo, store.history.canRedo(), store.history.canRedoChanged),
        ):
            made.setEnabled(possible)
            changed.connect(made.setEnabled)
        self._show()

    def _edit(self) -> None:
        if self._session.editing:
            self._session.set_editing(False)
        else:
            self._commands.edit()

    def _show(self) -> None:
        session = self._session
        self._buttons.setVisible(session.lesson is not None)
        self._shelf_buttons.setVisible(session.lesson is None)
        self.edit.setText("Done editing" if session.editing else "Edit")
        self.save.setVisible(bool(session.step and session.step.goal) and not session.editing)


class StepMenu(QComboBox):
    """It ends a long title with dots, where a plain one would cut it off."""

    def paintEvent(self, _event: QPaintEvent) -> None:
        option, room = QStyleOptionComboBox(), self.width() - current_theme().px(34)
        self.initStyleOption(option)
        elided = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        option.currentText = elided
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class LessonView(QWidget):
    def __init__(self, session: LessonSession, commands: LessonsMenu) -> None:
        super().__init__()
        self._session, self._commands = session, commands
        self.text, self.stage = LessonText(session), Stage(session.workspace)
        self.editor: Editor | None = None
        self._place: tuple[str, int] | None = None
        self.previous = button("Back", "The step before (Shift+Page Up).", session.previous)
        self.next = button("Next", "The next step (Shift+Page Down).", session.next)
        self.next.setDefault(True)
        self.steps = described(StepMenu(), "Step", "Go to any step. A tick marks a goal reached.")
        self.steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.steps.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.steps.activated.connect(session.go)
        moves = row(self.previous, self.steps, self.next, margins=(12, 8))
        moves.setStretch(1, 1)
        self._words = QStackedWidget()
        self._words.addWidget(self.text)
        words = "This is an answer from a file. Your own work on the step is as you left it."
        help = "Close this file, and go back to your own work on the step."
        self.close_answer = button("Close the answer file", help, session.close_answer)
        note = column(label(words, wrap=True), row(self.close_answer, STRETCH), margins=(11, 10))
        self._answer_bar = holder(column(holder(note, "card"), margins=(14, 8)))
        self._side = holder(
            column(self._words, self._answer_bar, rule(), moves, spacing=0), "panel"
        )
        self.setLayout(row(self._side, rule(vertical=True), self.stage, spacing=0))
        session.changed.connect(self._show)

    def showEvent(self, _event: QShowEvent) -> None:
        self._place = None
        self._show()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = current_theme().px
        self._side.setFixedWidth(min(max(int(self.width() * 0.28), px(320)), px(480)))

    def _show(self) -> None:
        session = self._session
        if not (self.isVisible() and (lesson := session.lesson)):
            return
        if session.editing and not self.editor:
            self.editor = Editor(session, self._commands)
            self._words.addWidget(self.editor)
        self._words.setCurrentWidget(self.editor if session.editing and self.editor else self.text)
        self._answer_bar.setVisible(session.shows_answer_file)
        if (place := (lesson.name, session.position)) != self._place:
            self._place = place
            listed = self.editor and self.editor.steps.hasFocus()
            untitled = session.editing and lesson.steps[session.position].title == NEW_STEP
            if self.editor and untitled and not listed:
                self.editor.begin()
            elif not (listed or any(w.hasFocus() for w in (self.previous, self.steps, self.next))):
                self.stage.take_focus()
        self.steps.clear()
        for number, step in enumerate(lesson.steps, 1):
            self.steps.addItem(
                f"{number}. {step.title}{' ✓' * (step.name in session.progress.met)}"
            )
        self.steps.setCurrentIndex(session.position)
        self.steps.view().setMinimumWidth(self._side.width() - current_theme().px(24))
        self.previous.setEnabled(session.neighbour(-1) is not None)
        self.next.setEnabled(session.neighbour(1) is not None)
        last = session.position == len(lesson.steps) - 1
        self.next.setText("Next lesson" if last and self.next.isEnabled() else "Next")
