"""This module bounds the region in which one point can affect the vote of k-NN."""

import math

import numpy as np

from slt_core._jit.cache import compiled
from slt_core._jit.selection import bracket
from slt_core.common.arrays import Floats

_SECTORS = 24


@compiled
def reach(xs: Floats, ys: Floats, x: float, y: float, k: int) -> tuple[float, float, float, float]:
    """Returns the left, right, bottom and top of the region in which (x, y) can be a neighbour.

    Beyond that rectangle, k of the points are strictly nearer than (x, y).

    At distance t from it along u, the point at offset d is nearer once 1/t < 2⟨d,u⟩/‖d‖².
    """
    across, up, keys = np.empty(len(xs)), np.empty(len(xs)), np.empty(len(xs))
    for i in range(len(xs)):
        dx, dy = xs[i] - x, ys[i] - y
        square = dx * dx + dy * dy + 1e-290
        across[i], up[i] = 2 * dx / square, 2 * dy / square
    left = right = bottom = top = 0.0
    for sector in range(_SECTORS):
        first, last = 2 * math.pi * sector / _SECTORS, 2 * math.pi * (sector + 1) / _SECTORS
        ax, ay, bx, by = math.cos(first), math.sin(first), math.cos(last), math.sin(last)
        for i in range(len(xs)):
            keys[i] = -max(min(across[i] * ax + up[i] * ay, across[i] * bx + up[i] * by), 0.0)
        inverse = -bracket(keys, k, k // 4)[1] if len(xs) >= k else 0.0
        distance = 1.001 / max(inverse, 1e-200)
        left, right = min(left, distance * min(ax, bx)), max(right, distance * max(ax, bx))
        bottom, top = min(bottom, distance * min(ay, by)), max(top, distance * max(ay, by))
    return x + left, x + right, y + bottom, y + top
