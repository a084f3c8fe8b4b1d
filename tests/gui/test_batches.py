import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from slt_gui.plots.batches import Batch, broken_line, polygon


def test_a_polygon_has_the_points_given():
    points = np.array([[1.5, 2], [3, -4]])
    assert [p.toTuple() for p in polygon(*points.T)] == [(1.5, 2), (3, -4)]
    assert polygon(np.empty(0), np.empty(0)).isEmpty()


def test_a_line_breaks_at_what_is_not_finite():
    xs, ys = np.array([np.nan, 0, 1, 2, 3, 4]), np.array([0, 0, 1, np.inf, 3, 4])
    parts = broken_line(xs, ys).toSubpathPolygons()
    assert [[p.x() for p in part] for part in parts] == [[0, 1], [3, 4]]


def test_a_batch_paints_what_separate_objects_would(qapp):
    table = np.array([[1.0, 1, 5, 3], [8, 2, 4, 9]])
    batch, images = Batch(QRectF, np.asfortranarray(table)), []
    for arguments in (batch.arguments(), ([QRectF(*row) for row in table],)):
        images.append(QImage(16, 16, QImage.Format.Format_RGB32))
        images[-1].fill(Qt.GlobalColor.white)
        with QPainter(images[-1]) as painter:
            painter.drawRects(*arguments)
    assert images[0] == images[1]
    assert images[0].pixelColor(8, 2) == Qt.GlobalColor.black
