"""This card shows a step's goal, what is wrong with the present attempt, and the hints."""

from PySide6.QtWidgets import QWidget

from slt_core.common.formatting import capitalised, format_number
from slt_core.labs import lab_of
from slt_core.labs.base import DRAW_SETTINGS
from slt_core.lessons.flow.phases import StepPhase
from slt_core.lessons.goals import SIGNS, Check, Goal
from slt_gui.lessons.playing.lines import heading_line, plain_line, show_source
from slt_gui.lessons.session.session import LessonSession
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, row, with_role
from slt_gui.widgets.readout import RIGHT, Readout
from slt_gui.widgets.rich_text import Prose


class GoalCard(QWidget):
    """It has a line for each quantity that the goal checks, which follows the scene."""

    def __init__(self, session: LessonSession, size: float, gap: int) -> None:
        super().__init__()
        self._session, theme = session, current_theme()
        self.aim, self.feedback, self.hints = (Prose(size, explains_terms=True) for _ in range(3))
        self.verdict = Readout(theme.font(size - 1, bold=True), theme.muted, align=RIGHT)
        self._reached = Readout(theme.font(size - 1, bold=True), theme.bayes, align=RIGHT)
        self.checks = plain_line(size - 1, theme.muted)
        self.shortfall = plain_line(size - 1, theme.holdout)
        top = row(heading_line("GOAL", size - 2), self.verdict, self._reached)
        for position in range(top.count()):
            top.setStretch(position, 2 if position else 1)
        parts = top, self.aim, self.checks, self.shortfall, self.feedback, self.hints
        self.setLayout(column(*parts, spacing=gap, margins=(8, gap + 2)))
        with_role(self, "card")

    def refresh(self) -> None:
        session, flow = self._session, self._session.flow
        step = flow.step if flow.phase >= StepPhase.ACT else None
        self.setVisible(bool(step and step.goal))
        if not (step and step.goal):
            return
        show_source(self.aim, step.goal.text, session)
        met_before = step.name in session.progress.met
        met = self._show_verdict(step.goal, met_before=met_before)
        # The explanation may ask for further experiments, which are no mistakes.
        self._show_standing(step.goal, corrects=flow.phase < StepPhase.EXPLAINED or not met_before)
        hints = enumerate(() if met else step.goal.hints[: flow.response.hints], 1)
        show_source(self.hints, "\n\n".join(f"**Hint {k}.** {each}" for k, each in hints), session)

    def _show_verdict(self, goal: Goal, *, met_before: bool) -> bool:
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
        return met

    def _show_standing(self, goal: Goal, *, corrects: bool) -> None:
        live_values = self._session.live_values
        mark = live_values.mark
        passed = mark.passed if mark else (False,) * len(goal.checks)
        standings = [
            each for each in zip(goal.checks, passed, strict=True) if self._is_legible(each[0])
        ]
        remark = shortfall = ""
        if corrects and mark and not (mark.met or mark.fouls) and live_values.attempted:
            remark = live_values.feedback
            failed = [check for check, holds in standings if not holds]
            if failed and not remark:  # the first of them gets a sentence in place of its line
                standings = [each for each in standings if each[0].quantity != failed[0].quantity]
                shortfall = failed[0].shortfall(live_values.title, live_values.text)
        by_quantity: dict[str, dict[Check, bool]] = {}
        for check, holds in standings:
            by_quantity.setdefault(check.quantity, {})[check] = holds
        lines = [self._standing(*each) for each in by_quantity.items()]
        if mark and mark.fouls:
            lines.append(self._why_it_does_not_count(mark.fouls))
        for widget, text in ((self.checks, "\n".join(lines)), (self.shortfall, shortfall)):
            widget.setText(text)
            widget.setVisible(bool(text))
            widget.setEnabled(not live_values.stale)
        show_source(self.feedback, remark, self._session)

    def _is_legible(self, check: Check) -> bool:
        """A lab's setting that is changed only in its picture may be a code, such as a table's."""
        lab, key = lab_of(self._session.workspace.scene), check.quantity.removeprefix("lab.")
        if not lab or key == check.quantity or key in (*lab.controls(), *DRAW_SETTINGS):
            return True
        return (
            key not in type(lab).model_fields or key in self._session.workspace.lab_readouts.numbers
        )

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

    def _standing(self, quantity: str, passed: dict[Check, bool]) -> str:
        live_values = self._session.live_values
        title, now = capitalised(live_values.title(quantity)), live_values.text(quantity)
        line = f"{'✓' if all(passed.values()) else '○'} {title}: {now}"
        if now in ("yes", "no"):
            wanted = "yes" if (now == "yes") == all(passed.values()) else "no"
            return f"{line} (needs\u00a0{wanted})"
        return f"{line} (needs\u00a0{' and '.join(map(self._wanted, passed))})"

    def _wanted(self, check: Check) -> str:
        live_values, other = self._session.live_values, check.other
        wanted = live_values.text(other) if isinstance(other, str) else format_number(other, 6)
        return wanted if check.comparison == "=" else f"{SIGNS[check.comparison]}\u00a0{wanted}"
