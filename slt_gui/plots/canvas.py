"""The plane that is drawn on. It turns events into gestures, and paints what the workspace has."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from slt_core import edits
from slt_gui.plots.axes import fit_viewport, paint_axes
from slt_gui.plots.banners import paint_banners
from slt_gui.plots.plane import legend_of, paint_legend, paint_plane
from slt_gui.plots.stamps import Stamper
from slt_gui.plots.viewport import Viewport
from slt_gui.state.frames import Frame
from slt_gui.state.gestures import BRUSH_PIXELS, GESTURES, Gesture, Pan, zoomed
from slt_gui.state.workspace import Tool, Workspace
from slt_gui.style.markers import Marker
from slt_gui.style.theme import theme

_CURSORS = {Tool.MOVE: Qt.CursorShape.ArrowCursor, Tool.PAN: Qt.CursorShape.OpenHandCursor}


class Canvas(QWidget):
    painted = Signal(object)
    """With the frame that is now on screen, or None."""
    hovered = Signal(object)
    """With the place under the pointer, or None."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._store = workspace, workspace.store
        self.decorations: list[Callable[[Stamper], None]] = []
        """Painted over the points, by whatever has more to show on the plane."""
        self._gesture: Gesture | None = None
        self._pointer: QPointF | None = None
        self._repeat = QTimer(self, interval=40)
        self._repeat.timeout.connect(self._drag)
        self.setAccessibleName("Canvas")
        self.setMinimumSize(260, 260)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._store.changed.connect(self._scene_changed)
        workspace.hand_changed.connect(self._hand_changed)
        workspace.status_changed.connect(self.update)
        workspace.runner.finished.connect(self._frame_arrived)

    @property
    def viewport(self) -> Viewport:
        scene = self._store.scene
        return fit_viewport(QRectF(self.rect()), scene.shown, scene.sample.frame, theme())

    def _scene_changed(self) -> None:
        if self._gesture and not self._store.dragging:  # ended by undo, or a change of tool
            self._drop_gesture()
        self.update()

    def _hand_changed(self) -> None:
        self.setCursor(_CURSORS.get(self._workspace.tool, Qt.CursorShape.CrossCursor))
        self.update()

    def _frame_arrived(self, _frame: Frame) -> None:
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        workspace, viewport, look = self._workspace, self.viewport, theme()
        scene, frame = workspace.scene, workspace.frame
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.paper))
            paint_axes(painter, viewport, scene.sample.frame, look)
            stamper = paint_plane(
                painter, viewport, scene, frame, look, stale=workspace.runner.stale
            )
            for decorate in self.decorations:
                decorate(stamper)
            self._paint_hand(stamper)
            painter.setClipping(False)
            if frame and "legend" in scene.overlays:
                room = self.width() - viewport.rect.right()
                paint_legend(painter, viewport, legend_of(frame, look), room)
            paint_banners(painter, viewport.rect, workspace, look)
        # Asked for here, so that the window is up before any fitting starts.
        workspace.set_plane(int(viewport.side), self.devicePixelRatioF())
        self.painted.emit(frame)

    def _paint_hand(self, stamper: Stamper) -> None:
        painter, workspace = stamper.painter, self._workspace
        stamper.stamp(workspace.scene.sample.training.xy[workspace.selection], [Marker("selected")])
        painter.setPen(QPen(QColor(stamper.theme.risk), 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._gesture and self._gesture.band:
            painter.drawRect(QRectF(*map(stamper.viewport.point, self._gesture.band)))
        if self._pointer is not None and (radius := BRUSH_PIXELS.get(workspace.tool)):
            painter.drawEllipse(self._pointer, radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        viewport, self._pointer = self.viewport, event.position()
        if self._gesture or not viewport.rect.adjusted(-8, -8, 8, 8).contains(self._pointer):
            return
        drawing = event.button() == Qt.MouseButton.LeftButton
        kind = GESTURES[self._workspace.tool] if drawing else Pan
        self._gesture = kind(self._workspace, viewport.place(self._pointer), viewport.pixel)
        if kind.repeats:
            self._repeat.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._gesture:
            # A gesture that repeats goes by the clock, however fast the mouse reports.
            if not self._gesture.repeats:
                self._drag()
        else:
            viewport = self.viewport
            inside = viewport.rect.contains(self._pointer)
            self.hovered.emit(viewport.place(self._pointer) if inside else None)
        if self._workspace.tool in BRUSH_PIXELS:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (gesture := self._gesture) and event.buttons() == Qt.MouseButton.NoButton:
            self._drop_gesture()
            gesture.release()

    def leaveEvent(self, _event: QEvent) -> None:
        if not self._gesture:
            self._pointer = None
            self.hovered.emit(None)
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._gesture:
            factor, about = 1.2 ** (event.angleDelta().y() / 120), event.position()
            self._store.set_view(zoomed(self._store.scene, factor, self.viewport.place(about)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection = self._workspace.selection
        if event.key() == Qt.Key.Key_Escape:
            self._store.abandon()
            self._workspace.select(selection[:0])
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not self._gesture:
            self._store.apply("Erase", lambda scene: edits.erase_points(scene, selection))
        else:
            super().keyPressEvent(event)

    def _drag(self) -> None:
        if self._gesture and self._pointer is not None:
            self._gesture.drag(self.viewport.place(self._pointer))

    def _drop_gesture(self) -> None:
        self._gesture = None
        self._repeat.stop()
