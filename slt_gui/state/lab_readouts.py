"""This module shares the open lab's numbers, so that a lesson's text need not run it again."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from slt_core.labs import lab_of
from slt_core.labs.base import Number
from slt_core.scene import Scene


def lab_inputs(scene: Scene) -> tuple[object, ...]:
    """All that the open lab's outcome depends on."""
    return lab_of(scene), scene.sample, scene.generator, scene.learner


class LabReadouts(QObject):
    """This holds the latest numbers of the lab on show, and the scene that they are for."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.numbers: dict[str, Number] = {}
        self.final = False

    def update(self, scene: Scene, numbers: Iterable[Number], *, final: bool) -> None:
        self.scene, self.numbers, self.final = scene, {each.key: each for each in numbers}, final
        self.changed.emit()
