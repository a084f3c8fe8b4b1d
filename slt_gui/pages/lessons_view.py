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
from slt_gui.pages.stage import Stage
from slt_gui.state.course import Course
from slt_gui.style.theme import theme
from slt_gui.widgets.build import STRETCH, button, column, described, holder, label, row, rule


class LessonsToolbar(QWidget):
    def __init__(self, course: Course, commands: LessonsMenu) -> None:
        super().__init__()
        self._course, self._commands, store = course, commands, course.workspace.store
        self.back = button(
            "All lessons", "Back to the list of lessons (Ctrl+Shift+L).", course.close
        )
        self.edit = button("Edit", "Change this lesson, or a copy of a built-in one.", self._edit)
        help = "Save this scene as your answer to the step."
        self.save = button("Save answer…", help, course.document.save_as)
        self.reset = button("Reset", "Put this step back as it began (Ctrl+R).", course.reset)
        self.undo = button("Undo", "Take back the last change to the scene.", store.undo)
        self.redo = button("Redo", "Do it again.", store.redo)
        buttons = self.back, self.edit, STRETCH, self.save, self.reset, self.undo, self.redo
        self._buttons = holder(row(*buttons, spacing=4))
        self.new = button("New lesson", "Begin one from the playground's view.", commands.new)
        self.browse = button("Open a lesson file…", "One that was handed out.", commands.browse)
        self._shelf_buttons = holder(row(self.new, self.browse, STRETCH, spacing=4))
        self.setLayout(row(self._buttons, self._shelf_buttons))
        course.changed.connect(self._show)
        for made, possible, changed in (
            (self.undo, store.history.canUndo(), store.history.canUndoChanged),
            (self.redo, store.history.canRedo(), store.history.canRedoChanged),
        ):
            made.setEnabled(possible)
            changed.connect(made.setEnabled)
        self._show()

    def _edit(self) -> None:
        if self._course.editing:
            self._course.set_editing(False)
        else:
            self._commands.edit()

    def _show(self) -> None:
        course = self._course
        self._buttons.setVisible(course.lesson is not None)
        self._shelf_buttons.setVisible(course.lesson is None)
        self.edit.setText("Done editing" if course.editing else "Edit")
        self.save.setVisible(bool(course.step and course.step.goal) and not course.editing)


class StepMenu(QComboBox):
    """It ends a long title with dots, where a plain one would cut it off."""

    def paintEvent(self, _event: QPaintEvent) -> None:
        option, room = QStyleOptionComboBox(), self.width() - theme().px(34)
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
    def __init__(self, course: Course, commands: LessonsMenu) -> None:
        super().__init__()
        self._course, self._commands = course, commands
        self.text, self.stage = LessonText(course), Stage(course.workspace)
        self.editor: Editor | None = None
        self._place: tuple[str, int] | None = None
        self.previous = button("Back", "The step before (Page Up).", course.previous)
        self.next = button("Next", "The next step (Page Down).", course.next)
        self.next.setDefault(True)
        self.steps = described(StepMenu(), "Step", "Go to any step. A tick marks a goal reached.")
        self.steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.steps.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.steps.activated.connect(course.go)
        moves = row(self.previous, self.steps, self.next, margins=(12, 8))
        moves.setStretch(1, 1)
        self._words = QStackedWidget()
        self._words.addWidget(self.text)
        words = "This is an answer from a file. Your own work on the step is as you left it."
        help = "Close this file, and go back to your own work on the step."
        self.close_answer = button("Close the answer file", help, course.close_answer)
        note = column(label(words, wrap=True), row(self.close_answer, STRETCH), margins=(11, 10))
        self._answer_bar = holder(column(holder(note, "card"), margins=(14, 8)))
        self._side = holder(
            column(self._words, self._answer_bar, rule(), moves, spacing=0), "panel"
        )
        self.setLayout(row(self._side, rule(upright=True), self.stage, spacing=0))
        course.changed.connect(self._show)

    def showEvent(self, _event: QShowEvent) -> None:
        self._place = None
        self._show()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = theme().px
        self._side.setFixedWidth(min(max(int(self.width() * 0.28), px(320)), px(480)))

    def _show(self) -> None:
        course = self._course
        if not (self.isVisible() and (lesson := course.lesson)):
            return
        if course.editing and not self.editor:
            self.editor = Editor(course, self._commands)
            self._words.addWidget(self.editor)
        self._words.setCurrentWidget(self.editor if course.editing and self.editor else self.text)
        self._answer_bar.setVisible(course.shows_answer_file)
        if (place := (lesson.name, course.position)) != self._place:
            self._place = place
            listed = self.editor and self.editor.steps.hasFocus()
            untitled = course.editing and lesson.steps[course.position].title == NEW_STEP
            if self.editor and untitled and not listed:
                self.editor.begin()
            elif not (listed or any(w.hasFocus() for w in (self.previous, self.steps, self.next))):
                self.stage.take_focus()
        self.steps.clear()
        for number, step in enumerate(lesson.steps, 1):
            self.steps.addItem(f"{number}. {step.title}{' ✓' * (step.name in course.progress.met)}")
        self.steps.setCurrentIndex(course.position)
        self.steps.view().setMinimumWidth(self._side.width() - theme().px(24))
        self.previous.setEnabled(course.neighbour(-1) is not None)
        self.next.setEnabled(course.neighbour(1) is not None)
        last = course.position == len(lesson.steps) - 1
        self.next.setText("Next lesson" if last and self.next.isEnabled() else "Next")
