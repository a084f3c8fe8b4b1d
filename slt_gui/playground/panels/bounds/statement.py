"""This module states a bound as a theorem: its hypotheses, its symbols and its source."""

import html
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from slt_core.bounds import Bound, Status, Target, Verdict
from slt_gui.playground.panels.bounds import values
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, label, row, scrolling
from slt_gui.widgets.dialog import Dialog
from slt_gui.widgets.formula import Formula
from slt_gui.widgets.readout import CENTRE, Readout

_LARGE_TEXT = 14
_ROUNDED = (
    " Here it is about the line rounded to a grid, which is dashed on the canvas, so e counts that "
    "line's errors and R is that line's risk."
)


def idea_of(bound: Bound) -> str:
    return bound.idea + (_ROUNDED if bound.target == Target.ROUNDED_RISK else "")


def rich_label() -> QLabel:
    return QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)


def section(heading: str, rows: Iterable[tuple[str, str]], size: float) -> str:
    """Return a heading and a table as rich text. Each row has a rich marker and a plain text."""
    theme = current_theme()
    gap = f"padding-top: {theme.px(3)}px"
    cells = "".join(
        f'<tr><td style="{gap}; padding-right: {theme.px(6) if marker else 0}px">{marker}</td>'
        f'<td width="100%" style="{gap}">{html.escape(text)}</td></tr>'
        for marker, text in rows
    )
    font = f"font-size: {theme.text_px(size)}px"
    title = f'<div style="{font}; color: {theme.muted}; font-weight: 600">{heading}</div>'
    return f'{title}<table cellspacing="0" style="{font}">{cells}</table>'


def hypotheses_text(bound: Bound, size: float) -> str:
    return section("THE THEOREM ASSUMES", (("•", each) for each in bound.all_hypotheses()), size)


def symbols_text(bound: Bound, size: float) -> str:
    """Each symbol opens its own sentence, as a column of them would leave too little room."""
    theme = current_theme()
    font = f"font-size: {theme.text_px(size)}px"
    lines = "".join(
        f'<p style="{font}; margin: {theme.px(3)}px 0 0 0">'
        f'<span style="font-weight: 600">{html.escape(symbol)}</span> '
        f"is {html.escape(meaning)}.</p>"
        for symbol, meaning in bound.all_symbols().items()
    )
    return section("SYMBOLS", (), size) + lines


def source_text(bound: Bound, size: float) -> str:
    return section("SOURCE", (("", f"{bound.source}."), ("", bound.difference)), size)


def assumptions_text(verdict: Verdict, size: float) -> str:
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
        lines.append((*signs[Status.BROKEN], values.refusal_text(verdict)))
    rows = ((f'<span style="color: {colour}">{sign}</span>', text) for sign, colour, text in lines)
    return section("ON THESE POINTS", rows, size)


class StatementDialog(Dialog):
    """This shows a bound's whole statement in large type, and what it gives for the present fit."""

    def __init__(self, parent: QWidget, bound: Bound) -> None:
        super().__init__(parent, bound.title, (820, 680))
        self._bound, size, theme = bound, _LARGE_TEXT, current_theme()
        self.hypotheses, self.symbols, self.source = rich_label(), rich_label(), rich_label()
        self.hypotheses.setText(hypotheses_text(bound, size))
        self.symbols.setText(symbols_text(bound, size))
        self.source.setText(source_text(bound, size))
        self.claim = rich_label()
        self.outcome = Readout(theme.font(22, bold=True), theme.risk, align=CENTRE)
        self.parts, self.assumptions = values.PartsKey(size), rich_label()
        self.numbers = Readout(theme.font(size), theme.ink, lines=2, align=CENTRE)
        self._parts_help = label(values.PARTS_HELP, "muted", wrap=True)
        numbers = self.outcome, self.numbers, self.parts, self._parts_help
        self._values = holder(column(*numbers, self.assumptions))
        self.formula = Formula(20)
        self.formula.show_latex(bound.formula)
        words = column(
            label(bound.label, "title"),
            label(f"{bound.group.label}: {bound.group.about}", "muted", wrap=True),
            label(idea_of(bound), wrap=True),
            *(self.hypotheses, self.claim, self.formula, self._values),
            *(self.symbols, self.source, STRETCH),
            spacing=9,
            margins=(16, 10),
        )
        area = scrolling(holder(words, "paper"), keys_for="The bound's statement")
        self.setLayout(column(area, row(STRETCH, self.close_button(), margins=(12, 6)), spacing=0))
        area.setFocus()

    def show_verdict(self, verdict: Verdict, delta: float, stale: bool) -> None:
        """A verdict of another bound means that this one's numbers are no longer kept current."""
        self._values.setVisible(verdict.bound.name == self._bound.name)
        if self._values.isHidden():
            return
        chance = values.chance_text(verdict, delta)
        self.claim.setText(section("IT CONCLUDES", [("", chance)], _LARGE_TEXT))
        self.outcome.show_text(values.outcome_text(verdict), stale=stale)
        self.numbers.show_text(values.inputs_text(verdict, delta), stale=stale)
        self.assumptions.setText(assumptions_text(verdict, _LARGE_TEXT))
        for widget in (self.parts, self._parts_help, self.numbers):
            widget.setVisible(verdict.certificate is not None)
        if verdict.certificate:
            self.parts.show_parts(verdict.certificate, stale=stale)

    def hide_values(self) -> None:
        self._values.hide()
