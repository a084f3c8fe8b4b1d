"""This module solves one two-class SVM.

It minimises ½‖w‖² + C Σ(1 − y_i f(x_i))₊ through the dual problem, in the variables β = yα.
"""

from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, Mask, floats
from slt_core.common.progress import Checkpoint
from slt_core.data.geometry import extent
from slt_core.kernels import Kernel, Linear
from slt_core.learners.shared.gram import Gram
from slt_core.learners.shared.kernel_learner import carry, kernel_noise
from slt_core.learners.shared.kernel_newton import minimise, squared_hinge
from slt_core.rules.functions import Affine, Expansion
from slt_core.rules.ties import net_terms, noise_of_sum, with_exact_ties

TOLERANCE = 1e-6
_STIFFEST = 2e8  # C·k(x,x) beyond which rounding error in f exceeds the tolerance
_CHUNK = 2e7  # work between checkpoints, in kernel values: about 15 ms


@dataclass(frozen=True, eq=False)
class Solution:
    """A solution holds one two-class SVM's weights β, its score, and how the solver ended."""

    xy: Floats
    beta: Floats
    margins: Floats
    """y·f at each point."""
    at_bound: Mask
    penalty: float
    """The C that was used."""
    held_back: bool
    """It is lower than the one asked for, and that matters."""
    function: Affine | Expansion
    squared_norm: float
    converged: bool

    @property
    def offset(self) -> float:
        return self.function.offset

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
    """Solves the SVM with the hinge loss, for C = `penalty`.

    It stops unconverged after `allowance` work. Work is counted in kernel values and not in time,
    so the result is the same on every run.
    """
    origin = _origin(kernel, xy)
    xs, ys = floats((xy - origin).T)
    largest = float(kernel.diagonal(floats([(xs * xs + ys * ys).max()]))[0])
    asked, penalty = penalty, min(penalty, _STIFFEST / max(largest, 1e-150))
    low, high = np.minimum(signs, 0) * penalty, np.maximum(signs, 0) * penalty
    beta = (
        np.zeros(len(xy))
        if start is None
        else _balanced(carry(start.xy, start.beta, xy).clip(low, high))
    )
    residual = signs.copy()
    top, bottom = _optimise(kernel, (xs, ys, low, high), beta, residual, allowance, checkpoint)
    # Rounding can leave a variable just off its bound, where it would pass for free.
    sizes = abs(beta)
    at_bound, used = sizes > penalty * (1 - 1e-12), sizes > 1e-12 * sizes.max()
    beta = np.where(at_bound, low + high, beta * used)
    free = used & ~at_bound
    offset = float(residual[free].mean()) if free.any() else (top + bottom) / 2
    function = _function(kernel, xy, origin, beta, offset)
    margins, squared_norm = 1 + signs * (offset - residual), float(beta @ (signs - residual))
    if isinstance(function, Affine):
        squared_norm = float(function.w @ function.w)
    lowered = penalty < asked and bool(at_bound.any())
    converged = top - bottom <= TOLERANCE
    return Solution(
        xy, beta, margins, at_bound, penalty, lowered, function, squared_norm, converged
    )


def _optimise(
    kernel: Kernel,
    problem: tuple[Floats, Floats, Floats, Floats],
    beta: Floats,
    residual: Floats,
    allowance: float,
    checkpoint: Checkpoint,
) -> tuple[float, float]:
    """Updates β, and `residual` from y to y − Gβ. Gives the two residuals that make the gap."""
    formula, cutoff, order = kernel.formula(), kernel.cutoff(), np.arange(len(beta))
    if cutoff < 0.4 * np.ptp(problem[0]):  # a point then affects only a run of its neighbours in x
        order = np.argsort(problem[0], kind="stable")
    else:
        cutoff = np.inf
    xs, ys, low, high, moving, left = (each[order] for each in (*problem, beta, residual))
    _jit.svm.add_terms(formula, cutoff, xs, ys, -moving, xs, ys, left)
    while True:
        checkpoint()
        work, top, bottom = _jit.svm.improve(
            formula, cutoff, xs, ys, low, high, moving, left, TOLERANCE, min(allowance, _CHUNK)
        )
        allowance -= work
        if top - bottom <= TOLERANCE or allowance <= 0:
            beta[order], residual[order] = moving, left
            return top, bottom


def solve_squared(
    xy: Floats,
    signs: Floats,
    kernel: Kernel,
    penalty: float,
    *,
    allowance: float,
    checkpoint: Checkpoint,
    start: Solution | None = None,
) -> Solution:
    """Solves the SVM with the squared hinge loss, C Σ(1 − y_i f(x_i))₊².

    That loss is smooth, so Newton's method applies.
    """
    origin, ridge = _origin(kernel, xy), 1 / (2 * penalty)
    gram = Gram(
        kernel, xy - origin, ridge, rough=bool(start), allowance=allowance, checkpoint=checkpoint
    )
    first, offset = None, 0.0
    if start:
        first, f = _balanced(carry(start.xy, start.beta, xy).copy()), start.function
        offset = float(f.at(origin[None])[0]) if isinstance(f, Affine) else f.offset
    found = minimise(gram, squared_hinge, signs, first, offset=offset)
    margins = signs * (found.products + found.offset)
    # Only weights too small to move f may go: short of the minimum, large ones lie here too.
    beta = np.where((margins >= 1) & (abs(found.beta) * gram.trace <= 1e-4), 0.0, found.beta)
    function = _function(kernel, xy, origin, beta, found.offset)
    used = penalty if gram.ridge == ridge else 1 / (2 * gram.ridge)
    at_bound = np.zeros(len(xy), bool)
    return Solution(
        xy,
        beta,
        margins,
        at_bound,
        used,
        used < penalty,
        function,
        found.squared_norm,
        found.converged,
    )


def _origin(kernel: Kernel, xy: Floats) -> Floats:
    low, high = extent(xy)
    return (low + high) / 2 if kernel.shiftable else np.zeros(2)


def _function(
    kernel: Kernel, xy: Floats, origin: Floats, beta: Floats, offset: float
) -> Affine | Expansion:
    centred = xy - origin
    noise = kernel_noise(kernel, centred, beta)
    # The offset is a mean of labels ±1 less scores, and so has the rounding error of both.
    offset = offset if abs(offset) > noise + noise_of_sum(1.0) else 0.0
    function: Affine | Expansion
    if isinstance(kernel, Linear):
        function = Affine(beta @ centred, offset, origin)
    else:
        function = Expansion(kernel, *net_terms(xy, beta), offset)
    return with_exact_ties([function], xy, noise)[0]


def _balanced(beta: Floats) -> Floats:
    """Restore Σβ = 0 by emptying the smallest weights on the heavier side."""
    excess = beta.sum()
    heavy = np.flatnonzero(beta * excess > 0)
    if abs(excess) > 1e-12 * abs(beta).max():
        heavy = heavy[np.argsort(abs(beta[heavy]))]
        sizes = abs(beta[heavy])
        beta[heavy] = np.sign(excess) * np.clip(sizes.cumsum() - abs(excess), 0, sizes)
    return beta
