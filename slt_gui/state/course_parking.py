"""The user's own work, set aside while a lesson has the stage."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSignalBlocker

from slt_core.scene import Scene
from slt_gui.files.document import Document
from slt_gui.state.autosave import Slot
from slt_gui.state.store import Store


@dataclass(frozen=True)
class History:
    """A store's scene with its undo and redo steps, which a QUndoStack cannot hand over."""

    scene: Scene
    scenes: tuple[Scene, ...]
    names: tuple[str, ...]
    index: int
    clean_index: int

    @classmethod
    def of(cls, store: Store) -> "History":
        store.end()
        scene, stack, scenes = store.scene, store.history, []
        index = stack.index()
        with QSignalBlocker(store), QSignalBlocker(stack):
            for position in range(stack.count() + 1):
                stack.setIndex(position)
                scenes.append(store.scene)
            stack.setIndex(index)
        store.scene = scene
        names = tuple(stack.text(position) for position in range(stack.count()))
        return cls(scene, tuple(scenes), names, index, stack.cleanIndex())

    def restore(self, store: Store) -> None:
        stack = store.history
        with QSignalBlocker(store):
            store.reset(self.scenes[0])
            if self.clean_index < 0:
                stack.resetClean()
            for name, scene in zip(self.names, self.scenes[1:], strict=True):
                store.apply(name, lambda _, scene=scene: scene)  # type: ignore[misc]
                if stack.index() == self.clean_index:
                    stack.setClean()
            stack.setIndex(self.index)
        store.scene = self.scene
        store.changed.emit()


class Parked:
    def __init__(self, store: Store, document: Document) -> None:
        self._store, self._document = store, document
        self._history, self._path = History.of(store), document.path
        self._slot: Slot | None = None

    def insure(self) -> None:
        """Unsaved work gets an autosave slot of its own, which outlasts a crash."""
        if self._history.index != self._history.clean_index:
            self._slot = Slot()
            self._slot.write(self._history.scene, self._path)

    def bring_back(self) -> None:
        with QSignalBlocker(self._store):
            replace_scene(self._store, self._document, self._history.scene, self._path)
        self._history.restore(self._store)
        if self._slot:
            self._document.autosave.adopt(self._slot)


def replace_scene(store: Store, document: Document, scene: Scene, path: Path | None) -> None:
    """Without a question, for a caller that has kept what was there."""
    store.end()
    store.history.setClean()
    document.take(scene, path)
