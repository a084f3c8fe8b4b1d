"""One two-class SVM: minimise ½‖w‖² + C Σ(1 − y_i f(x_i))₊ through its dual, in β = yα."""

from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats, Mask, floats
from slt_core.errors import InputError
from slt_core.geometry import extent
from slt_core.kernels import Kernel, Linear
from slt_core.learners.base import Checkpoint
from slt_core.rules.functions import Affine, Expansion, Function

TOLERANCE = 1e-6
_STIFFEST = 2e8  # C·k(x,x) beyond which rounding error in f exceeds the tolerance
_CHUNK = 2e7  # work between checkpoints, in kernel values: about 15 ms


@dataclass(frozen=True, eq=False)
class Solution:
    xy: Floats
    beta: Floats
    margins: Floats
    """y·f at each point."""
    penalty: float
    """The C that was used."""
    function: Function
    weight_norm: float
    offset: float
    converged: bool

    @property
    def at_bound(self) -> Mask:
        return abs(self.beta) >= self.penalty

    @property
    def free(self) -> Mask:
        return np.asarray((self.beta != 0) & ~self.at_bound)


def solve(
    xy: Floats,
    signs: Floats,
    kernel: Kernel,
    penalty: float,
    *,
    allowance: float,
    checkpoint: Checkpoint,
    start: Solution | None = None,
) -> Solution:
    """Stops unconverged after `allowance` work, which is counted and so the same on every run."""
    origin = np.mean(extent(xy), axis=0) if kernel.shiftable else np.zeros(2)
    xs, ys = xy[:, 0] - origin[0], xy[:, 1] - origin[1]
    with np.errstate(over="ignore"):
        largest = float(kernel.diagonal(floats([(xs * xs + ys * ys).max()]))[0])
    if largest > 1e150:
        raise InputError("the kernel overflows on coordinates this large; rescale them")
    penalty = min(penalty, _STIFFEST / max(largest, 1e-150))
    low, high = np.minimum(signs, 0) * penalty, np.maximum(signs, 0) * penalty
    beta = np.zeros(len(xy)) if start is None else _balanced(_carry(start, xy).clip(low, high))
    residual, formula = signs.copy(), kernel.formula()
    _jit.kernels.accumulate(formula, xs, ys, -beta, xs, ys, residual)
    while True:
        checkpoint()
        work, top, bottom = _jit.svm.improve(
            formula, xs, ys, low, high, beta, residual, TOLERANCE, min(allowance, _CHUNK)
        )
        allowance -= work
        if top - bottom <= TOLERANCE or allowance <= 0:
            break
    # Rounding can leave a variable a hair off its bound, where it would pass for free.
    beta[abs(beta) < 1e-12 * abs(beta).max()] = 0
    beta = np.where(abs(beta) > penalty * (1 - 1e-12), low + high, beta)
    free = (beta != 0) & (abs(beta) < penalty)
    offset = float(residual[free].mean()) if free.any() else (top + bottom) / 2
    function: Function
    if isinstance(kernel, Linear):
        function = Affine(np.array([beta @ xs, beta @ ys]), offset, origin)
        norm, plain_offset = float(np.hypot(*function.w)), function.offset
    else:
        function = Expansion(kernel, xy[beta != 0], beta[beta != 0], offset)
        norm, plain_offset = max(float(beta @ (signs - residual)), 0) ** 0.5, offset
    margins = 1 + signs * (offset - residual)
    converged = top - bottom <= TOLERANCE
    return Solution(xy, beta, margins, penalty, function, norm, plain_offset, converged)


def _carry(start: Solution, xy: Floats) -> Floats:
    """The old β for the new points: by position in the list, or else by place in the plane."""
    if len(start.xy) == len(xy):
        return start.beta
    old, new = (floats(points).view(np.complex128).ravel() for points in (start.xy, xy))
    order = np.argsort(old)
    match = order[old[order].searchsorted(new).clip(max=len(old) - 1)]
    return np.where(old[match] == new, start.beta[match], 0.0)


def _balanced(beta: Floats) -> Floats:
    """Restore Σβ = 0 by emptying the smallest weights on the heavier side."""
    excess = beta.sum()
    heavy = np.flatnonzero(beta * excess > 0)
    if abs(excess) > 1e-12 * abs(beta).max():
        heavy = heavy[np.argsort(abs(beta[heavy]))]
        sizes = abs(beta[heavy])
        beta[heavy] = np.sign(excess) * np.clip(sizes.cumsum() - abs(excess), 0, sizes)
    return beta
