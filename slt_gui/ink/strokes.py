"""This module keeps all of a window's ink, on whichever panes it was drawn."""

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from slt_gui.ink.anchors import anchor_at
from slt_gui.ink.layer import InkLayer


class Ink(QObject):
    """This adds and removes strokes. Its points are in the coordinates of the screen.

    A layer exists only while it has ink, so a window without ink paints nothing extra.
    """

    begun = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._layers: list[InkLayer] = []
        self._drawing_on: InkLayer | None = None

    @property
    def layers(self) -> list[InkLayer]:
        """A layer is deleted with its pane, so only those that are left are listed."""
        self._layers = [layer for layer in self._layers if isValid(layer)]
        return self._layers

    def begin(self, pane: QWidget, point: QPointF) -> None:
        anchor = anchor_at(pane, pane.mapFromGlobal(point))
        layer = next((each for each in self.layers if each.surface is anchor.surface), None)
        if not layer:
            layer = InkLayer(anchor.surface)
            # Queued, as a layer may find that it is empty in the middle of a paint.
            layer.emptied.connect(self._drop_empty_layers, Qt.ConnectionType.QueuedConnection)
            self._layers.append(layer)
        self._drawing_on = layer
        layer.begin(anchor)
        self.extend(point)
        self.begun.emit()

    def extend(self, point: QPointF) -> None:
        if (layer := self._drawing_on) and layer in self.layers:
            layer.extend(layer.mapFromGlobal(point))

    def finish(self) -> None:
        if (layer := self._drawing_on) and layer in self.layers:
            layer.finish()
        self._drawing_on = None

    def erase_along(self, start: QPointF, end: QPointF) -> None:
        for layer in self.layers:
            layer.erase_along(layer.mapFromGlobal(start), layer.mapFromGlobal(end))

    def wipe(self) -> None:
        for layer in self.layers:
            layer.strokes.clear()
        self._drop_empty_layers()

    def _drop_empty_layers(self) -> None:
        for layer in self.layers:
            if not layer.strokes:
                layer.finish()
                layer.hide()
                layer.deleteLater()
        self._layers = [layer for layer in self.layers if layer.strokes]
