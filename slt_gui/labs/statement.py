"""This module shows what a lab's view claims: its hypotheses, formula, symbols and proof."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from slt_core.labs.base import Symbol, View
from slt_gui.labs.line_breaks import unbroken
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, label, with_role
from slt_gui.widgets.formula import Formula

_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(.))")


def _markup(text: str) -> str:
    """Turns plain text into rich text, in which x_i and e^{−t} have their lower and upper parts."""

    def script(found: re.Match[str]) -> str:
        tag = "sub" if found[1] == "_" else "sup"
        return f"<{tag}>{found[2] or found[3] or ''}</{tag}>"

    return _SCRIPT.sub(script, html.escape(unbroken(text), quote=False))


def _bold(markup: str) -> str:
    """The font has no weight as great as that of <b>, which Qt would make by smearing it."""
    return f'<span style="font-weight: 600">{markup}</span>'


def _definition(symbol: Symbol) -> str:
    colour = text_colour(symbol.colour, current_theme()).name()
    style = f"color: {colour}; font-weight: 600; white-space: pre; padding-right: 7px"
    name, meaning = _markup(symbol.text), _markup(symbol.meaning)
    return f'<tr><td style="{style}">{name}</td><td>{meaning}</td></tr>'


def _steps(why: tuple[str, ...]) -> str:
    rows = (
        f'<tr><td style="padding-right: 4px">{_bold(f"{number}.")}</td>'
        f"<td>{_markup(step)}</td></tr>"
        for number, step in enumerate(why, 1)
    )
    return f"{_bold('Why it is true')}<table>{''.join(rows)}</table>"


def chart_help(view: View, *, stated: bool, hinted: bool = True) -> str:
    """Returns rich text with a view's claim, if that may be `stated`, and what to touch."""
    claim = f"{view.assumes} {view.idea}".strip()
    if claim.endswith(":"):
        claim += " see the theorem's formula."
    meaning = f"<p>{_bold(_markup(view.theorem) + '.')} {_markup(claim)}</p>" * stated
    touch = f"<p>{_bold('Try it.')} {_markup(view.hint)}</p>" * bool(hinted and view.hint)
    return f"<qt>{meaning}{touch}</qt>"


class StatementCard(QWidget):
    """This card states the theorem that the lab's view is about, and defines its symbols."""

    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._title, self.claim = label(role="title", wrap=True), label(wrap=True)
        self.formula, self._source = Formula(16), label(role="muted", wrap=True)
        self.symbols, self.why = label(wrap=True), label(wrap=True)
        for small in (self.symbols, self.why):
            small.setStyleSheet(f"font-size: {current_theme().text_px(12)}px")
        for rich in (self.claim, self.symbols, self.why):
            rich.setTextFormat(Qt.TextFormat.RichText)
        parts = self._title, self.claim, self.formula, self.symbols, self.why, self._source
        self.setLayout(column(*parts, spacing=4, margins=(9, 7)))
        with_role(self, "card")

    def show_view(self, view: View) -> None:
        if view is self._view:
            return
        self._view = view
        self._title.setText(view.theorem)
        self.claim.setText(_markup(f"{view.assumes} {view.idea}".strip()))
        self.formula.show_latex(view.formula)
        self.symbols.setText(f"<table>{''.join(map(_definition, view.symbols))}</table>")
        self.symbols.setVisible(bool(view.symbols))
        self.why.setText(_steps(view.why))
        self.why.setVisible(bool(view.why))
        self._source.setText(unbroken(view.source))
