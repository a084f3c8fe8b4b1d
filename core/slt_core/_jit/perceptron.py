"""The perceptron's passes over the points."""

from slt_core._jit.cache import compiled
from slt_core.arrays import Floats, Ints


@compiled
def run_passes(
    xy: Floats, signs: Floats, margin: float, passes: int, weights: Floats, updates: Ints
) -> bool:
    """Continue from `weights` = (w₁, w₂, b), counting each point's updates.

    Returns whether a whole pass made no update.
    """
    wx, wy, offset = weights[0], weights[1], weights[2]
    clean = False
    for _ in range(passes):
        clean = True
        for i in range(len(signs)):
            x, y, sign = xy[i, 0], xy[i, 1], signs[i]
            if sign * (wx * x + wy * y + offset) <= margin:
                wx, wy, offset = wx + sign * x, wy + sign * y, offset + sign
                updates[i] += 1
                clean = False
        if clean:
            break
    weights[0], weights[1], weights[2] = wx, wy, offset
    return clean
