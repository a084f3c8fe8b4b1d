"""This module draws the small picture of a generator."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap

from slt_core.generators import Generator
from slt_gui.style.theme import Theme

_CELLS, _POINTS = 28, 8000
_SOLID_FROM = 0.45
"""The share of the usual number of points from which a cell gets its full colour."""


def thumbnail(generator: Generator, side: int, theme: Theme) -> QPixmap:
    """Returns a picture of a sample that is dense enough to show the distribution's shape.

    Each cell has the class of one of its points, and is paler where points are rarer. So sure
    labels are solid, and noisy ones are grainy. The exact density is not used, because for some
    generators it needs compiled code, for which the window would have to wait.
    """
    points, box = generator.sample(_POINTS, seed=1), generator.box
    places = (points.xy - box.low) * (_CELLS / (2 * box.half))
    columns, rows = places.astype(int).clip(0, _CELLS - 1).T
    cells = (_CELLS - 1 - rows) * _CELLS + columns
    counts = np.bincount(cells, minlength=_CELLS**2)
    labels = np.zeros_like(counts)
    labels[cells] = points.labels
    colours = [theme.colour(label).getRgb() for label in range(generator.n_classes)]
    pixels = np.array(colours, np.uint8)[labels]
    pixels[:, 3] = 255 * np.minimum(counts / (_SOLID_FROM * np.median(counts[cells])), 1)
    image = QImage(pixels.data, _CELLS, _CELLS, QImage.Format.Format_RGBA8888)
    return QPixmap.fromImage(image).scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)
