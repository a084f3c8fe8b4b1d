"""These functions draw plots off screen: as figures for files, and as thumbnails."""

from __future__ import annotations

import contextlib
import functools
import gc
import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, QRectF, QSize, Qt, QThread, Signal
from PySide6.QtGui import QImage, QPainter, QPicture, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem
from shiboken6 import Shiboken

from slt_gui.plots.export import PAGE_HINTS, Figure

if TYPE_CHECKING:
    from slt_gui.plots.view import PlotView

Draw = Callable[["PlotView"], object]
Paint = Callable[[QPainter], None]


def record(size: QSize, draw: Draw) -> Figure:
    """Returns what `draw` puts on a view of that size, as vectors that any thread may paint.

    A worker may call this. It then waits while the GUI thread, which alone may use widgets, draws.
    """
    if QThread.isMainThread():
        return _record(size, draw)
    future: Future[Figure] = Future()
    _gui_thread().asked.emit(lambda: _record(size, draw), future)
    return future.result()


def thumbnails(size: QSize, ratio: float, drawings: Iterable[Draw]) -> list[QPixmap]:
    """Returns each drawing on a transparent ground, with `ratio` device pixels to a pixel."""
    pixmaps = []
    with _private_view(size, exporting=False) as view:
        view.pixel_ratio = ratio
        for draw in drawings:
            draw(view)
            pixmaps.append(pixmap := QPixmap(size * ratio))
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                _paint_items(_drawn_items(view), painter)
    return pixmaps


@contextlib.contextmanager
def _private_view(size: QSize, *, exporting: bool) -> Iterator[PlotView]:
    from slt_gui.plots.view import PlotView

    with _no_automatic_collection():
        view = PlotView(exporting=exporting)
        view.resize(size)
        try:
            yield view
        finally:
            Shiboken.delete(view)  # here and now, rather than by the collector on another thread


@contextlib.contextmanager
def _no_automatic_collection() -> Iterator[None]:
    """Without a window the collector runs by itself, even while Qt disconnects a signal.

    Qt then holds a lock that deleting another of its objects may need, and would wait for ever.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _record(size: QSize, draw: Draw) -> Figure:
    from slt_gui.plots.items import PixelsItem

    parts: list[Paint] = []
    with _private_view(size, exporting=True) as view:
        draw(view)
        runs = itertools.groupby(_drawn_items(view), lambda item: isinstance(item, PixelsItem))
        for are_images, items in runs:
            parts += _record_images(items) if are_images else [_record_vectors(items)]

    def play(painter: QPainter) -> None:
        for part in parts:
            painter.save()
            part(painter)
            painter.restore()

    return Figure(size, play)


def _record_vectors(items: Iterable[QGraphicsItem]) -> Paint:
    picture = QPicture()
    with QPainter(picture) as recorder:
        _paint_items(items, recorder)

    def play(painter: QPainter) -> None:
        device = painter.device()
        # Playing scales by the ratio of the two resolutions, which is not wanted.
        painter.scale(
            picture.logicalDpiX() / device.logicalDpiX(),
            picture.logicalDpiY() / device.logicalDpiY(),
        )
        picture.play(painter)

    return play


def _record_images(items: Iterable[QGraphicsItem]) -> list[Paint]:
    unused = QPicture()
    recorder = _ImageRecorder(unused)
    with recorder:
        _paint_items(items, recorder)
    return recorder.parts


class _ImageRecorder(QPainter):
    """This painter keeps images as they are. A `QPicture` would slowly pack each as a PNG."""

    def __init__(self, device: QPicture) -> None:
        super().__init__(device)
        self.parts: list[Paint] = []

    def drawImage(self, target: QRectF, image: QImage) -> None:  # type: ignore[override]
        placed, hints, opacity = self.transform(), self.renderHints(), self.opacity()
        clip = placed.mapRect(self.clipBoundingRect())
        kept = image.copy()  # since the item's image only borrows its pixels

        def play(painter: QPainter) -> None:
            painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
            painter.setTransform(placed, combine=True)
            painter.setRenderHints(painter.renderHints(), False)
            painter.setRenderHints(hints)
            painter.setOpacity(opacity)
            painter.drawImage(target, kept)

        self.parts.append(play)


def _drawn_items(view: PlotView) -> list[QGraphicsItem]:
    """Returns the items that show something, from the lowest to the highest."""
    empty = QGraphicsItem.GraphicsItemFlag.ItemHasNoContents
    items = view.scene().items(Qt.SortOrder.AscendingOrder)
    return [item for item in items if item.isVisible() and not item.flags() & empty]


def _paint_items(items: Iterable[QGraphicsItem], painter: QPainter) -> None:
    """Paints item by item, since `QGraphicsScene.render` lets clips leak in an SVG."""
    painter.setRenderHints(PAGE_HINTS)
    option = QStyleOptionGraphicsItem()
    for item in items:
        painter.save()
        painter.setTransform(item.sceneTransform())
        painter.setOpacity(item.effectiveOpacity())
        item.paint(painter, option, None)
        painter.restore()


class _GuiThread(QObject):
    """This object runs on the GUI thread whatever a worker asks of it."""

    asked = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        application = QCoreApplication.instance()
        assert application
        self.moveToThread(application.thread())
        self.asked.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, task: Callable[[], object], future: Future[object]) -> None:
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)


_gui_thread = functools.cache(_GuiThread)
