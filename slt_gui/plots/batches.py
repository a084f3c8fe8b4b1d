"""Arrays handed to QPainter whole: a Python object for each point would be too slow."""

from typing import Any

import numpy as np
from PySide6.QtGui import QPainterPath, QPolygonF
from shiboken6 import Shiboken

from slt_core.arrays import Floats, floats


class Batch:
    """The rows of a table, seen as a C++ array of a Qt type that consists of doubles."""

    def __init__(self, kind: type, table: Floats) -> None:
        self._kind, self._table = kind, floats(table)

    def __len__(self) -> int:
        return len(self._table)

    def arguments(self) -> tuple[Any, int]:
        """A pointer and a count, valid while this batch lives."""
        return Shiboken.wrapInstance(self._table.ctypes.data, self._kind), len(self)


def polygon(xs: Floats, ys: Floats) -> QPolygonF:
    made = QPolygonF()
    if count := len(xs):
        made.resize(count)
        memory: Any = Shiboken.VoidPtr(made.data(), 16 * count, True)  # type: ignore[call-arg, arg-type]
        vertices = np.frombuffer(memory, np.float64)
        vertices[0::2], vertices[1::2] = xs, ys
    return made


def broken_line(xs: Floats, ys: Floats) -> QPainterPath:
    """It is interrupted at every point that is not finite."""
    path, changes = QPainterPath(), np.diff(np.isfinite(xs + ys), prepend=False, append=False)
    for start, end in np.flatnonzero(changes).reshape(-1, 2):
        path.addPolygon(polygon(xs[start:end], ys[start:end]))
    return path
