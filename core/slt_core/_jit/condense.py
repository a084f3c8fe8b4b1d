"""This module runs Hart's condensing, which picks a subset of points for the 1-NN rule to use."""

from slt_core._jit.cache import compiled
from slt_core.common.arrays import Floats, Ints, Mask


@compiled
def sweep(
    xs: Floats,
    ys: Floats,
    labels: Ints,
    first: int,
    last: int,
    kept: Mask,
    nearest: Ints,
    squares: Floats,
) -> None:
    """Keep each point from `first` to before `last` that its `nearest` kept point gets wrong.

    `nearest` is negative while there is none, and `squares` are the squared distances to it.
    """
    for i in range(first, last):
        if not kept[i] and (nearest[i] < 0 or labels[nearest[i]] != labels[i]):
            kept[i] = True
            x, y = xs[i], ys[i]
            for j in range(len(xs)):
                dx, dy = xs[j] - x, ys[j] - y
                square = dx * dx + dy * dy
                if square <= squares[j] and (square < squares[j] or i < nearest[j]):
                    nearest[j], squares[j] = i, square
