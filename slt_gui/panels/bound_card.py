"""One bound in full: its formula, its numbers, its assumptions and its source."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from slt_core.bounds import Status, Target, Verdict
from slt_core.wording import bound_text, figure, risk_text
from slt_gui.style.theme import theme
from slt_gui.widgets.build import column, label, row, with_role
from slt_gui.widgets.formula import Formula
from slt_gui.widgets.readout import CENTRE, Readout

_SYMBOLS = {Target.GIBBS_RISK: "G"}


class BoundCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        look = theme()
        self._described: object = None
        self.title, self._idea = label(role="title"), label(wrap=True)
        self.formula = Formula()
        self.outcome = Readout(look.font(17, bold=True), look.risk, align=CENTRE)
        self.numbers = Readout(look.font(12), look.muted, lines=2, align=CENTRE)
        self.assumptions = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._source = label(role="muted", wrap=True)
        self.actions_row = row()
        parts = self.title, self._idea, self.formula, self.outcome, self.numbers, self.assumptions
        self.setLayout(column(*parts, self._source, self.actions_row, spacing=5, margins=(12, 10)))
        with_role(self, "card")

    def show_verdict(self, verdict: Verdict, delta: float, *, stale: bool) -> None:
        bound, certificate = verdict.bound, verdict.certificate
        if (described := (bound.name, verdict.assumptions, verdict.reason)) != self._described:
            self._described = described
            self.title.setText(bound.title)
            self._idea.setText(bound.idea)
            self.formula.show_latex(bound.formula)
            self.assumptions.setText(_assumptions(verdict))
            self._source.setText(bound.source)
            self.outcome.setVisible(certificate is not None)
            self.numbers.setVisible(certificate is not None)
        if certificate:
            symbol, value = _SYMBOLS.get(bound.target, "R"), certificate.value
            claim = f"{symbol} ≤ {bound_text(value)}" if value < 1 else f"{figure(value)}: vacuous"
            self.outcome.show_text(claim, stale=stale)
            inputs = {**certificate.inputs, "δ": delta}
            numbers = [f"{name} = {figure(number)}" for name, number in inputs.items()]
            if verdict.truth is not None:
                numbers.append(f"true {symbol} = {risk_text(verdict.truth)}")
            unbroken = (text.replace(" ", "\N{NO-BREAK SPACE}") for text in numbers)
            self.numbers.show_text(",  ".join(unbroken), stale=stale)


def _assumptions(verdict: Verdict) -> str:
    look = theme()
    signs = {
        Status.HOLDS: ("✓", look.bayes),
        Status.ASSUMED: ("•", look.muted),
        Status.BROKEN: ("✗", look.error),
    }
    lines = [(*signs[each.status], each.text) for each in verdict.assumptions]
    if verdict.reason:
        lines.append((*signs[Status.BROKEN], f"Does not apply: {verdict.reason}"))
    rows = (
        f'<tr><td width="{look.px(17)}" style="color: {colour}">{sign}</td>'
        f"<td>{html.escape(text)}</td></tr>"
        for sign, colour, text in lines
    )
    return f'<table style="font-size: {look.px(12)}px">{"".join(rows)}</table>'
