"""This module shows one bound in full: its formula, numbers, assumptions and source."""

import html

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from slt_core.bounds import Status, Target, Verdict
from slt_core.bounds.base import Certificate
from slt_core.common.formatting import bound_text, format_number, risk_text
from slt_gui.playground.panels.bound_list import parts_of
from slt_gui.style.theme import STALE_OPACITY, current_theme
from slt_gui.widgets.build import column, described, holder, label, row, with_role
from slt_gui.widgets.formula import Formula
from slt_gui.widgets.readout import CENTRE, RIGHT, Readout

_SYMBOLS = {Target.GIBBS_RISK: "G", Target.ROUNDED_RISK: "R(rounded)", Target.MEAN_RISK: "E R"}
_ROUNDED = (
    " It is about the line rounded to a grid, which is dashed on the canvas; "
    "e counts that line's errors."
)


class PartsKey(QWidget):
    """This lists the three parts of a bound's bar, each with its colour and its size."""

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[tuple[str, float, QColor]] = []
        self._stale = False
        self.setFixedHeight(current_theme().px(32))
        help = "Complexity is what the bound would add to the error even at δ = 1."
        described(self, "Parts of the bound", help)

    def show_parts(self, certificate: Certificate, *, stale: bool) -> None:
        self._parts = parts_of(certificate, current_theme())
        words = ", ".join(f"{name} {risk_text(size)}" for name, size, _ in self._parts)
        if (words, stale) != (self.accessibleDescription(), self._stale):
            self._stale = stale
            self.setAccessibleDescription(words)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, width = current_theme(), self.width() // 3
        with QPainter(self) as painter:
            painter.setOpacity(STALE_OPACITY if self._stale else 1.0)
            painter.setFont(theme.font(12))
            for place, (name, size, colour) in enumerate(self._parts):
                left = place * width + (width - theme.px(62)) // 2
                painter.fillRect(left, theme.px(4), theme.px(10), theme.px(10), colour)
                painter.setPen(QColor(theme.ink))
                painter.drawText(left + theme.px(14), theme.px(13), risk_text(size))
                painter.setPen(QColor(theme.muted))
                painter.drawText(left, theme.px(28), name)


class BoundCard(QWidget):
    """This card explains the chosen bound, and says what it gives for the present fit."""

    applies_changed = Signal(bool)

    def __init__(self, *, brief: bool = False) -> None:
        """A brief card has only the name, δ, the formula, and the value or why there is none."""
        super().__init__()
        theme = current_theme()
        self._described: object = None
        self.title, self._idea = label(role="title"), label(wrap=True)
        self.formula = Formula()
        self.outcome = Readout(theme.font(17, bold=True), theme.risk, align=CENTRE)
        self.parts = PartsKey()
        self.numbers = Readout(theme.font(12), theme.muted, lines=2, align=CENTRE)
        self.assumptions = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._source = label(role="muted", wrap=True)
        self.actions_row = row()
        claim = self.title, self._idea, self.formula, self.outcome, self.parts, self.numbers
        grounds = self.assumptions, self.actions_row, self._source
        self._column = column(*claim, *grounds, spacing=5, margins=(12, 10))
        self._chance: Readout | None = None
        self.refusal: QLabel | None = None
        if brief:
            self._details = holder(self._column)
            self._details.setParent(self)
            self._details.hide()
            self._chance = Readout(theme.font(12), theme.muted, align=RIGHT)
            heading = row(self.title, self._chance)
            self.refusal = label(wrap=True)
            self.refusal.setAlignment(Qt.AlignmentFlag.AlignCenter)
            brief_claim = heading, self.formula, self.outcome, self.refusal
            self.setLayout(column(*brief_claim, spacing=2, margins=(8, 6)))
        else:
            self.setLayout(self._column)
        with_role(self, "card")

    def lead_with_actions(self, leading: bool) -> None:
        """In a short window, the foot of the card is scrolled out of sight."""
        self._column.removeItem(self.actions_row)
        self._column.insertLayout(1 if leading else self._column.count() - 1, self.actions_row)

    def show_verdict(self, verdict: Verdict, delta: float, *, stale: bool) -> None:
        bound, certificate = verdict.bound, verdict.certificate
        shown = (bound, verdict.assumptions, verdict.reason)
        if shown != self._described:
            self._described = shown
            self.title.setText(bound.label)
            rounding = _ROUNDED if bound.target == Target.ROUNDED_RISK else ""
            self._idea.setText(bound.idea + rounding)
            self.formula.show_latex(bound.formula)
            self.assumptions.setText(_assumptions(verdict))
            self._source.setText(bound.source)
            for widget in (self.outcome, self.parts, self.numbers):
                widget.setVisible(certificate is not None)
            if self.refusal:
                self.refusal.setText(_refusal(verdict))
                self.refusal.setVisible(bool(self.refusal.text()))
            self.applies_changed.emit(certificate is not None or verdict.pending)
        if self._chance:
            shared = f"/{verdict.candidates}" if verdict.candidates > 1 else ""
            self._chance.show_text(f"δ = {format_number(delta)}{shared}", stale=stale)
        if certificate:
            symbol, value = _SYMBOLS.get(bound.target, "R"), certificate.value
            claim = (
                f"{symbol} ≤ {bound_text(value)}"
                if value < 1
                else f"{format_number(value)}: vacuous"
            )
            if value < 1 and not verdict.guaranteed:
                claim = f"{bound_text(value)}, but no guarantee"
            self.outcome.show_text(claim, stale=stale)
            self.parts.show_parts(certificate, stale=stale)
            inputs = {**certificate.inputs, "δ": delta / verdict.candidates}
            numbers = [f"{name} = {format_number(number)}" for name, number in inputs.items()]
            if verdict.truth is not None:
                numbers.append(f"true {symbol} = {risk_text(verdict.truth)}")
            unbroken = (text.replace(" ", "\N{NO-BREAK SPACE}") for text in numbers)
            self.numbers.show_text(",  ".join(unbroken), stale=stale)


def _refusal(verdict: Verdict) -> str:
    return f"Does not apply: {verdict.reason}" if verdict.reason and not verdict.pending else ""


def _assumptions(verdict: Verdict) -> str:
    theme = current_theme()
    signs = {
        Status.HOLDS: ("✓", theme.bayes),
        Status.ASSUMED: ("•", theme.muted),
        Status.BROKEN: ("✗", theme.error),
    }
    lines = [(*signs[each.status], each.text) for each in verdict.assumptions]
    if verdict.pending:
        lines.append((*signs[Status.ASSUMED], "This bound is costly, and follows a moment later"))
    elif verdict.reason:
        lines.append((*signs[Status.BROKEN], _refusal(verdict)))
    rows = (
        f'<tr><td width="{theme.px(17)}" style="color: {colour}">{sign}</td>'
        f"<td>{html.escape(text)}</td></tr>"
        for sign, colour, text in lines
    )
    return f'<table style="font-size: {theme.text_px(12)}px">{"".join(rows)}</table>'
