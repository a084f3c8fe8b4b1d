"""The user's own work, set aside while a lesson has the stage."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker

from slt_core.scene import Scene
from slt_gui.files.document import Document
from slt_gui.state.autosave import Slot
from slt_gui.state.store import Store


class Parked:
    def __init__(self, store: Store, document: Document) -> None:
        self._store, self._document = store, document
        self._history, self._path = store.set_aside(), document.path
        self._unsaved = store.unsaved
        self._slot: Slot | None = None

    def insure(self) -> None:
        """Unsaved work gets an autosave slot of its own, which outlasts a crash."""
        if self._unsaved:
            self._slot = Slot()
            self._slot.write(self._history.scene, self._path)

    def bring_back(self) -> None:
        with QSignalBlocker(self._store):
            replace_scene(self._store, self._document, self._history.scene, self._path)
        self._store.take_up(self._history)
        if self._slot:
            self._document.autosave.adopt(self._slot)


def replace_scene(store: Store, document: Document, scene: Scene, path: Path | None) -> None:
    """Without a question, for a caller that has kept what was there."""
    store.end()
    store.history.setClean()
    document.take(scene, path)
