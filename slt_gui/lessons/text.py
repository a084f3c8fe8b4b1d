"""This widget shows the open step's words in one column, as far as the step has unfolded."""

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from slt_core.bounds.base import objections_to
from slt_core.lessons.flow.limits import MOST_ADDITIONS
from slt_core.lessons.flow.phases import StepPhase
from slt_core.lessons.model import LessonStep
from slt_core.lessons.sentences import parts_of_text, visible_text
from slt_core.lessons.text import parse_text
from slt_gui.lessons.playing.goal_card import GoalCard
from slt_gui.lessons.playing.line_edges import edges_around
from slt_gui.lessons.playing.lines import heading_line, plain_line, show_source
from slt_gui.lessons.playing.look_ahead import prepare_step
from slt_gui.lessons.playing.next_bar import NextBar
from slt_gui.lessons.playing.prediction_card import PredictionCard
from slt_gui.lessons.playing.question_card import QuestionCard
from slt_gui.lessons.session.session import LessonSession
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, holder, scrolling
from slt_gui.widgets.covers import CoverOnClick
from slt_gui.widgets.rich_text import Prose
from slt_gui.widgets.soon import soon

_IDLE_MS = 300
_MARGIN = 8
_WINDOW_SIZE, _PROJECTED_SIZE, _LARGE_SIZE = 14, 13, 15
"""These are sizes of type. A projector's theme enlarges the last two by a quarter or more."""
_ROOM_IN_LARGE_TYPE = 640
"""So many characters fill a projector's column. The next line has what other things count for."""
_PER_CONTROL, _PER_FORMULA, _PER_CHECK, _PER_CARD = 65, 50, 55, 60


def _projected_size(step: LessonStep) -> int:
    """Gives large type to a step that leaves room for it, even once its answer is shown.

    It goes by the step's source, so that the type stays the same while live numbers change.
    """
    characters = sum(len(text.plain(lambda _: "0.000")) for text in step.texts)
    formulas = sum(formula.display for text in step.texts for formula in text.formulas)
    checks = len(step.goal.checks) if step.goal else 0
    cards = bool(step.goal) + bool(step.question or step.answer) + 3 * bool(step.asked)
    others = _PER_CONTROL * len(step.controls) + _PER_FORMULA * formulas
    needed = characters + others + _PER_CHECK * checks + _PER_CARD * cards
    return _LARGE_SIZE if needed <= _ROOM_IN_LARGE_TYPE else _PROJECTED_SIZE


class LessonText(QWidget):
    """This shows the words of whichever step the session is at.

    When they do not fit, it scrolls to whatever has just appeared, and says that there is more.
    """

    def __init__(self, session: LessonSession, presenting: bool = False) -> None:
        super().__init__()
        self._session, self._flow, self._presenting = session, session.flow, presenting
        theme, size = current_theme(), _PROJECTED_SIZE if presenting else _WINDOW_SIZE
        gap = 3 if presenting else 6  # a projector has less room
        self._place: tuple[str, str] | None = None
        self._progress: tuple[int, ...] = ()
        self._in_view: tuple[QWidget, QWidget] | None = None
        """The first and the last widget of what has just appeared."""
        self.where, self.title = heading_line("", size - 2), plain_line(size + 5, theme.ink, 600)
        self.body, self.instruction, self.explanation, *self.additions = (
            Prose(size, explains_terms=True) for _ in range(3 + MOST_ADDITIONS)
        )
        self.objection = plain_line(size - 1, theme.error)
        self.prediction = PredictionCard(session, size, for_a_class=presenting)
        self.goal = GoalCard(session, size, gap)
        self.asking = QuestionCard(session, size, gap, typing=not presenting)
        self._task, self._why = (
            holder(column(heading_line(heading, size - 2, theme.risk), prose, spacing=2))
            for heading, prose in (("TRY IT", self.instruction), ("WHY", self.explanation))
        )
        heading, set_up = column(self.where, self.title, spacing=3), (self.body, *self.additions)
        later: tuple[QWidget, ...] = self.prediction, self._task, self.goal, self._why, self.asking
        page = column(
            heading, *set_up, self.objection, *later, spacing=gap + 4, margins=(10, 2 * gap - 2)
        )
        page.addStretch(1)
        self._words, self._slack = holder(page), 0
        self._page_layout = column(self._words)
        self._page = holder(self._page_layout, "panel")
        self.area = scrolling(self._page)
        self.next_bar = NextBar(session, self.read_on, presenting=presenting)
        self.setLayout(column(self.area, self.next_bar, spacing=0))
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._look_ahead)
        self._scroller = scroller = self.area.verticalScrollBar()
        scroller.rangeChanged.connect(self._keep_in_view_once_laid_out)
        scroller.valueChanged.connect(self._offer_to_read_on)
        scroller.actionTriggered.connect(self._let_go)
        self.asking.typed.edited.connect(self._let_go)  # the box grows, and follows its cursor
        CoverOnClick(self.body, self._sentences, self.body.number_at)
        for source in (session, session.live_values, self._flow):
            source.changed.connect(self._show)
        self._flow.prediction_wanted.connect(self._point_to_prediction)
        self._flow.typing_wanted.connect(self._point_to_question)

    @property
    def ready(self) -> bool:
        return all(each.ready for each in self.findChildren(Prose) if each.isVisibleTo(self))

    def showEvent(self, _event: QShowEvent) -> None:
        self._show()
        self._offer_to_read_on()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self._flow.read_on == self.read_on:
            self._flow.offer_to_read_on(None)

    def read_on(self) -> None:
        """Scroll down by most of the column's height."""
        self._let_go()
        at, stride = self._scroller.value(), 3 * self.area.height() // 4
        top, _ = edges_around(self._page, at + stride)
        self._scroller.setValue(top if top > at else at + stride)

    def _show(self) -> None:
        session, flow = self._session, self._flow
        lesson, step = session.lesson, flow.step
        if not (self.isVisible() and lesson and step):
            return
        if is_new := self._place != (lesson.name, step.name):
            self._begin(step)
            self._place = lesson.name, step.name
        self.where.setText(lesson.title)
        self.title.setText(step.title)
        body = visible_text(parse_text(step.text), session.workspace.curtain.hidden)
        self.body.show_text(body, session.live_values.text, session.live_values.stale)
        self.body.setVisible(bool(step.text))
        added, phase = step.additions[: flow.response.added], flow.phase
        for position, prose in enumerate(self.additions):
            show_source(prose, added[position].text if position < len(added) else "", session)
        for box, prose, source in (
            (self._task, self.instruction, step.instruction if phase >= StepPhase.ACT else ""),
            (self._why, self.explanation, step.explanation if phase == StepPhase.EXPLAINED else ""),
        ):
            show_source(prose, source, session)
            box.setVisible(bool(source))
        self.objection.setText(objection := self._objection_to(step))
        self.objection.setVisible(bool(objection))
        for card in (self.prediction, self.goal, self.asking, self.next_bar):
            card.refresh()
        self._follow_progress(len(added), is_new=is_new)

    def _begin(self, step: LessonStep) -> None:
        if self._presenting:
            for prose in self.findChildren(Prose):
                prose.set_size(_projected_size(step))
        self._let_go()
        self._scroll_to(0)
        self._idle.start()

    def _follow_progress(self, added: int, *, is_new: bool) -> None:
        """Brings into view what the student's last move has made appear."""
        flow, phase = self._flow, self._flow.phase
        progress = added, phase, flow.response.hints, self._session.answer_shown
        before, self._progress = self._progress, progress
        if is_new or progress == before:
            return
        appeared: list[QWidget]
        if self._session.answer_shown > before[3]:
            appeared = [self._why, self.asking] if phase > before[1] else [self.asking]
        elif added > before[0]:
            appeared = [self.additions[added - 1], self.prediction, self._task, self.goal]
        elif phase > before[1]:
            # The task comes before the prediction just made, if there is no room for both.
            tasks: list[QWidget] = [each for each in (self._task, self.goal) if each.isVisible()]
            is_over = phase == StepPhase.EXPLAINED
            appeared = [self.prediction, self._why] if is_over else tasks or [self.prediction]
        else:
            appeared = [self.goal.hints] if flow.response.hints > before[2] else []
        shown = [each for each in appeared if each.isVisible()]
        self._in_view = (shown[0], shown[-1]) if shown else None
        self._keep_in_view_once_laid_out()

    def _keep_in_view_once_laid_out(self) -> None:
        """Qt wraps the words only after they have changed, or a scroll bar has narrowed them."""
        soon(self, self._keep_in_view)

    def _point_to_prediction(self) -> None:
        if self.isVisible() and self._flow.phase == StepPhase.PREDICT:
            self._in_view = self.prediction, self.prediction
            self._keep_in_view()
            self.prediction.take_focus()

    def _point_to_question(self) -> None:
        if self.asking.typed.isVisible():
            self._in_view = self.asking, self.asking
            self._keep_in_view()
            self.asking.typed.setFocus()

    def _keep_in_view(self) -> None:
        """Of something that is taller than the column, the beginning is shown."""
        if self._in_view:
            first, last = self._in_view
            top = first.mapTo(self._page, QPoint()).y() - _MARGIN
            bottom = last.mapTo(self._page, QPoint(0, last.height())).y() + _MARGIN
            low_enough = max(self._scroller.value(), bottom - self.area.viewport().height())
            self._scroll_to(min(edges_around(self._page, low_enough)[1], top))
        self._offer_to_read_on()

    def _scroll_to(self, place: int) -> None:
        """Adds blank room under the words if the column would otherwise stop short of the place."""
        end = self._words.height() - self.area.viewport().height()
        self._slack = max(place - end, 0) if place > 0 and end > 0 else 0
        self._page_layout.setContentsMargins(0, 0, 0, self._slack)
        self._scroller.setValue(place)

    def _let_go(self) -> None:
        self._in_view = None

    def _offer_to_read_on(self) -> None:
        scroller = self._scroller
        has_more = scroller.maximum() - self._slack - scroller.value() > 2 * _MARGIN
        self.next_bar.offer_to_read_on(has_more, overflows=scroller.maximum() > 2 * _MARGIN)
        if self.isVisible():
            self._flow.offer_to_read_on(self.read_on if has_more else None)

    def _objection_to(self, step: LessonStep) -> str:
        """Says why a bound that the words quote is no guarantee, unless its bar says so."""
        frame, hides = self._session.workspace.frame, self._session.live_values.hides
        names = {*step.live_names, *(step.goal.names if step.goal else ())} - {*step.controls}
        if not frame or step.scene.lab:
            return ""
        verdicts = {f"bound.{verdict.bound.name}": verdict for verdict in frame.result.verdicts}
        if frame.result.best:
            verdicts["best_bound"] = frame.result.best.verdict
        quoted = [each for name, each in verdicts.items() if name in names and not hides(name)]
        return ". ".join(objections_to(quoted))

    def _sentences(self) -> dict[str, str]:
        step = self._session.step
        return parts_of_text(parse_text(step.text)) if step else {}

    def _look_ahead(self) -> None:
        """While the step is being read, prepares its answer and the next step."""
        for by in (0, 1):
            if place := self._session.neighbour(by):
                prepare_step(place[0].steps[place[1]])
