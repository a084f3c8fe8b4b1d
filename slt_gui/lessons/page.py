"""This module holds the Lessons page, on which nothing is built until it is seen."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from slt_gui.lessons.menu import LessonsMenu
from slt_gui.lessons.session.session import LessonSession
from slt_gui.plots.subjects import Subject
from slt_gui.widgets.build import row

if TYPE_CHECKING:
    from slt_gui.lessons.gallery import LessonGallery
    from slt_gui.lessons.view import LessonsToolbar, LessonView


class LessonsPage(QWidget):
    """This page shows the step that is open, or else the gallery of lessons."""

    gallery: "LessonGallery"
    view: "LessonView"
    buttons: "LessonsToolbar"

    def __init__(self, session: LessonSession, commands: LessonsMenu) -> None:
        super().__init__()
        self._session, self._commands, self._stack = session, commands, QStackedLayout(self)
        self.toolbar = QWidget()
        session.changed.connect(self._show)

    def figures(self) -> list[Subject]:
        return (
            self.view.stage.panes.figures() if self._stack.count() and self._session.active else []
        )

    def showEvent(self, _event: QShowEvent) -> None:
        if not self._stack.count():
            from slt_gui.lessons.gallery import LessonGallery
            from slt_gui.lessons.view import LessonsToolbar, LessonView

            parts = self._session, self._commands
            self.gallery, self.view = LessonGallery(self._session), LessonView(*parts)
            self.buttons = LessonsToolbar(*parts)
            self.toolbar.setLayout(row(self.buttons))
            self._stack.addWidget(self.gallery)
            self._stack.addWidget(self.view)
        self._show()

    def _show(self) -> None:
        if self.isVisible() and self._stack.count():
            self._stack.setCurrentWidget(self.view if self._session.lesson else self.gallery)
