"""The page of labs: the gallery, or the lab that is open. Nothing is built until it is seen."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from slt_gui.plots.subjects import Subject
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.build import row

if TYPE_CHECKING:
    from slt_gui.labs.gallery import LabGallery, LabsToolbar
    from slt_gui.labs.view import LabView


class LabsPage(QWidget):
    gallery: "LabGallery"
    view: "LabView"
    buttons: "LabsToolbar"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._stack = workspace, QStackedLayout(self)
        self.toolbar = QWidget()
        workspace.store.changed.connect(self._show)

    def figures(self) -> list[Subject]:
        """The open lab's charts, as they are on screen."""
        return self.view.figures() if self._stack.count() else []

    def showEvent(self, _event: QShowEvent) -> None:
        if not self._stack.count():
            from slt_gui.labs.gallery import LabGallery, LabsToolbar
            from slt_gui.labs.view import LabView

            self.gallery = LabGallery(self._workspace.store, self._workspace.jobs)
            self.view = LabView(self._workspace)
            self.buttons = LabsToolbar(self._workspace.store)
            self.toolbar.setLayout(row(self.buttons))
            self._stack.addWidget(self.view)
            self._stack.addWidget(self.gallery)
        self._show()

    def _show(self) -> None:
        if self.isVisible() and self._stack.count():
            if self._workspace.scene.lab and not self.view.isVisible():
                self.view.setFocus()  # or it would land on any control
            self._stack.setCurrentWidget(self.view if self._workspace.scene.lab else self.gallery)
            self.buttons.show_scene(self._workspace.scene)
