"""The curtain hides the true risk, the Bayes rule and the bounds until the class has guessed."""

from PySide6.QtCore import QObject, Signal


class Curtain(QObject):
    """This says whether the curtain is drawn. Each view hides its own part of the truth."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.drawn = False

    def set_drawn(self, drawn: bool) -> None:
        if drawn != self.drawn:
            self.drawn = drawn
            self.changed.emit()
