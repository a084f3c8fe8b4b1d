"""A short tour introduces the app when it is first launched."""

from PySide6.QtWidgets import QWidget

from slt_gui.preferences import preferences
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    button,
    label,
    row,
    with_role,
)

_HINTS = (
    "Drag any point. The boundary, the risks and the bounds follow it.",
    "On the left, pick other data or another learner. Press R for fresh points.",
    "On the right, choose a bound to see its formula. New to this? Start in Lessons.",
)


class FirstRunTour(QWidget):
    """This strip stands above the canvas and gives a few hints, one at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._position = -1
        self.hint, self._count = label(wrap=True), label(role="muted")
        self.next = button("Next", "The next hint.", self._advance)
        self.dismiss = button("Dismiss", "Help has the tour again.", self._finish)
        self.setLayout(
            layout := row(self.hint, self._count, self.dismiss, self.next, margins=(10, 2))
        )
        layout.setStretch(0, 1)
        self.next.setFixedWidth(current_theme().px(54))
        with_role(self, "hint").setFixedHeight(current_theme().px(56))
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
        is_last = self._position == len(_HINTS) - 1
        self.next.setText("Done" if is_last else "Next")
        self.dismiss.setHidden(is_last)  # Done does the same, and the hint needs the room

    def _finish(self) -> None:
        preferences().setValue("toured", True)
        self.hide()
        self.deleteLater()
