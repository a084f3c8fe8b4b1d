"""This module lays out a gallery of large buttons, called cards."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QSizePolicy, QWidget

from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import empty

_GAP, _MOST_COLUMNS = 8, 5


class CardGrid(QWidget):
    """This puts cards in as many columns as fit, and lets the arrow keys go through them."""

    def __init__(self, card_width: int) -> None:
        super().__init__()
        self._card_width, self._columns = card_width, 1
        self._cards: list[QPushButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(current_theme().px(_GAP))

    def show_cards(self, cards: Iterable[QPushButton]) -> None:
        empty(self._grid)
        self._cards = list(cards)
        for card in self._cards:
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            card.setCursor(Qt.CursorShape.PointingHandCursor)
            card.installEventFilter(self)
        self._arrange()
        for card in self._cards:
            card.show()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        fitting = self.width() // current_theme().px(self._card_width + _GAP)
        columns = min(max(fitting, 1), _MOST_COLUMNS)
        if columns != self._columns:
            self._columns = columns
            self._arrange()

    def _arrange(self) -> None:
        for place in range(_MOST_COLUMNS):
            self._grid.setColumnStretch(place, int(place < self._columns))
        for position, card in enumerate(self._cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(position, self._columns))

    def eventFilter(self, card: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if not (pressed and isinstance(card, QPushButton) and card in self._cards):
            return False
        keys, key = Qt.Key, event.key()  # type: ignore[attr-defined]
        down = self._columns
        moves = {keys.Key_Left: -1, keys.Key_Right: 1, keys.Key_Up: -down, keys.Key_Down: down}
        if key in (keys.Key_Return, keys.Key_Enter):
            card.click()
        elif key not in moves:
            return False
        else:
            target = self._cards.index(card) + moves[key]
            if 0 <= target < len(self._cards):
                point_at(self._cards[target])
        return True


def point_at(card: QWidget) -> None:
    """Gives it the focus, and scrolls to it."""
    card.setFocus(Qt.FocusReason.TabFocusReason)
    area = card.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        area.ensureWidgetVisible(card)
