"""These widgets go with a step's picture: the strip of a proof's moves, and the lock."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_core.lessons.flow.limits import MOST_MOVES
from slt_core.lessons.flow.prediction import PICTURE
from slt_gui.lessons.playing.lines import show_source
from slt_gui.lessons.playing.step_charts import StepCharts
from slt_gui.lessons.session.session import LessonSession
from slt_gui.stage.view import Stage
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, label, placeholder, with_role
from slt_gui.widgets.rich_text import Prose


def furnish(stage: Stage, session: LessonSession) -> None:
    """Give a stage what the steps of a lesson put above its panes and over them."""
    stage.above_panes.addWidget(ProofStrip(session))
    PictureLock(session, stage.panes)
    StepCharts(session, stage.panes)


class _Move(QWidget):
    """This is one move of a proof, above the number of the step that makes it."""

    def __init__(self, strip: QWidget) -> None:
        super().__init__(strip)
        theme = current_theme()
        self.words, self.caption = Prose(13 if theme.smallest_text else 14), label(role="muted")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._current_style = (
            f'[role="move"] {{ background: {theme.selected}; border: 1px solid {theme.bound}; '
            f"border-radius: 6px }} QLabel {{ color: {theme.risk}; font-weight: 600 }}"
        )
        self.words.setParent(self)
        self.caption.setParent(self)
        with_role(self, "move")

    def mark(self, caption: str, *, current: bool) -> None:
        self.caption.setText(caption)
        if current != bool(self.styleSheet()):
            self.setStyleSheet(self._current_style if current else "")


class ProofStrip(QWidget):
    """This shows the moves of a proof in a row, and marks one.

    In the window they wrap. On a projector the picture needs the room, so the moves that are
    farthest from the marked one give way to dots.
    """

    def __init__(self, session: LessonSession) -> None:
        super().__init__()
        self._session, self._px = session, current_theme().px
        self.moves = [_Move(self) for _ in range(MOST_MOVES)]
        self._count = self._current = 0
        self._wraps = not current_theme().smallest_text
        self._dots = label("…", "muted"), label("…", "muted")
        for each in self._dots:
            each.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        with_role(self, "panel").setAccessibleName("The moves of the proof")
        self.hide()
        for move in self.moves:
            move.words.written.connect(self._arrange, Qt.ConnectionType.QueuedConnection)
        session.flow.changed.connect(self._show)
        session.live_values.changed.connect(self._show_words)
        self._show()

    def _show(self) -> None:
        lesson, step = self._session.lesson, self._session.flow.step
        self._count = len(step.strip) if step else 0
        self._current = step.move - 1 if step and step.move else 0
        if self.parentWidget():
            self.setVisible(bool(self._count))
        if not (lesson and step and step.strip):
            return
        alike = [(k, each) for k, each in enumerate(lesson.steps, 1) if each.strip == step.strip]
        made_in = {each.move: f"step {number}" for number, each in reversed(alike)}
        for number, move in enumerate(self.moves, 1):
            current = number == step.move
            move.mark("this step" if current else made_in.get(number, ""), current=current)
        self._show_words()
        self._arrange()

    def _show_words(self) -> None:
        step = self._session.flow.step
        for move, source in zip(self.moves, step.strip if step else (), strict=False):
            show_source(move.words, source, self._session)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ParentChange:
            self._show()
        return super().event(event)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _rows(self, widths: list[int], room: int) -> list[list[int]]:
        """Returns the positions of the moves in each row."""
        if not self._wraps:
            kept = list(range(len(widths)))
            while len(kept) > 1 and sum(widths[k] for k in kept) > room:
                kept.remove(max(kept, key=lambda k: abs(k - self._current)))
            return [kept] if kept else []
        rows: list[list[int]] = []
        for position, width in enumerate(widths):
            if not rows or width + sum(widths[k] for k in rows[-1]) > room:
                rows.append([])
            rows[-1].append(position)
        return rows

    def _arrange(self) -> None:
        """Puts the moves in centred rows, each of which shares one baseline."""
        gap, moves = self._px(4), self.moves[: self._count]
        spare = (6 if self._wraps else 2) * gap
        room = max(self.width() - 8 * gap, spare + gap)
        for move in moves:
            move.words.setFixedWidth(move.words.natural_width(room - spare))
        widths = [max(m.words.width(), m.caption.sizeHint().width()) + spare for m in moves]
        rows, top = self._rows(widths, room), gap // 2
        for positions in rows:
            baselines = {k: round(moves[k].words.place_of_letter(0).y()) for k in positions}
            drops = {k: max(baselines.values()) - each + 2 for k, each in baselines.items()}
            words = max(drops[k] + moves[k].words.height() for k in positions) - gap
            caption = max(
                moves[k].caption.sizeHint().height() * bool(moves[k].caption.text())
                for k in positions
            )
            left = (self.width() - sum(widths[k] for k in positions)) // 2
            self._dots[0].setGeometry(left - 4 * gap, top, 4 * gap, words)
            for k in positions:
                moves[k].setGeometry(left, top, widths[k], words + max(caption, gap) + 2)
                moves[k].words.move((widths[k] - moves[k].words.width()) // 2, drops[k])
                moves[k].caption.setGeometry(0, words, widths[k], caption)
                left += widths[k]
            self._dots[1].setGeometry(left, top, 4 * gap, words)
            top += words + max(caption, gap) + gap
        shown = {k for positions in rows for k in positions}
        for position, move in enumerate(self.moves):
            move.setVisible(position in shown)
        for dots, end in zip(self._dots, (0, len(moves) - 1), strict=True):
            dots.setVisible(end not in shown)
        self.setFixedHeight(top)


class PictureLock(QWidget):
    """This lies over the panes until the prediction is made, and may also hide them."""

    def __init__(self, session: LessonSession, panes: QWidget) -> None:
        super().__init__(panes)
        self._session, self._flow = session, session.flow
        self._cover = placeholder("The picture appears once you have made your prediction.")
        self._cover.setStyleSheet(f"background: {current_theme().paper}")
        self.setLayout(column(self._cover))
        self.setCursor(Qt.CursorShape.ForbiddenCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._panes = panes
        panes.installEventFilter(self)
        self._flow.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        asked = self._flow.step.asked if self._flow.step and self._flow.locked else None
        draws = self._session.workspace.staged.sketch is not None
        self._cover.setVisible(bool(asked and PICTURE in asked.hides))
        self.setVisible(asked is not None and not draws)
        self._lie_on_top()

    def _lie_on_top(self) -> None:
        self.setGeometry(self._panes.rect())
        self.raise_()

    def eventFilter(self, _panes: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._lie_on_top()
        return False

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self._flow.ask_for_prediction()
