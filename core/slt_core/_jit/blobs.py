"""This module evaluates the density of a Gaussian of any shape."""

from slt_core._jit.cache import compiled_fused
from slt_core._jit.elementary import exp
from slt_core.common.arrays import Floats


@compiled_fused
def add_density(
    xs: Floats, ys: Floats, centre: Floats, whitening: Floats, height: float, out: Floats
) -> None:
    """Adds height·exp(−½‖W(x − centre)‖²) to `out`, for W = `whitening`. The arrays are flat."""
    x, y = centre[0], centre[1]
    a, b, c, d = whitening[0, 0], whitening[0, 1], whitening[1, 0], whitening[1, 1]
    for i in range(len(out)):
        dx, dy = xs[i] - x, ys[i] - y
        along, across = a * dx + b * dy, c * dx + d * dy
        out[i] += height * exp(-0.5 * (along * along + across * across))
