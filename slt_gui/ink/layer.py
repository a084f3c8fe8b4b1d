"""This module paints the strokes of ink, and the pointer's spot, over other widgets."""

import itertools
from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
)
from PySide6.QtWidgets import QWidget

from slt_gui.ink.anchors import Anchor
from slt_gui.style.theme import current_theme

_WIDTH, _OUTLINE_WIDTH, _ERASER_WIDTH, _SPOT_RADIUS = 4, 7, 28, 34
_LEAST_STEP = 2.0  # in pixels; closer points would only record the hand's tremor


@dataclass(eq=False)
class InkStroke:
    """A stroke is one unbroken line of ink. Its points are in its anchor's coordinates."""

    anchor: Anchor
    points: list[QPointF] = field(default_factory=list)

    def path(self) -> QPainterPath:
        """Returns a smooth curve in pixels, which bends at each point towards the next."""
        to_pixels = self.anchor.to_surface()
        points = [to_pixels.map(point) for point in self.points]
        path = QPainterPath(points[0])
        for point, following in itertools.pairwise(points[1:]):
            path.quadTo(point, (point + following) / 2)
        path.lineTo(points[-1] + QPointF(0.01, 0))  # so that a single tap leaves a dot
        return path


class InkLayer(QWidget):
    """This holds the strokes over one surface. The mouse passes through it.

    A plot under it is repainted in every frame of a drag, and so is the layer. It therefore keeps
    its finished strokes as one picture, which it draws again only when an anchor has moved.
    """

    emptied = Signal()

    def __init__(self, surface: QWidget) -> None:
        super().__init__(surface)
        self.surface = surface
        self.strokes: list[InkStroke] = []
        self._unfinished: InkStroke | None = None
        self._picture, self._picture_box = QPixmap(), QRect()
        self._picture_of: object = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(surface.rect())
        surface.installEventFilter(self)
        self.show()

    def begin(self, anchor: Anchor) -> None:
        self._unfinished = InkStroke(anchor)
        self.strokes.append(self._unfinished)
        anchor.widget.installEventFilter(self)
        self.raise_()

    def extend(self, point: QPointF) -> None:
        """Continues the unfinished stroke to this point of the surface."""
        if not (stroke := self._unfinished):
            return
        to_pixels = stroke.anchor.to_surface()
        recent = [to_pixels.map(each) for each in stroke.points[-2:]]
        if recent and (point - recent[-1]).manhattanLength() < _LEAST_STEP:
            return
        stroke.points.append(to_pixels.inverted()[0].map(point))
        self.update(_with_margin(QPolygonF([*recent, point]).boundingRect()))

    def finish(self) -> None:
        self._unfinished = None

    def erase_along(self, start: QPointF, end: QPointF) -> None:
        """Removes every stroke that an eraser touches as it moves between these points."""
        track, stroker = QPainterPath(start), QPainterPathStroker()
        track.lineTo(end + QPointF(0.01, 0))
        stroker.setWidth(current_theme().px(_ERASER_WIDTH))
        swept = stroker.createStroke(track)
        stroker.setWidth(1)
        self._keep(
            [s for s in self.strokes if not stroker.createStroke(s.path()).intersects(swept)]
        )

    def _keep(self, strokes: list[InkStroke]) -> None:
        if len(strokes) < len(self.strokes):
            self.strokes = strokes
            if self._unfinished not in strokes:
                self._unfinished = None
            self.update()
            if not strokes:
                self.emptied.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Resize, QEvent.Type.Move):
            self.setGeometry(self.surface.rect())
            self.update()
        elif kind == QEvent.Type.Hide and not event.spontaneous():  # minimising is spontaneous
            self._keep([each for each in self.strokes if each.anchor.widget is not watched])
        return False

    def paintEvent(self, _event: QPaintEvent) -> None:
        anchors = {each.anchor for each in self.strokes}  # the strokes on a plot share one
        places = {anchor: anchor.to_surface() for anchor in anchors if anchor.is_on_show()}
        self._keep([each for each in self.strokes if each.anchor in places])
        finished = [each for each in self.strokes if each is not self._unfinished]
        shown = finished, places, self.size(), self.devicePixelRatioF(), current_theme()
        if shown != self._picture_of:
            self._picture_of = shown
            self._draw_picture([each.path() for each in finished])
        with QPainter(self) as painter:
            painter.drawPixmap(self._picture_box.topLeft(), self._picture)
            if self._unfinished and self._unfinished.points:
                _paint_ink(painter, self._unfinished.path())

    def _draw_picture(self, paths: list[QPainterPath]) -> None:
        box = QRect()
        for path in paths:
            box |= _with_margin(path.controlPointRect())
        self._picture_box = box = box & self.rect()
        self._picture = QPixmap(box.size() * self.devicePixelRatioF())
        if box.isEmpty():
            return
        self._picture.setDevicePixelRatio(self.devicePixelRatioF())
        self._picture.fill(Qt.GlobalColor.transparent)
        with QPainter(self._picture) as painter:
            painter.translate(-box.topLeft())
            for path in paths:
                _paint_ink(painter, path)


def _with_margin(box: QRectF) -> QRect:
    margin = current_theme().px(_OUTLINE_WIDTH)
    return box.adjusted(-margin, -margin, margin, margin).toAlignedRect()


def _paint_ink(painter: QPainter, path: QPainterPath) -> None:
    """An outline in the paper's colour sets the ink off from whatever is under it."""
    theme = current_theme()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for colour, width in ((theme.paper, _OUTLINE_WIDTH), (theme.pen, _WIDTH)):
        pen = QPen(QColor(colour), width * theme.zoom)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(path, pen)


class Spot(QWidget):
    """This is the pointer: a ring that the back row can see, with a tint that hides nothing."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_at(self, point: QPointF) -> None:
        radius = current_theme().px(_SPOT_RADIUS)
        centre = point.toPoint()
        self.setGeometry(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        if self.isHidden():
            self.show()
            self.raise_()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, ring = current_theme(), QPainterPath()
        centre, radius = QRectF(self.rect()).center(), self.width() / 2 - theme.px(_WIDTH)
        ring.addEllipse(centre, radius, radius)
        tint = QColor(theme.pen)
        tint.setAlphaF(0.25)
        with QPainter(self) as painter:
            painter.fillPath(ring, tint)
            _paint_ink(painter, ring)
