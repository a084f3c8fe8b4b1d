"""The stage shows only the controls that a lesson's step, or the presenter, has chosen."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from slt_core.lessons import step_controls


class StagedControls(QObject):
    """This lists the controls of the stage, by their names in `slt_core.lessons.step_controls`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.names: tuple[str, ...] = step_controls.USUAL

    def choose(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self.changed.emit()
