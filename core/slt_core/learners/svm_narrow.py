"""A head start for the SVM's dual when the kernel is narrow.

Most points are then free support vectors, too many for dense blocks, but each feels only its
neighbours. Coordinate descent finds which are free, and Newton's method on a band finishes.
"""

from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats, Ints, floats, ints
from slt_core.kernels import Kernel
from slt_core.learners.base import Checkpoint

_FEWEST_POINTS = 200
_WIDEST = 0.25  # the kernel's cutoff, as a share of the points' extent
_MOST_CROWDED = 14  # the mean of Σ_j k(x_i, x_j); beyond it few points are free
_PROBES = 24
_MOST_ROUNDS = 60
_MOST_HELD = 200  # variables that may meet their limits between two factorings
_LARGEST_FACTOR = 1.5e7  # entries


@dataclass(frozen=True, eq=False)
class NarrowDual:
    """Every array is sorted by `xs`."""

    formula: tuple[int, float, float]
    cutoff: float
    order: Ints
    xs: Floats
    ys: Floats
    signs: Floats
    limits: Floats

    @classmethod
    def of(
        cls, kernel: Kernel, xs: Floats, ys: Floats, signs: Floats, low: Floats, high: Floats
    ) -> "NarrowDual | None":
        cutoff, formula = kernel.cutoff(), kernel.formula()
        if cutoff is None or len(xs) < _FEWEST_POINTS:
            return None
        xs, ys = sorted((xs, ys), key=lambda axis: -np.ptp(axis))
        if cutoff > _WIDEST * np.ptp(xs):
            return None
        order = np.argsort(xs, kind="stable")
        probes = order[:: len(xs) // _PROBES]
        crowds = _jit.kernels.matrix(formula, xs[probes], ys[probes], xs, ys).sum(axis=1)
        if crowds.mean() > _MOST_CROWDED:
            return None
        limits = floats([low[order], high[order]])
        return cls(formula, cutoff, order, xs[order], ys[order], signs[order], limits)

    def solved(
        self, start: Floats, tolerance: float, allowance: float, checkpoint: Checkpoint
    ) -> tuple[Floats, float]:
        """A better β within the limits, in the points' own order, and the work that it took."""
        xs, n, (low, high) = self.xs, len(self.xs), self.limits
        band = ints([xs.searchsorted(xs - self.cutoff), xs.searchsorted(xs + self.cutoff, "right")])
        gram, entries = (self.formula, xs, self.ys, band), float((band[1] - band[0]).sum())
        beta, residual = start[self.order], self.signs.copy()
        _jit.banded.subtract_rows(*gram, beta, residual)
        visits = np.random.default_rng(0).permutation(n)
        # A sweep takes several points to their limits for the price of one in Newton's method.
        few, many = max(3, n // 1000), max(20, n // 200)
        sweeps, work = few if start.any() else many, 0.0
        for _ in range(_MOST_ROUNDS):
            free = (low < beta) & (beta < high)
            offset = float(residual[free].mean()) if free.any() else 0.0
            for left in range(sweeps, 0, -1):
                checkpoint()
                eagerness = 1.5 if left > 3 else 1.0
                offset = _jit.banded.sweep(
                    *gram, visits, self.limits, beta, residual, offset, eagerness
                )
            change, spent, arrived = self._newton_step(beta, residual - offset)
            _jit.banded.subtract_rows(*gram, change, residual)
            work += sweeps * entries + spent
            top = residual.max(where=beta < high, initial=-np.inf)
            if top - residual.min(where=beta > low, initial=np.inf) < tolerance or work > allowance:
                break
            sweeps = few if arrived else many
        solved = np.empty(n)
        solved[self.order] = beta
        return solved, work

    def _newton_step(self, beta: Floats, slopes: Floats) -> tuple[Floats, float, bool]:
        """Moves the free β. Gives their change, the work, and whether they reached their goal."""
        free = np.flatnonzero((self.limits[0] < beta) & (beta < self.limits[1]))
        xs, moved, change = self.xs[free], beta[free], np.zeros(len(beta))
        firsts = xs.searchsorted(xs - self.cutoff)
        widths = np.arange(len(free)) - firsts
        if len(free) < 2 or widths.sum() > _LARGEST_FACTOR:
            return change, 0.0, False
        arrived = _jit.banded.newton(
            *(self.formula, xs, self.ys[free], firsts, floats(self.limits[:, free])),
            *(moved, slopes[free], float(beta.sum()), _MOST_HELD),
        )
        change[free], beta[free] = moved - beta[free], moved
        return change, float(widths @ widths) / 8 + _MOST_HELD * widths.sum() / 4, arrived
