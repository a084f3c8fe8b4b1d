"""This module shows one bound in full: its statement, and what it gives for the present fit."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLabel, QWidget

from slt_core.bounds import Bound, Verdict
from slt_core.bounds.selection import applies
from slt_gui.playground.panels.bounds import statement, values
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, holder, label, row, with_role
from slt_gui.widgets.formula import Formula
from slt_gui.widgets.readout import CENTRE, RIGHT, Readout

_TEXT_SIZE = 12


class BoundCard(QWidget):
    """This card explains the chosen bound, and says what it gives for the present fit."""

    applies_changed = Signal(bool)
    why_wanted = Signal(str)
    """The user asks for the proof of the bound with this name."""
    pin_wanted = Signal(str, bool)
    _verdict_shown = Signal(object, float, bool)
    _hidden = Signal()

    def __init__(self, *, brief: bool = False) -> None:
        """A brief card has only the name, δ, the formula, and the value or why there is none.

        Its button opens the rest of the statement.
        """
        super().__init__()
        theme = current_theme()
        self._described: object = None
        self._bound: Bound | None = None
        self._shown: tuple[Verdict, float, bool] | None = None
        self._brief = brief
        self.title, self.formula = label(role="title", wrap=not brief), Formula()
        self.outcome = Readout(theme.font(17, bold=True), theme.risk, align=CENTRE)
        self.parts = values.PartsKey(_TEXT_SIZE)
        self.numbers = Readout(theme.font(12), theme.muted, lines=3, align=CENTRE)
        self._group, self._idea = label(role="heading"), label(wrap=True)
        self.hypotheses, self.assumptions, self.symbols, self.source = (
            statement.rich_label() for _ in range(4)
        )
        help = "Follow this bound's proof, step by step, on the points that are on screen."
        self.why = button("Why?", help, self._ask_why)
        help = "Read the whole statement in large type, with its numbers for this fit."
        self.enlarge = button("Statement" if brief else "Enlarge", help, self._enlarge, "link")
        help = "Keep this bound in the list. Experiments compute a slow bound only if it is pinned."
        self.pin = button("Pin", help, self._toggle_pin, "link")
        self._pinned = False
        self.actions_row = row(self.why)
        self.refusal: QLabel | None = None
        if brief:
            self._arrange_briefly()
        else:
            self._arrange_in_full()
        with_role(self, "card")

    def _arrange_in_full(self) -> None:
        theme = current_theme()
        self.chance = Readout(theme.font(12), theme.ink, lines=2, align=CENTRE)
        heading = row(self._group, STRETCH, self.pin, self.enlarge, spacing=0), self.title
        claim = self.chance, self.formula, self.outcome, self.parts, self.numbers
        grounds = self._idea, self.assumptions, self.hypotheses, self.symbols, self.source
        everything = *heading, self.actions_row, *claim, column(*grounds, spacing=10)
        self.setLayout(column(*everything, spacing=5, margins=(10, 6)))

    def _arrange_briefly(self) -> None:
        theme = current_theme()
        words = (
            self._group,
            self._idea,
            self.hypotheses,
            self.assumptions,
            self.symbols,
            self.source,
        )
        unused = holder(column(self.parts, self.numbers, self.pin, *words))
        unused.setParent(self)
        unused.hide()
        self.chance = Readout(theme.font(12), theme.muted, align=RIGHT)
        self.refusal = label(wrap=True)
        self.refusal.setAlignment(Qt.AlignmentFlag.AlignCenter)
        foot = row(self.actions_row, self.outcome, self.enlarge)
        claim = row(self.title, self.chance), self.formula, self.refusal, foot
        self.setLayout(column(*claim, spacing=2, margins=(8, 6)))

    def _ask_why(self) -> None:
        if self._bound:
            self.why_wanted.emit(self._bound.name)

    def _toggle_pin(self) -> None:
        if self._bound:
            self.pin_wanted.emit(self._bound.name, not self._pinned)

    def _enlarge(self) -> None:
        if self._shown:
            dialog = statement.StatementDialog(self, self._shown[0].bound)
            dialog.show_verdict(*self._shown)
            self._verdict_shown.connect(dialog.show_verdict)
            self._hidden.connect(dialog.hide_values)
            dialog.open()

    def hideEvent(self, event: QHideEvent) -> None:
        """The card is no longer kept up to date, and the curtain may now hide its numbers."""
        if not event.spontaneous():
            self._hidden.emit()

    def show_pinned(self, pinned: bool) -> None:
        if pinned != self._pinned:
            self._pinned = pinned
            self.pin.setText("Unpin" if pinned else "Pin")
            self.pin.setAccessibleName(self.pin.text())

    def _show_statement(self, bound: Bound) -> None:
        self._bound = bound
        self.title.setText(bound.label)
        self.formula.show_latex(bound.formula)
        if not self._brief:
            self._group.setText(bound.group.label.upper())
            self._group.setToolTip(bound.group.about)
            self._idea.setText(statement.idea_of(bound))
            self.hypotheses.setText(statement.hypotheses_text(bound, _TEXT_SIZE))
            self.symbols.setText(statement.symbols_text(bound, _TEXT_SIZE))
            self.source.setText(statement.source_text(bound, _TEXT_SIZE))

    def show_verdict(self, verdict: Verdict, delta: float, *, stale: bool) -> None:
        bound, certificate = verdict.bound, verdict.certificate
        shown = (bound, verdict.assumptions, verdict.reason)
        if shown != self._described:
            self._described = shown
            if bound != self._bound:
                self._show_statement(bound)
            self.assumptions.setText(statement.assumptions_text(verdict, _TEXT_SIZE))
            for widget in (self.parts, self.numbers):
                widget.setVisible(certificate is not None)
            if self.refusal:
                self.refusal.setText(values.refusal_text(verdict))
                self.refusal.setVisible(bool(self.refusal.text()))
            self.why.setEnabled(applies(verdict))
            self.applies_changed.emit(applies(verdict))
        chance = values.delta_text if self._brief else values.chance_text
        self.chance.show_text(chance(verdict, delta), stale=stale)
        is_refused = self._brief and not (certificate or verdict.pending)  # and says why above
        self.outcome.show_text("" if is_refused else values.outcome_text(verdict), stale=stale)
        if certificate:
            self.parts.show_parts(certificate, stale=stale)
            self.numbers.show_text(values.inputs_text(verdict, delta), stale=stale)
        self._shown = verdict, delta, stale
        self._verdict_shown.emit(*self._shown)
