"""This module measures the regret, or excess risk, of the sign of a smooth function.

It needs the function's values only on a grid of half the resolution.
"""

from slt_core._jit.cache import compiled, compiled_fast
from slt_core.common.arrays import Floats, Singles


@compiled
def sign_regrets(
    values: Floats, wholes: Floats, gains: Singles, shifts: Floats, regrets: Floats
) -> None:
    """Subtract from regrets[g] the gains of grid g's nodes at which the function is positive.

    A patch lies between four `values` and holds 2 × 2 nodes of each grid, the first being node
    (2r, 2c) of `gains[g]`. `wholes[r, c, g]` sums a row's patches before c. Only a patch whose
    corners differ in sign is looked into, by bilinear interpolation.
    """
    patches = len(values) - 1
    for r in range(patches):
        below, above, start = values[r], values[r + 1], 0
        before = (below[0] > 0) + (above[0] > 0)
        for c in range(patches + 1):
            after = (below[c + 1] > 0) + (above[c + 1] > 0) if c < patches else -1
            if after == before and after != 1:
                continue
            for g in range(len(regrets)):
                if before == 2:
                    regrets[g] -= wholes[r, c, g] - wholes[r, start, g]
                for i in range(2 if c < patches else 0):
                    up = (i + shifts[g, 1]) / 2
                    left = below[c] + up * (above[c] - below[c])
                    right = below[c + 1] + up * (above[c + 1] - below[c + 1])
                    for j in range(2):
                        if left + (j + shifts[g, 0]) / 2 * (right - left) > 0:
                            regrets[g] -= gains[g, 2 * r + i, 2 * c + j]
            before, start = after, c + 1


@compiled_fast
def steepest_step(values: Floats) -> float:
    """The largest difference between neighbours on a grid."""
    step = 0.0
    for r in range(len(values) - 1):
        row, above = values[r], values[r + 1]
        for c in range(len(row) - 1):
            change = max(abs(row[c + 1] - row[c]), abs(above[c] - row[c]))
            step = change if change > step else step
    return step
