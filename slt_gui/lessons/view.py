"""These widgets show the open step in the window: the stage, with its words or its editor."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from slt_core.lessons.authoring import NEW_STEP
from slt_gui.lessons.editor import Editor
from slt_gui.lessons.menu import LessonsMenu
from slt_gui.lessons.playing.picture import furnish
from slt_gui.lessons.session.session import LessonSession
from slt_gui.lessons.step_buttons import StepButtons
from slt_gui.lessons.text import LessonText
from slt_gui.stage.bar import StageBar
from slt_gui.stage.view import Stage
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, holder, label, row

_BAR_COMMANDS = ("pen", "pointer", "wipe_ink", "find")
"""The clicker's next move is not among these, since the step's column has a button for it."""
_ROOM_FOR_BOTH = 850
"""In a window that is less high, the editor begins with the step's controls folded away."""


class LessonsToolbar(QWidget):
    """This toolbar has the buttons for the open lesson, or else those for the gallery."""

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
        help = "Save your work on the whole lesson as one file."
        self.hand_in = button("Hand in…", help, commands.hand_in)
        saving = self.hand_in, self.save
        buttons = self.back, self.edit, STRETCH, *saving, self.reset, self.undo, self.redo
        self._buttons = holder(row(*buttons, spacing=4))
        self.new = button("New lesson", "Begin one from the playground's view.", commands.new)
        self.browse = button("Open a lesson file…", "One that was handed out.", commands.browse)
        help = "Open a folder of the files that students handed in."
        self.mark = button("Mark homework…", help, commands.mark_homework)
        self._gallery_buttons = holder(row(self.new, self.browse, self.mark, STRETCH, spacing=4))
        self.setLayout(row(self._buttons, self._gallery_buttons))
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
        self._gallery_buttons.setVisible(session.lesson is None)
        self.hand_in.setVisible(not (session.editing or session.shows_answer_file))
        self.edit.setText("Done editing" if session.editing else "Edit")
        handed_out = bool(session.lesson and session.lesson.student_edition)
        has_goal = bool(session.step and session.step.goal)
        self.edit.setVisible(not handed_out)
        self.save.setVisible(has_goal and not (session.editing or handed_out))


class LessonView(QWidget):
    """It arranges a step as the projector does, with only the controls that the step names."""

    def __init__(self, session: LessonSession, commands: LessonsMenu) -> None:
        super().__init__()
        self._session, self._commands = session, commands
        self.text, self.steps = LessonText(session), StepButtons(session)
        self.editor: Editor | None = None
        self._place: tuple[str, int] | None = None
        self._words = QStackedWidget()
        self._words.addWidget(self.text)
        self.answer_note = label(wrap=True)
        help = "Close this file, and go back to your own work on the step."
        self.close_answer = button("Close the answer file", help, session.answers.close)
        note = column(self.answer_note, row(self.close_answer, STRETCH), margins=(11, 10))
        self._answer_bar = holder(column(holder(note, "card"), margins=(14, 8)))
        bar = StageBar(session.workspace, commands.parentWidget() or self, _BAR_COMMANDS)
        bar.end.addWidget(self.steps)
        words_column = holder(column(self._words, self._answer_bar, spacing=0))
        self.stage = Stage(session.workspace, words_column, bar)
        self.stage.set_in_lesson(True)
        furnish(self.stage, session)
        self.setLayout(row(self.stage))
        session.changed.connect(self._show)

    def showEvent(self, _event: QShowEvent) -> None:
        self._place = None
        self._show()

    def _share_column(self) -> None:
        editor = self.editor if self._session.editing else None
        self.stage.make_room_for_editor(editor is not None)
        self.stage.under_words.setVisible(not editor or editor.leaves_room_for_controls)

    def _show(self) -> None:
        session = self._session
        lesson = session.lesson
        if not (self.isVisible() and lesson):
            return
        if session.editing and not self.editor:
            self.editor = Editor(session, self._commands)
            is_tall = self.window().height() >= current_theme().px(_ROOM_FOR_BOTH)
            self.editor.with_controls.setChecked(is_tall)
            self.editor.room_changed.connect(self._share_column)
            self._words.addWidget(self.editor)
        self._share_column()
        self._words.setCurrentWidget(self.editor if session.editing and self.editor else self.text)
        self._answer_bar.setVisible(session.shows_answer_file)
        whose = session.answers.label if session.answers.label else "This is an answer from a file."
        self.answer_note.setText(f"{whose} Your own work on the step is as you left it.")
        place = (lesson.name, session.position)
        if place != self._place:
            self._place = place
            listed = self.editor is not None and self.editor.steps.hasFocus()
            untitled = session.editing and lesson.steps[session.position].title == NEW_STEP
            if self.editor and untitled and not listed:
                self.editor.begin()
            elif not (listed or self.steps.has_focus()):
                self.stage.panes.take_focus()
