"""These functions convert between numpy arrays and Qt's types without a loop in Python."""

from typing import Any

import numpy as np
from PySide6.QtGui import QImage, QPolygonF
from shiboken6 import Shiboken

from slt_core.common.arrays import Floats, Pixels


def polygon(xs: Floats, ys: Floats) -> QPolygonF:
    made = QPolygonF()
    if count := len(xs):
        made.resize(count)
        memory: Any = Shiboken.VoidPtr(made.data(), 16 * count, True)  # type: ignore[call-arg, arg-type]
        vertices = np.frombuffer(memory, np.float64)
        vertices[0::2], vertices[1::2] = xs, ys
    return made


def as_image(pixels: Pixels, *, opaque: bool = True) -> QImage:
    """Returns a view of the array, which must outlive it."""
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], kind)


def as_pixels(image: QImage) -> Pixels:
    """Returns a copy of an image that has 32 bits to a pixel, with its top row first."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()
