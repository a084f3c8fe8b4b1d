"""The plane that is drawn on, or one plane for each learner being compared."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QWidget

from slt_core.comparison import caption, rival_scenes
from slt_core.memo import Memo
from slt_gui.plots.annotations import paint_blobs, paint_reading
from slt_gui.plots.axes import paint_axes, paint_title, pane_viewports
from slt_gui.plots.banners import paint_banners
from slt_gui.plots.hand import Hand
from slt_gui.plots.legend import legend_pixmap, legend_room
from slt_gui.plots.marks import paint_marks
from slt_gui.plots.plane import legend_of, paint_legend, paint_plane
from slt_gui.plots.spotlight import UNLIT, Spotlit
from slt_gui.plots.stamps import Stamper
from slt_gui.plots.viewport import Viewport
from slt_gui.state.frames import Frame
from slt_gui.state.gestures import BRUSH_PIXELS
from slt_gui.state.probe import Probe
from slt_gui.state.shown import while_shown
from slt_gui.state.workspace import Tool, Workspace
from slt_gui.style.markers import Marker
from slt_gui.style.theme import theme
from slt_gui.widgets.build import STRETCH, button, column, row

_CURSORS = {Tool.MOVE: Qt.CursorShape.ArrowCursor, Tool.PAN: Qt.CursorShape.OpenHandCursor}
_FRAME_MS = 14


class Canvas(QWidget):
    painted = Signal(object)
    """With the frame that is now on screen, or None."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._store = workspace, workspace.store
        self._viewports, self._ground = Memo[list[Viewport]](), Memo[QPixmap]()
        self._soon = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._soon.setTimerType(Qt.TimerType.PreciseTimer)
        self._soon.timeout.connect(self._repaint)
        self.hand, self.probe = Hand(workspace, self.viewports, self), Probe(workspace, self)
        self.stop = button("Stop", "Give up this fit.", workspace.runner.stop)
        self.reset = button(
            "Reset view", "Show the whole box (V).", lambda: self._store.set_view(None)
        )
        self._hints = row(STRETCH, margins=(6, 6))
        buttons = row(STRETCH, self.stop, self.reset)
        self.setLayout(column(buttons, self._hints, STRETCH, margins=(6, 6)))
        self.setAccessibleName("Canvas")
        self.setAccessibleDescription("The arrows move a pointer; Space clicks, and Shift drags.")
        self.setMinimumSize(260, 220)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.grabGesture(Qt.GestureType.PinchGesture)
        self.hand.hovered.connect(self.probe.hover)
        for signal in (self.hand.changed, self.probe.changed, workspace.runner.finished):
            signal.connect(self._repaint)
        workspace.spotlight.bound_changed.connect(self._repaint)
        workspace.spotlight.ghosts_changed.connect(self._repaint)
        changes = self._store.changed, workspace.hand_changed, workspace.status_changed
        while_shown(self, self._follow, *changes)

    def add_hint(self, hint: QWidget) -> None:
        self._hints.addWidget(hint)

    def viewports(self) -> list[Viewport]:
        scene = self._store.scene
        panes = 1 + len(rival_scenes(scene)) if scene.side_by_side else 1
        beside, below = self._legend_room() if panes == 1 else (0, 0)
        area = QRectF(self.rect()).adjusted(0, 0, -beside, -below)
        key = area, scene.shown, scene.sample.frame, panes, theme()
        return self._viewports.get(key, lambda: pane_viewports(area, scene, panes, theme()))

    def _legend_room(self) -> tuple[int, int]:
        ghosts = self._workspace.spotlight.ghosts is not None
        return legend_room(self._store.scene, self.size(), theme(), ghosts=ghosts)

    @property
    def viewport(self) -> Viewport:
        return self.viewports()[0]

    def _repaint(self) -> None:
        self.update()

    def _follow(self) -> None:
        workspace = self._workspace
        self.reset.setVisible(workspace.scene.view is not None)
        self.stop.setVisible(workspace.runner.slow)
        if self.cursor().shape() != (
            shape := _CURSORS.get(workspace.tool, Qt.CursorShape.CrossCursor)
        ):
            self.setCursor(shape)
        if not self._store.dragging:
            self.update()
        elif not self._soon.isActive():
            self._soon.start()  # the fit usually comes sooner, and then one painting does for both

    def paintEvent(self, _event: QPaintEvent) -> None:
        workspace, viewports, look = self._workspace, self.viewports(), theme()
        scene, frame, stale = workspace.scene, workspace.frame, workspace.runner.stale
        frames = [frame, *(frame.rivals if frame else ()), None, None, None]
        spotlit = Spotlit.of(workspace)
        self._soon.stop()
        with QPainter(self) as painter:
            key = self.size(), self.devicePixelRatioF(), viewports, scene.sample.frame, look
            painter.drawPixmap(0, 0, self._ground.get(key, self._paint_ground))
            for viewport, shown in zip(viewports, frames, strict=False):
                if len(viewports) > 1 and shown:
                    paint_title(painter, viewport, caption(shown.result.scene.learner), look)
                painter.save()
                lit = spotlit if viewport is viewports[0] else UNLIT
                stamper = paint_plane(
                    painter, viewport, scene, shown, look, stale=stale, spotlit=lit
                )
                if viewport is viewports[0]:
                    self._annotate(stamper)
                self._paint_hand(stamper)
                painter.restore()
            whole = viewports[0].rect.united(viewports[-1].rect)
            if frame and "legend" in scene.overlays and len(viewports) == 1:
                self._paint_legend(painter, viewports[0], frame, spotlit)
            paint_banners(painter, whole, workspace, look)
        # Asked for here, so that the window is up before any fitting starts.
        workspace.set_plane(int(viewports[0].side), self.devicePixelRatioF())
        self.painted.emit(frame)

    def _paint_ground(self) -> QPixmap:
        """The paper and the axes, which a drag leaves as they are."""
        ground, viewports = QPixmap(self.size() * self.devicePixelRatioF()), self.viewports()
        ground.setDevicePixelRatio(self.devicePixelRatioF())
        ground.fill(QColor(theme().paper))
        if len(viewports) == 1:
            with QPainter(ground) as painter:
                paint_axes(painter, viewports[0], self._store.scene.sample.frame, theme())
        return ground

    def _paint_legend(
        self, painter: QPainter, viewport: Viewport, frame: Frame, spotlit: Spotlit
    ) -> None:
        if not (strip := self._legend_room()[1]):
            room = self.width() - viewport.rect.right()
            paint_legend(painter, viewport, legend_of(frame, spotlit, theme()), room)
        elif (legend := legend_of(frame, spotlit, theme(), self.width() - 12)).entries:
            pixmap = legend_pixmap(legend, self.devicePixelRatioF())
            size = pixmap.deviceIndependentSize().toSize()
            below_axes = int(viewport.rect.bottom()) + theme().px(42)
            top = min(below_axes, self.height() - max(strip, size.height()))
            painter.drawPixmap((self.width() - size.width()) // 2, top, pixmap)

    def _annotate(self, stamper: Stamper) -> None:
        workspace = self._workspace
        if workspace.tool == Tool.BLOBS and not workspace.curtain:
            paint_blobs(stamper, workspace)
        if not workspace.runner.stale:
            paint_marks(stamper, workspace.highlight, workspace.selection[:0], emphasis=True)
            if self.probe.reading:
                paint_reading(stamper, self.probe.reading)

    def _paint_hand(self, stamper: Stamper) -> None:
        painter, workspace, hand = stamper.painter, self._workspace, self.hand
        stamper.stamp(workspace.scene.sample.training.xy[workspace.selection], [Marker("selected")])
        painter.setPen(QPen(QColor(stamper.theme.risk), 1.5 * stamper.theme.zoom))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if hand.gesture and hand.gesture.band:
            painter.drawRect(QRectF(*map(stamper.viewport.point, hand.gesture.band)))
        if hand.pointer and (radius := BRUSH_PIXELS.get(workspace.tool)):
            painter.drawEllipse(hand.pointer, radius, radius)
        if hand.pointer and hand.by_keyboard:
            for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                arm = QPointF(x, y) * stamper.theme.px(6)
                painter.drawLine(hand.pointer + arm, hand.pointer + arm * 3)

    # Qt turns a finger or a pen into mouse events, since those two are left unhandled.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.hand.gesture:
            self.hand.move(event.position())
            self.hand.press(panning=event.button() != Qt.MouseButton.LeftButton)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hand.move(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.NoButton:
            self.hand.release()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.hand.zoom(1.2 ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.hand.take_key(event):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift and self.hand.by_keyboard:
            self.hand.release()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hand.release()
        elif kind == QEvent.Type.Leave and not self.hand.gesture:
            self.hand.move(None)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.hand.zoom(max(1 + event.value(), 0.1), event.position())
        elif isinstance(event, QGestureEvent):
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture):
                self._store.abandon()  # the first finger was not drawing after all
                self.hand.zoom(pinch.scaleFactor() or 1, self.mapFromGlobal(pinch.centerPoint()))
                return True
        return super().event(event)
