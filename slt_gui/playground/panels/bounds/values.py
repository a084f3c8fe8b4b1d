"""This module says what a bound gives for the present fit, on its card and in its statement."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent

from slt_core.bounds import Target, Verdict
from slt_core.bounds.base import Certificate
from slt_core.common.formatting import bound_text, format_number, parts_texts, risk_text
from slt_gui.playground.panels.bounds.bars import parts_of
from slt_gui.style.theme import STALE_OPACITY, current_theme
from slt_gui.widgets.build import described
from slt_gui.widgets.painted import PaintedWidget

_SYMBOLS = {Target.GIBBS_RISK: "G", Target.ROUNDED_RISK: "R(rounded)", Target.MEAN_RISK: "E R"}
PARTS_HELP = (
    "These parts need not be the formula's terms. “Complexity” is all that the bound would add to "
    "the measured error even at δ = 1, and “confidence” is what your smaller δ adds to that."
)


class PartsKey(PaintedWidget):
    """This lists the three parts of a bound's bar, each with its colour and its size."""

    def __init__(self, text_size: float) -> None:
        super().__init__()
        self._text_size = text_size
        self._parts: list[tuple[str, str, QColor]] = []
        self._stale = False
        self.setFixedHeight(self._px(32))
        described(self, "Parts of the bound", PARTS_HELP)

    def _px(self, length: int) -> int:
        """Scales a length that suits text of size 12."""
        return current_theme().px(length * self._text_size / 12)

    def show_parts(self, certificate: Certificate, *, stale: bool) -> None:
        names, sizes, colours = zip(*parts_of(certificate, current_theme()), strict=True)
        self._parts = list(zip(names, parts_texts(sizes), colours, strict=True))
        words = ", ".join(f"{name} {size}" for name, size, _ in self._parts)
        if (words, stale) != (self.accessibleDescription(), self._stale):
            self._stale = stale
            self.setAccessibleDescription(words)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, width = current_theme(), self.width() // 3
        with QPainter(self) as painter:
            painter.setOpacity(STALE_OPACITY if self._stale else 1.0)
            painter.setFont(theme.font(self._text_size))
            for place, (name, size, colour) in enumerate(self._parts):
                left = place * width + (width - self._px(62)) // 2
                painter.fillRect(left, self._px(4), self._px(10), self._px(10), colour)
                painter.setPen(QColor(theme.ink))
                painter.drawText(left + self._px(14), self._px(13), size)
                painter.setPen(QColor(theme.muted))
                painter.drawText(left, self._px(28), name)


def delta_text(verdict: Verdict, delta: float) -> str:
    """Where the app chose among several candidates, the formula gets only one's share of δ."""
    share = f"/{verdict.candidates}" if verdict.candidates > 1 else ""
    return f"δ = {format_number(delta)}{share}"


def chance_text(verdict: Verdict, delta: float) -> str:
    chance = format_number(delta) if verdict.candidates > 1 else "δ"
    holds = f"With probability at least 1 − {chance} over the draw of the sample"
    return f"{holds}, for {_unbroken(delta_text(verdict, delta))}:"


def outcome_text(verdict: Verdict) -> str:
    if not verdict.certificate:
        return "Not computed yet" if verdict.pending else "It does not apply here"
    value = verdict.certificate.value
    if value >= 1:
        return f"{format_number(value)}: vacuous"
    if not verdict.guaranteed:
        return f"{bound_text(value)}, but no guarantee"
    return f"{_SYMBOLS.get(verdict.bound.target, 'R')} ≤ {bound_text(value)}"


def inputs_text(verdict: Verdict, delta: float) -> str:
    """Lists the numbers that went into the formula, and the true value of what it bounds."""
    if not verdict.certificate:
        return ""
    inputs = {**verdict.certificate.inputs, "δ": delta / verdict.candidates}
    numbers = [f"{name} = {format_number(number)}" for name, number in inputs.items()]
    if verdict.truth is not None:
        symbol = _SYMBOLS.get(verdict.bound.target, "R")
        numbers.append(f"true {symbol} = {risk_text(verdict.truth)}")
    return ",  ".join(map(_unbroken, numbers))


def refusal_text(verdict: Verdict) -> str:
    return f"Does not apply: {verdict.reason}" if verdict.reason and not verdict.pending else ""


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
