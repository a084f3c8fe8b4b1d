"""A card for each lesson, with how far the user has come in it."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from slt_core.lessons.library import built_in
from slt_core.lessons.model import Lesson
from slt_core.lessons.text import parse_text
from slt_core.wording import counted
from slt_gui.lessons.prose import prepare
from slt_gui.state.course import Course
from slt_gui.state.course_shelf import progress_in
from slt_gui.style.theme import theme
from slt_gui.widgets.build import (
    STRETCH,
    column,
    described,
    empty,
    holder,
    label,
    scrolling,
)

_CARD_WIDTH, _CARD_HEIGHT = 300, 106


class Card(QPushButton):
    def __init__(self, lesson: Lesson, heading: str) -> None:
        super().__init__()
        self._lesson, self._heading, self._progress = lesson, heading, progress_in(lesson)
        seen, steps = len(self._progress.seen), len(lesson.steps)
        goals = sum(step.goal is not None for step in lesson.steps)
        parts = [f"{seen} of {counted(steps, 'step')}" if seen else counted(steps, "step")]
        if goals:
            parts.append(f"{len(self._progress.met)} of " * bool(seen) + counted(goals, "goal"))
        self.standing = " · ".join(parts)
        described(self, heading, f"{lesson.title}. {lesson.summary} {lesson.reading}")
        self.setAccessibleDescription(self.standing)
        self.setFixedHeight(theme().px(_CARD_HEIGHT))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        look, px, lesson = theme(), theme().px, self._lesson
        inside = QRectF(self.rect()).adjusted(px(12), px(10), -px(12), -px(10))
        with QPainter(self) as painter:

            def write(text: str, top: int, colour: str, room: float = inside.width()) -> None:
                painter.setPen(QColor(colour))
                fitted = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, int(room)
                )
                painter.drawText(inside.adjusted(0, px(top), 0, 0), fitted)

            painter.setFont(look.font(14, bold=True))
            write(self._heading, 0, look.ink)
            painter.setFont(look.font(11))
            taken = painter.fontMetrics().horizontalAdvance(self.standing) + px(10)
            write(lesson.reading, 63, look.muted, inside.width() - taken)
            foot = inside.adjusted(0, px(63), 0, 0)
            painter.drawText(foot, Qt.AlignmentFlag.AlignRight, self.standing)
            painter.setFont(look.font(12))
            painter.setPen(QColor(look.ink))
            about = QRectF(inside.left(), inside.top() + px(23), inside.width(), 0)
            about.setHeight(2 * painter.fontMetrics().lineSpacing())
            painter.drawText(about, Qt.TextFlag.TextWordWrap, lesson.summary)
            self._paint_progress(painter, inside)

    def _paint_progress(self, painter: QPainter, inside: QRectF) -> None:
        look, steps, progress = theme(), self._lesson.steps, self._progress
        gap = min(look.px(3), inside.width() / len(steps) / 3)
        pitch, height = (inside.width() + gap) / len(steps), look.px(4)
        for position, step in enumerate(steps):
            done = step.name in (progress.met if step.goal else progress.seen)
            colour = look.risk if done else look.bound if step.name in progress.seen else look.track
            left = inside.left() + position * pitch
            painter.fillRect(QRectF(left, inside.bottom() - height, pitch - gap, height), colour)


class LessonGallery(QWidget):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self._course, self._columns = course, 0
        self.cards: dict[str, Card] = {}
        self._built_in, self._own = QGridLayout(), QGridLayout()
        self._note = label("", "muted", wrap=True)
        content = column(
            label("YOUR LESSONS", "heading"),
            self._own,
            self._note,
            label("THE COURSE", "heading"),
            self._built_in,
            STRETCH,
            spacing=10,
            margins=(14, 12),
        )
        self.setLayout(column(scrolling(holder(content, "panel"))))
        course.shelf.changed.connect(self._fill)

    def showEvent(self, _event: QShowEvent) -> None:
        self._fill()
        prepare([parse_text("$R$")])  # loads the typesetter while a lesson is being chosen

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self._columns != self._fitting():
            self._fill()

    def _fitting(self) -> int:
        return min(max((self.width() - theme().px(28)) // theme().px(_CARD_WIDTH + 10), 1), 5)

    def _fill(self) -> None:
        if not self.isVisible():
            return
        shelf, self._columns, self.cards = self._course.shelf, self._fitting(), {}
        numbered = enumerate(built_in().values(), 1)
        self._lay_out(self._built_in, ((each, f"{k}. {each.title}") for k, each in numbered))
        own = sorted(shelf.own.values(), key=lambda lesson: lesson.title.casefold())
        self._lay_out(self._own, ((each, each.title) for each in own))
        hint = "Set up a scene or a lab, then choose Lessons ▸ Add this view as a step."
        self._note.setText("\n".join([*shelf.problems, hint]))

    def _lay_out(self, grid: QGridLayout, lessons: Iterable[tuple[Lesson, str]]) -> None:
        empty(grid)
        grid.setSpacing(theme().px(10))
        for place in range(5):
            grid.setColumnStretch(place, int(place < self._columns))
        for position, (lesson, heading) in enumerate(lessons):
            card = self.cards[lesson.name] = Card(lesson, heading)
            card.clicked.connect(lambda _=False, lesson=lesson: self._course.open(lesson))
            grid.addWidget(card, *divmod(position, self._columns))
