"""A short tour introduces the app when it is first launched."""

from PySide6.QtWidgets import QWidget

from slt_gui.preferences import preferences
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    label,
    row,
    with_role,
)

_HINTS = (
    "Drag any point. The boundary, the risks and the bounds follow it.",
    "On the left, pick other data or another learner. R draws a fresh sample.",
    "On the right, choose a bound to see its formula. The Lessons tab goes through it all.",
)


class FirstRunTour(QWidget):
    """This shows the tour's hints one at a time, over the canvas."""

    def __init__(self) -> None:
        super().__init__()
        self._position = -1
        self.hint, self._count = label(wrap=True), label(role="muted")
        self.next = button("Next", "The next hint.", self._advance)
        self.dismiss = button("Dismiss", "Help has the tour again.", self._finish)
        buttons = row(self._count, STRETCH, self.dismiss, self.next)
        self.setLayout(column(self.hint, buttons, margins=(12, 10)))
        with_role(self, "hint").setFixedWidth(current_theme().px(270))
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
