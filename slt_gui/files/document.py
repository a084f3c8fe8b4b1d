"""The scene as a file: new, open, save, and never losing unsaved work."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from slt_core.errors import InputError
from slt_core.io.scene_file import SUFFIX, save_scene
from slt_core.learners import LEARNERS
from slt_core.scene import Scene
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.state.autosave import Autosave, Slot
from slt_gui.state.preferences import remember_file
from slt_gui.state.workspace import Workspace


class Document(QObject):
    replaced = Signal()
    """Another scene has been opened, begun or recovered."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._store, self._window = workspace, workspace.store, window
        self.path: Path | None = None
        self.autosave = Autosave(self._store, self)
        self.autosave.failed.connect(workspace.say)
        for signal in (self._store.history.cleanChanged, self._store.history.indexChanged):
            signal.connect(self._mark_unsaved)
        workspace.closing.connect(self._close)
        self._set_path(None)

    @property
    def stem(self) -> str:
        """A name to suggest for anything saved from this scene."""
        scene = self._store.scene
        source = scene.generator.name if scene.generator else Path(scene.table_name).stem
        return self.path.stem if self.path else source or "drawing"

    def take(self, scene: Scene, path: Path | None) -> None:
        """Replace the open scene, if the user agrees to part with it."""
        if self.may_discard():
            self._store.reset(scene)
            self._set_path(path)
            if path:
                remember_file(path)
            self.replaced.emit()

    def recover(self, slot: Slot, scene: Scene, origin: Path | None) -> None:
        self.autosave.adopt(slot)
        self._store.reset(scene)
        self._store.history.resetClean()
        self._set_path(origin)
        self.replaced.emit()
        self._workspace.say("Recovered your unsaved work.")

    def may_discard(self) -> bool:
        self._store.end()
        if not self._store.unsaved:
            return True
        question = f"Save the changes to {self.path.name if self.path else 'this scene'}?"
        answer = dialogs.ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        suggested = self.path or Path(self.stem + SUFFIX)
        path = dialogs.file_to_write(self._window, "Save scene", suggested, {SUFFIX: "Scene"})
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        self._store.end()
        try:
            save_scene(self._store.scene, path)
        except InputError as error:
            dialogs.complain(self._window, str(error))
            return False
        if self._store.scene.learner.name not in LEARNERS:
            self._workspace.say("Saved without your estimator: a scene file holds no code.")
        self._store.history.setClean()
        self._set_path(path)
        remember_file(path)
        return True

    def _set_path(self, path: Path | None) -> None:
        self.path = self.autosave.origin = path.absolute() if path else None
        self._show_title()

    def _show_title(self) -> None:
        name = self.path.name.replace("[*]", "[*][*]") if self.path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – SLT Explorer")
        self._mark_unsaved()

    def _mark_unsaved(self) -> None:
        self._window.setWindowModified(self._store.unsaved)

    def _close(self) -> None:
        for signal in (self._store.history.cleanChanged, self._store.history.indexChanged):
            signal.disconnect(self._mark_unsaved)
        self.autosave.close()
