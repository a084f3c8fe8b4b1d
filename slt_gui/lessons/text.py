"""This widget shows the open step's words: its text, its question and its goal."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from slt_core.bounds.base import objections_to
from slt_core.common.formatting import format_number
from slt_core.lessons.goals import Check, Goal
from slt_core.lessons.model import LessonStep
from slt_core.lessons.sentences import parts_of_text, visible_text
from slt_core.lessons.text import parse_text
from slt_gui.lessons.session.session import LessonSession
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, holder, label, row, rule, scrolling
from slt_gui.widgets.covers import CoverOnClick
from slt_gui.widgets.readout import RIGHT, Readout
from slt_gui.widgets.rich_text import Prose, prepare

SIGNS = {"<": "<", "<=": "≤", "=": "=", ">=": "≥", ">": ">"}
_IDLE_MS = 300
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
    cards = bool(step.goal) + bool(step.question or step.answer)
    others = _PER_CONTROL * len(step.controls) + _PER_FORMULA * formulas
    needed = characters + others + _PER_CHECK * checks + _PER_CARD * cards
    return _LARGE_SIZE if needed <= _ROOM_IN_LARGE_TYPE else _PROJECTED_SIZE


def _line(size: float, colour: str, weight: int = 400) -> QLabel:
    made = label(wrap=True)
    made.setStyleSheet(
        f"font-size: {current_theme().text_px(size)}px; font-weight: {weight}; color: {colour}"
    )
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def _heading(text: str, size: float) -> QLabel:
    made = _line(size, current_theme().muted, 600)
    made.setText(text)
    return made


class LessonText(QWidget):
    """This shows the words of whichever step the session is at, and scrolls if it must."""

    def __init__(self, session: LessonSession, presenting: bool = False) -> None:
        super().__init__()
        self._session, self._presenting, theme = session, presenting, current_theme()
        size = _PROJECTED_SIZE if presenting else _WINDOW_SIZE
        self._place: tuple[str, str] | None = None
        self.where, self.title = _heading("", size - 2), _line(size + 5, theme.ink, 600)
        self.body, self.question, self.answer, self.aim = (Prose(size) for _ in range(4))
        help = "Show the answer, and whatever the curtain hides (Ctrl+Enter)."
        self.reveal = button("Show the answer", help, session.show_answer)
        self.verdict = Readout(theme.font(size - 1, bold=True), theme.muted, align=RIGHT)
        self._reached = Readout(theme.font(size - 1, bold=True), theme.bayes, align=RIGHT)
        self._reached.show_text("✓ Reached")
        self.checks, self._rule = _line(size - 1, theme.muted), rule()
        asking = _heading("QUESTION", size - 2), self.question, self._rule, self.answer
        gap = 3 if presenting else 6  # a projector has less room, and a clicker cannot scroll
        card = partial(column, spacing=gap, margins=(8, gap + 2))
        self._asking = holder(card(*asking, row(self.reveal, STRETCH)), "card")
        top = row(_heading("GOAL", size - 2), self.verdict, self._reached)
        for position in range(top.count()):
            top.setStretch(position, 2 if position else 1)
        self._aiming = holder(card(top, self.aim, self.checks), "card")
        self.objection = _line(size - 1, theme.error)
        heading = column(self.where, self.title, spacing=3)
        parts = heading, self.body, self.objection, self._asking, self._aiming
        page = column(*parts, STRETCH, spacing=2 * gap, margins=(10, 2 * gap - 2))
        self.area = scrolling(holder(page, "panel"))
        self.setLayout(column(self.area))
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._look_ahead)
        self.area.verticalScrollBar().rangeChanged.connect(self._keep_answer_in_view)
        CoverOnClick(self.body, self._sentences, self.body.number_at)
        session.changed.connect(self._show)
        session.live_values.changed.connect(self._show)

    @property
    def ready(self) -> bool:
        return all(each.ready for each in (self.body, self.question, self.answer, self.aim))

    def showEvent(self, _event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        session, live_values = self._session, self._session.live_values
        lesson, step = session.lesson, session.step
        if not (self.isVisible() and lesson and step):
            return
        self.where.setText(lesson.title)
        self.title.setText(step.title)
        answer = step.answer if session.answer_shown else ""
        aim = step.goal.text if step.goal else ""
        for prose, source in (
            (self.body, step.text),
            (self.question, step.question),
            (self.answer, answer),
            (self.aim, aim),
        ):
            text = parse_text(source)
            if prose is self.body:
                text = visible_text(text, session.workspace.curtain.hidden)
            prose.show_text(text, live_values.text, live_values.stale)
            prose.setVisible(bool(source))
        self.objection.setText(objection := self._objection_to(step))
        self.objection.setVisible(bool(objection))
        self._rule.setVisible(bool(answer))
        self.reveal.setVisible(bool(step.answer) and not answer)
        self._asking.setVisible(bool(step.question or step.answer))
        self._aiming.setVisible(step.goal is not None)
        if step.goal:
            self._show_goal(step.goal, step.name in session.progress.met)
        if self._place != (lesson.name, step.name):
            self._place = lesson.name, step.name
            if self._presenting:
                for prose in (self.body, self.question, self.answer, self.aim):
                    prose.set_size(_projected_size(step))
            self.area.verticalScrollBar().setValue(0)
            self._idle.start()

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

    def _keep_answer_in_view(self) -> None:
        """A clicker cannot scroll."""
        if self._session.answer_shown:
            self.area.ensureWidgetVisible(self._asking, 0, 0)

    def _look_ahead(self) -> None:
        """While the step is being read, sets the formulas of its answer and of the next step."""
        for by in (0, 1):
            if place := self._session.neighbour(by):
                prepare(place[0].steps[place[1]].texts)

    def _show_goal(self, goal: Goal, met_before: bool) -> None:
        live_values = self._session.live_values
        mark = live_values.mark
        met = bool(mark and mark.met)
        if any(map(live_values.hides, goal.names)):
            verdict = "Reveal to check"
        else:
            verdict = "Reached before" if met_before else "Not yet" if mark else ""
        self.verdict.show_text(verdict, stale=live_values.stale)
        self._reached.show_text("✓ Reached", stale=live_values.stale)
        self.verdict.setVisible(not met)
        self._reached.setVisible(met)
        passed = mark.passed if mark else (False,) * len(goal.checks)
        lines = [self._standing(*each) for each in zip(goal.checks, passed, strict=True)]
        if mark and mark.fouls:
            lines.append(self._why_it_does_not_count(mark.fouls))
        self.checks.setText("\n".join(lines))
        self.checks.setEnabled(not live_values.stale)

    def _why_it_does_not_count(self, fouls: tuple[str, ...]) -> str:
        session = self._session
        if session.step and (
            version := session.library.version_for(session.workspace.scene, session.step)
        ):
            return (
                f"This work was made for another version, “{version.title}”, which differs in "
                f"{' and '.join(fouls)}. It does not count here. Reset begins this version's step."
            )
        return f"This step does not let you change {' or '.join(fouls)}: Reset it."

    def _standing(self, check: Check, passed: bool) -> str:
        live_values, other = self._session.live_values, check.other
        title, now = live_values.title(check.quantity), live_values.text(check.quantity)
        if len(title) > 2 and title[0].isascii():
            title = title[0].upper() + title[1:]
        line = f"{'✓' if passed else '○'} {title}: {now}"
        if now in ("yes", "no"):
            return line
        wanted = live_values.text(other) if isinstance(other, str) else format_number(other, 6)
        sign = "" if check.comparison == "=" else f"{SIGNS[check.comparison]}\u00a0"
        return f"{line} (needs\u00a0{sign}{wanted})"
