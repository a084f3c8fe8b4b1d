"""The editor lets users write lessons of their own, and saves every change at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from slt_core.lessons.authoring import controls_for
from slt_core.lessons.model import Lesson, LessonStep
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.lessons.fields import Listing, captioned
from slt_gui.lessons.forms.changes import StepChanges
from slt_gui.lessons.forms.goal import GoalForm
from slt_gui.lessons.forms.hides import HidesForm
from slt_gui.lessons.forms.lists import TickList
from slt_gui.lessons.forms.picture import PictureForm
from slt_gui.lessons.forms.prediction import PredictionForm
from slt_gui.lessons.forms.words import WordsForm
from slt_gui.lessons.menu import LessonsMenu
from slt_gui.lessons.session.session import LessonSession
from slt_gui.lessons.text import LessonText
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    described,
    holder,
    label,
    row,
    rule,
    scrolling,
)

_PARTS = {
    "Lesson": "The lesson's title, and the order of its steps.",
    "Text": "The set-up, the instruction, the explanation and the question.",
    "Predict": "What the student predicts before touching the picture.",
    "Goal": "What the student must achieve, with hints and remarks.",
    "Picture": "Panes, tiles and layers, a proof's moves, and work that is carried on.",
    "Controls": "The controls that the step shows.",
    "Hide": "What is covered until the explanation or the answer.",
    "Preview": "Try the step as a student would.",
}
_WITH_MARKUP = ("Text", "Predict", "Goal", "Picture")
_PARTS_ACROSS = 4


class Editor(QWidget):
    """This form edits the open step of the user's own lesson."""

    room_changed = Signal()
    """The editor may now leave room for the step's controls, or need it."""

    def __init__(self, session: LessonSession, commands: LessonsMenu) -> None:
        super().__init__()
        self._session, self._changes = session, StepChanges(session, self)
        self._shown: tuple[str, str, Scene] | None = None
        changes = self._changes
        self.about = {
            "title": changes.line("Lesson title", "Its name on the shelf."),
            "summary": changes.line("Summary", "One sentence for its card."),
            "reading": changes.line("Reading", "Where a course or a book treats it."),
        }
        self.texts, self.prediction = WordsForm(changes), PredictionForm(changes)
        self.goal, self.picture, self.hides = (
            GoalForm(changes),
            PictureForm(changes),
            HidesForm(changes),
        )
        self.words, self.numbers = self.texts.fields, changes.numbers
        self.steps = Listing("Steps", "The steps, in order.")
        self.controls = TickList("Controls", "Tick those that the step shows.")
        self.problem, self.preview = label("", "error", wrap=True), LessonText(session)
        self.up = button("Up", "Move this step earlier.", lambda: self._move(-1))
        self.down = button("Down", "Move this step later.", lambda: self._move(1))
        self.remove = button("Delete", "Delete this step.", self._delete)
        help = "The scene as it is now becomes a new step, after this one (Ctrl+L)."
        self.add = button("Add this view as a step", help, commands.add_view)
        help = "This step will begin with the scene as it is now."
        self.use = button("Use this view for this step", help, commands.use_view)
        self.save = button("Save as a file…", "One file, to hand out.", commands.save)
        help = "Forget the prediction, the hints and the explanation that were shown."
        self.again = button("Play it from the start", help, self._play_again, "link")
        self.parts: dict[str, QPushButton] = {
            title: button(title, help, partial(self.show_part, title))
            for title, help in _PARTS.items()
        }
        name, help = "Show the step's controls", "They stand below this form, and share its room."
        self.with_controls = described(QCheckBox(name), name, help)
        self.with_controls.toggled.connect(self.room_changed)
        self._pages = QStackedWidget()
        self._arrange()
        for key, line in self.about.items():
            line.edited.connect(lambda text, key=key: self._change_lesson(**{key: text}))
        self.steps.currentRowChanged.connect(session.go)
        self.controls.chosen.connect(
            lambda names: changes.change_or_complain(controls=tuple(names))
        )
        changes.complained.connect(self._complain)
        session.changed.connect(self._show)
        session.workspace.store.changed.connect(self._show_unused)

    def _arrange(self) -> None:
        self._ordering = holder(row(self.up, self.down, STRETCH, self.remove, margins=(12, 4)))
        hint = "A goal must be reached with these controls alone. Changing anything else fails it."
        about = map(captioned, self.about.values())
        for content in (
            column(*about, self.save, captioned(self.steps), self.add),
            *(self.texts, self.prediction, self.goal, self.picture),
            column(label(hint, "muted", wrap=True), self.controls),
            self.hides,
        ):
            page = column(content, STRETCH, margins=(12, 8))
            self._pages.addWidget(scrolling(holder(page, "panel")))
        again = row(STRETCH, self.again, margins=(8, 0))
        self._pages.addWidget(holder(column(again, self.preview, spacing=0)))
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(current_theme().px(3))
        for position, made in enumerate(self.parts.values()):
            made.setCheckable(True)
            made.setStyleSheet("padding: 3px 0")
            group.addButton(made)
            grid.addWidget(made, *divmod(position, _PARTS_ACROSS))
        self.problem.setContentsMargins(12, 4, 12, 6)
        self.problem.hide()
        note = label("The picture has changed since this step's start.", "muted", wrap=True)
        self._unused = holder(column(note, self.use, spacing=4, margins=(12, 6)))
        self._inserting = holder(row(self.numbers, margins=(12, 4)))
        form = row(grid, margins=(8, 5)), rule(), self._pages, rule()
        self._folding = holder(row(self.with_controls, margins=(10, 2)))
        below = self._ordering, self._inserting, self.problem, self._unused, self._folding, rule()
        self.setLayout(column(*form, *below, spacing=0))
        self.show_part("Text")

    def show_part(self, title: str) -> None:
        self.parts[title].setChecked(True)
        self._pages.setCurrentIndex(list(_PARTS).index(title))
        self._ordering.setVisible(title == "Lesson")
        self._inserting.setVisible(title in _WITH_MARKUP)
        self._folding.setVisible(title != "Preview")
        self._session.set_previewing(title == "Preview")
        self._show_unused()
        self.room_changed.emit()

    @property
    def leaves_room_for_controls(self) -> bool:
        return self.with_controls.isChecked() or self.parts["Preview"].isChecked()

    def begin(self) -> None:
        """Ready for a new step's title."""
        self.show_part("Text")
        self.words["title"].setFocus()
        self.words["title"].selectAll()

    def showEvent(self, _event: QShowEvent) -> None:
        self._shown = None
        self._show()

    def _show(self) -> None:
        session = self._session
        lesson, step = session.lesson, session.step
        if not (self.isVisible() and lesson and step):
            return
        with QSignalBlocker(self.steps):
            titles = [f"{k}. {each.title}" for k, each in enumerate(lesson.steps, 1)]
            if titles != [self.steps.item(k).text() for k in range(self.steps.count())]:
                self.steps.clear()
                self.steps.addItems(titles)
            self.steps.setCurrentRow(session.position)
        self.up.setEnabled(session.position > 0)
        self.down.setEnabled(session.position < len(lesson.steps) - 1)
        self.remove.setEnabled(len(lesson.steps) > 1)
        self._show_unused()
        # Fields are filled only for another step, or they would change while the user types.
        # A lesson that was read from disk again has new scene objects.
        shown = self._shown
        if not shown or shown[:2] != (lesson.name, step.name) or shown[2] is not step.scene:
            self._shown = lesson.name, step.name, step.scene
            self._fill(lesson, step)

    def _show_unused(self) -> None:
        """In the preview the stage is meant to change, as it does for a student."""
        if self.isVisible() and not self._session.workspace.store.dragging:
            is_preview = self.parts["Preview"].isChecked()
            self._unused.setVisible(self._session.step_is_changed and not is_preview)

    def _fill(self, lesson: Lesson, step: LessonStep) -> None:
        self._changes.begin_step()
        for key, line in self.about.items():
            line.show_value(getattr(lesson, key))
        for form in (self.texts, self.prediction, self.goal, self.picture):
            form.show_step(step)
        titles = {name: name for name in step.controls} | controls_for(step.scene)
        self.controls.show_items(titles, step.controls)

    def _play_again(self) -> None:
        if (session := self._session).lesson:
            session.replace_work(
                "Reset step", session.work.beginning(session.lesson, session.position)
            )
            session.flow.show_layers()
            session.hide_answer()

    def _complain(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def _change_lesson(self, **changes: Any) -> None:
        if lesson := self._session.lesson:
            self._session.revise(replace(lesson, **changes), self._session.position)

    def _move(self, by: int) -> None:
        session = self._session
        if lesson := session.lesson:
            first = min(session.position, session.position + by)
            swapped = reversed(lesson.steps[first : first + 2])
            session.revise(lesson.spliced(first, first + 2, *swapped), session.position + by)

    def _delete(self) -> None:
        session, at = self._session, self._session.position
        if session.lesson and session.step:
            question = f"Delete the step “{session.step.title}”?"
            if dialogs.ask(self, question, Button.Yes | Button.No) == Button.Yes:
                session.library.forget_drafts(session.lesson.name, session.step.name)
                session.revise(session.lesson.spliced(at, at + 1), max(at - 1, 0))
