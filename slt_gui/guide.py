"""Help for a newcomer: the tour of a first launch, and the sheet of keys."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from slt_gui.plots.hand import KEYS
from slt_gui.state.preferences import preferences
from slt_gui.style.theme import theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    holder,
    label,
    row,
    scrolling,
    with_role,
)

_HINTS = (
    "Drag any point. The boundary, the risks and the bounds follow it.",
    "On the left, pick other data or another learner. R draws a fresh sample.",
    "On the right, choose a bound to see its formula. The Lessons tab goes through it all.",
)
_OTHER_KEYS = {
    "1 … 9, 0": "Choose a class",
    "Right or middle drag": "Pan",
    "Ctrl+PgUp, PgDown": "Pick a handle in a lab's plot",
    "Wheel or pinch": "Zoom",
}


class Tour(QWidget):
    """It lies over the canvas, and is in nobody's way for long."""

    def __init__(self) -> None:
        super().__init__()
        self._position = -1
        self.hint, self._count = label(wrap=True), label(role="muted")
        self.next = button("Next", "The next hint.", self._advance)
        self.dismiss = button("Dismiss", "Help has the tour again.", self._finish)
        buttons = row(self._count, STRETCH, self.dismiss, self.next)
        self.setLayout(column(self.hint, buttons, margins=(12, 10)))
        with_role(self, "hint").setFixedWidth(theme().px(270))
        self._advance()

    @staticmethod
    def is_due() -> bool:
        return not preferences().contains("toured")

    def _advance(self) -> None:
        self._position += 1
        if self._position == len(_HINTS):
            self._finish()
            return
        self.hint.setText(_HINTS[self._position])
        self._count.setText(f"{self._position + 1} of {len(_HINTS)}")
        self.next.setText("Next" if self._position < len(_HINTS) - 1 else "Done")

    def _finish(self) -> None:
        preferences().setValue("toured", True)
        self.hide()
        self.deleteLater()


def shortcut_sheet(window: QWidget) -> QDialog:
    """From the window's own commands, so that it cannot fall behind them."""
    native = QKeySequence.SequenceFormat.NativeText
    commands = {
        each.shortcut().toString(native): each.text().rstrip("…")
        for each in window.actions()
        if each.text() and not each.shortcut().isEmpty()
    }
    entries, grid = [*(KEYS | _OTHER_KEYS | commands).items()], QGridLayout()
    rows = -(-len(entries) // 2)
    for position, (keys, meaning) in enumerate(entries):
        side, line = divmod(position, rows)
        grid.addWidget(label(keys, "heading"), line, 2 * side)
        grid.addWidget(label(meaning), line, 2 * side + 1)
    grid.setHorizontalSpacing(theme().px(14))
    grid.setVerticalSpacing(theme().px(4))
    dialog, close = QDialog(window), QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    dialog.setLayout(column(scrolling(holder(grid, "paper")), close, margins=(14, 12)))
    dialog.setWindowTitle("Keys")
    dialog.resize(theme().px(900), theme().px(640))
    return dialog
