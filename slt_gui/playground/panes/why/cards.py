"""This module shows the cards of numbers that stand beside a link's picture."""

from PySide6.QtWidgets import QLabel, QWidget

from slt_core.chains.model import FactCard
from slt_core.figure import Colour
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, empty, holder, label, row, rule


def styled(made: QLabel, size: float, colour: Colour = "ink", *, bold: bool = False) -> QLabel:
    theme = current_theme()
    sheet = (
        f"font-size: {theme.text_px(size)}px; font-weight: {600 if bold else 400};"
        f"color: {text_colour(colour, theme).name()}; background: transparent"
    )
    if sheet != made.styleSheet():  # setting it is slow
        made.setStyleSheet(sheet)
    return made


class FactCards(QWidget):
    """This column has one box for each card, whose last row is set large."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: tuple[FactCard, ...] = ()
        self._values: list[QLabel] = []
        self._column = column(spacing=8)
        self.setLayout(self._column)

    def show_cards(self, cards: tuple[FactCard, ...]) -> None:
        """The boxes are kept while only their numbers change, as they do in a drag."""
        if _without_values(cards) != _without_values(self.cards):
            empty(self._column)
            self._values = []
            for card in cards:
                self._column.addWidget(self._box(card))
            self._column.addStretch()
        self.cards = cards
        texts = (value for card in cards for _, value in card.rows)
        for each, text in zip(self._values, texts, strict=True):
            each.setText(text)

    def _box(self, card: FactCard) -> QWidget:
        values = [styled(label(), 14) for _ in card.rows[1:]]
        values.append(styled(label(), 19, card.colour, bold=True))
        self._values += values
        *rows, last = (
            row(styled(label(name), 14, "muted"), STRETCH, value)
            for (name, _), value in zip(card.rows, values, strict=True)
        )
        title = styled(label(card.title), 15, card.colour, bold=True)
        return holder(column(title, *rows, rule(), last, spacing=3, margins=(10, 7)), "card")


def _without_values(cards: tuple[FactCard, ...]) -> object:
    return [(card.title, card.colour, [name for name, _ in card.rows]) for card in cards]
