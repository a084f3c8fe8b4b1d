"""Linear systems in a Gram matrix G plus a ridge, without ever factoring G itself.

A smooth kernel's G has a low numerical rank, so G = LᵀL for a thin L, and Woodbury's identity
solves the system. Otherwise that solution preconditions conjugate gradients on the true G.
"""

import functools
from collections.abc import Callable

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats, floats
from slt_core.kernels import Kernel
from slt_core.learners.base import Checkpoint

Solver = Callable[[Floats, float], Floats]

_WEAKEST_RIDGE = 1e-10  # relative to the trace; below it rounding error swamps the solution
_MOST_STORED = 3000  # points whose Gram matrix is worth keeping
_VALUES_PER_CHUNK = 20_000_000


class Gram:
    """`rough` gives about three digits, for a drag. `allowance` is in kernel values."""

    def __init__(
        self,
        kernel: Kernel,
        xy: Floats,
        ridge: float,
        *,
        rough: bool,
        allowance: float,
        checkpoint: Checkpoint,
    ) -> None:
        self._formula, self._checkpoint, self.rough = kernel.formula(), checkpoint, rough
        self._xs, self._ys = floats(xy.T)
        n, self._rest = len(xy), floats(kernel.diagonal(self._xs**2 + self._ys**2))
        self.trace = float(self._rest.sum())
        self.ridge = max(ridge, _WEAKEST_RIDGE * self.trace)
        largest = float(self._rest.max())
        tolerance = max((1e-3 if rough else 1e-8) * min(self.ridge, largest), 1e-14 * largest)
        smooth = kernel.nodes_needed(1.0) is not None
        factor = np.empty((min(n, (200 if rough else 400) if smooth else 64 + n // 50), n))
        checkpoint()
        rank = _jit.gram.pivoted_cholesky(
            self._formula, self._xs, self._ys, self._rest, tolerance, factor
        )
        self._factor, self._complete = factor[:rank], self._rest.max() <= tolerance
        self.products_left = max(int(allowance / n**2), 3)

    @functools.cached_property
    def _stored(self) -> Floats:
        return _jit.kernels.matrix(self._formula, self._xs, self._ys, self._xs, self._ys)

    def times(self, vector: Floats) -> Floats:
        self._checkpoint()
        if self._complete:
            return (self._factor @ vector) @ self._factor
        self.products_left -= 1
        xs, ys, n = self._xs, self._ys, len(vector)
        if n <= _MOST_STORED and 4 * np.count_nonzero(vector) > n:
            return self._stored @ vector
        product, chunk = np.zeros(n), _VALUES_PER_CHUNK // n
        for start in range(0, n, chunk):
            self._checkpoint()
            part = slice(start, start + chunk)
            _jit.kernels.accumulate(
                self._formula, xs[part], ys[part], vector[part], xs, ys, product
            )
        return product

    def solver(self, scales: Floats) -> Solver:
        """Solves (SGS + ridge·I) u = target to a relative tolerance, for S = diag(scales)."""
        from scipy.linalg import cho_factor, cho_solve

        diagonal = self.ridge + (0 if self._complete else scales**2 * self._rest)
        weights, factor = scales / np.sqrt(diagonal), self._factor
        scaled = factor * weights if scales.all() else factor[:, scales > 0] * weights[scales > 0]
        core = cho_factor(scaled @ scaled.T + np.eye(len(factor)), check_finite=False)

        def woodbury(target: Floats) -> Floats:
            inner = cho_solve(core, factor @ (scales * target / diagonal), check_finite=False)
            solved: Floats = (target - scales * (inner @ factor)) / diagonal
            return solved

        def solve(target: Floats, tolerance: float) -> Floats:
            if self._complete:
                return woodbury(target)
            from scipy.sparse.linalg import LinearOperator, cg

            system, guess = (
                LinearOperator((len(target),) * 2, product, dtype=float)
                for product in (
                    lambda u: scales * self.times(scales * u) + self.ridge * u,
                    woodbury,
                )
            )
            most = max(min(self.products_left, 1000), 1)
            return floats(cg(system, target, rtol=tolerance, maxiter=most, M=guess)[0])

        return solve
