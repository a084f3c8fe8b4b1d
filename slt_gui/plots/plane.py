"""A scene and its latest frame, painted on the screen."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from slt_core.scene import BINARY_NAMES, Scene
from slt_gui.plots.legend import Legend, class_entries, legend_pixmap, overlay_entries
from slt_gui.plots.marks import paint_fit, paint_points, visible_points
from slt_gui.plots.spotlight import UNLIT, Spotlit
from slt_gui.plots.stamps import Stamper, as_image
from slt_gui.plots.viewport import Viewport
from slt_gui.state.frames import Frame
from slt_gui.style.theme import STALE_OPACITY, Theme


def paint_plane(
    painter: QPainter,
    viewport: Viewport,
    scene: Scene,
    frame: Frame | None,
    theme: Theme,
    *,
    stale: bool = False,
    spotlit: Spotlit = UNLIT,
) -> Stamper:
    """The points are the scene's own; the frame may be a moment older. Clips the painter."""
    if frame and frame.result.scene.sample.frame != scene.sample.frame:
        frame = None
    opacity = STALE_OPACITY if stale else 1.0
    painter.setClipRect(viewport.rect, Qt.ClipOperation.IntersectClip)
    if frame and frame.picture and frame.pixels is not None:
        target, image = viewport.rect_of(frame.picture.view), as_image(frame.pixels)
        if frame.picture.view == viewport.view:
            target = viewport.rect
        scaled = image.width() != round(target.width() * painter.device().devicePixelRatioF())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scaled)
        painter.setOpacity(opacity)
        painter.drawImage(target, image)
        painter.setOpacity(1.0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_box(painter, viewport, scene, theme)
    stamper = Stamper(painter, viewport, visible_points(scene), theme)
    spotlit.paint(stamper, frame.result if frame and not stale else None)
    paint_points(stamper, scene)
    if frame and not stale:
        paint_fit(stamper, frame.result)
    return stamper


def paint_box(painter: QPainter, viewport: Viewport, scene: Scene, theme: Theme) -> None:
    """Where points may go, once that is not simply the edge of the view."""
    if scene.shown != scene.sample.frame.box:
        painter.setPen(QPen(QColor(theme.muted), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(viewport.rect_of(scene.sample.frame.box))


def paint_legend(painter: QPainter, viewport: Viewport, legend: Legend, room: float) -> None:
    """Beside the plane if the `room` to its right allows, else in its lower left corner."""
    if legend.entries:
        pixmap = legend_pixmap(legend, painter.device().devicePixelRatioF())
        size, rect = pixmap.deviceIndependentSize(), viewport.rect
        beside = size.width() + 10 <= room
        corner = QPointF(rect.right() + 7, rect.bottom()) if beside else rect.bottomLeft()
        inset = QPointF(0, -size.height()) + (QPointF() if beside else QPointF(6, -6))
        painter.drawPixmap(corner + inset, pixmap)


def legend_of(frame: Frame, spotlit: Spotlit, theme: Theme, strip: int = 0) -> Legend:
    """With the classes, unless they are the two that the toolbar always has room to name."""
    scene = frame.result.scene
    classes = class_entries(scene) if scene.class_names != BINARY_NAMES else ()
    overlays = overlay_entries(frame.result, frame.picture, theme)
    return Legend((*classes, *overlays, *spotlit.entries(frame.result, theme)), theme, strip)
