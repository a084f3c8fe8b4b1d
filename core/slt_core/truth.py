"""True risks, by quadrature against a generator's density.

A rule's risk is the Bayes risk plus its *regret*: at each place, the mass of the best class
less that of the class it names. The nodes are copies of one grid, shifted along a lattice so
that no two share a column or a row; a single grid would misplace a whole vertical boundary by
up to half a cell. The nodes never move, so the same rule always gets the same number.
For a costly rule each grid is thinned to the nodes that matter most.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats, Singles
from slt_core.capacity import Norm
from slt_core.generators import Generator
from slt_core.kernels import Kernel
from slt_core.learners.base import Checkpoint, Fit, never_cancel
from slt_core.patches import Patches
from slt_core.quadrature import thin
from slt_core.rules.combined import SignRule
from slt_core.rules.functions import Affine

_CELLS = 256
_COARSE = [(0.125, 0.375), (0.375, 0.875), (0.625, 0.125), (0.875, 0.625)]
_FINE = [((i + 0.5) / 21, (13 * i % 21 + 0.5) / 21) for i in range(21)]
_LARGEST_SPREAD = 2e-4  # among the coarse grids' answers, before the fine ones are asked
_THINNED, _THINNED_IN_A_HURRY = 8192, 1024  # nodes of each grid
_GENTLE = 0.8  # the most that Φ's argument may change between the corners of a patch


@dataclass(frozen=True, eq=False)
class _Grid:
    xs: Floats
    ys: Floats
    regret: Singles
    """Flat, one row per class and a last one for classes that the generator never gives."""
    bayes_risk: float

    def regret_of(self, label: int) -> Singles:
        row: Singles = self.regret[min(label, len(self.regret) - 1)]
        return row


@dataclass(frozen=True, eq=False)
class _Thinned:
    xy: Floats
    regret: Floats
    """As in the grid, and weighted to stand for the nodes left out."""


@functools.lru_cache(maxsize=2 * len(_COARSE) + len(_FINE))
def _thinned(grid: _Grid, count: int, *, strangers: bool = False) -> _Thinned:
    """With `strangers`, the rule may name a class that the generator never gives."""
    importance = grid.regret[: None if strangers else -1].max(axis=0).astype(float)
    phase = (grid.xs[0] / (grid.xs[1] - grid.xs[0])) % 1
    nodes, weights = thin(importance.reshape(_CELLS, _CELLS), count, phase)
    rows, columns = np.divmod(nodes, _CELLS)
    xy = np.column_stack([grid.xs[columns], grid.ys[rows]])
    return _Thinned(xy, grid.regret[:, nodes] * weights)


class Truth:
    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._grids: dict[tuple[float, float], _Grid] = {}
        self._rounded_risks: dict[object, float] = {}
        self.bayes_risk = float(np.mean([self._grid(shift).bayes_risk for shift in _COARSE]))

    def _grid(self, shift: tuple[float, float]) -> _Grid:
        if shift not in self._grids:
            xs, ys = self._generator.box.grid(_CELLS, shift)
            x, y = xs[None, :], ys[:, None]
            masses = self._generator.masses(x, y)
            masses = masses.reshape(len(masses), -1) / masses.sum()
            best = masses.max(axis=0)
            regret = np.vstack([best - masses, best])
            regret[regret < 1e-30] = 0  # would be subnormal, and slow, in single precision
            self._grids[shift] = _Grid(xs, ys, regret.astype(np.float32), max(1 - best.sum(), 0))
        return self._grids[shift]

    def risk(
        self, fit: Fit, *, hurry: bool = False, checkpoint: Checkpoint = never_cancel
    ) -> float:
        """P(the fit errs), within 0.001. In a `hurry`, a ragged boundary gets no second look."""

        def regret(grid: _Grid) -> float:
            checkpoint()
            if fit.rule.costly:
                last, count = len(grid.regret) - 1, _THINNED_IN_A_HURRY if hurry else _THINNED
                few = _thinned(grid, count, strangers=bool(fit.classes[-1] >= last))
                named = np.minimum(fit.predict(few.xy), last)
                return float(few.regret[named, np.arange(len(named))].sum())
            winners = fit.rule.winners_on(grid.xs, grid.ys).ravel()
            return sum(
                _jit.fields.total_where(winners, winner, grid.regret_of(label))
                for winner, label in enumerate(fit.classes.tolist())
            )

        if self._splits_cells(fit):
            return self.bayes_risk + fmean(regret(self._grid(shift)) for shift in _FINE)
        rule, binary = fit.rule, fit.classes.tolist() == [0, 1]
        if binary and isinstance(rule, SignRule) and self._patches.suit(rule.function):
            estimates = self._patches.sign_regrets(rule.function)
        else:
            estimates = [regret(self._grid(shift)) for shift in _COARSE]
        mean = fmean(estimates)
        if not hurry and fmean((each - mean) ** 2 for each in estimates) > _LARGEST_SPREAD**2:
            mean = fmean(regret(self._grid(shift)) for shift in _FINE)
        return self.bayes_risk + mean

    def rounded_risk(self, fit: Fit) -> float:
        """Of a line on the grid of directions and offsets, to which drags and trials come back."""
        line, half = fit.affine[0], fit.box.half
        # Its steepness is dropped, and the last digits with it, so that equal lines are equal keys.
        *normal, offset = (np.append(line.w, line.value / half) / np.hypot(*line.w)).round(12)
        key = *normal, offset, fit.box, *fit.classes
        if key not in self._rounded_risks:
            plain = SignRule(Affine(np.array(normal), offset * half, line.origin), 1.0)
            self._rounded_risks[key] = self.risk(replace(fit, rule=plain))
        return self._rounded_risks[key]

    def _splits_cells(self, fit: Fit) -> bool:
        """A straight cut through a line of cells can fool all the coarse grids alike."""
        box = self._generator.box
        for cuts, middle in zip(fit.rule.straight_cuts(), (box.x, box.y), strict=True):
            if len(cuts):
                cells = (cuts - middle) * (_CELLS / (2 * box.half))
                if abs(cells - cells.round()).max() > 1e-6:
                    return True
        return False

    def regrets(self) -> list[tuple[Floats, Floats, Floats]]:
        """Grids that add up to the regret: xs, ys, and masses of shape (classes, rows, columns)."""
        return [
            (
                grid.xs,
                grid.ys,
                grid.regret[:-1].reshape(-1, _CELLS, _CELLS) / np.float64(len(_COARSE)),
            )
            for grid in map(self._grid, _COARSE)
        ]

    @functools.cached_property
    def _patches(self) -> Patches:
        regrets = [self._grid(shift).regret for shift in _COARSE]
        return Patches(self._generator.box, regrets, _COARSE, _CELLS)

    def gibbs_risk(self, norm: Norm, mus: Sequence[float]) -> list[float]:
        """For each μ, the risk of saying +1 with probability Φ(μf / (N·√(k(x,x) + 1)))."""
        slopes = [mu and mu / norm.length for mu in mus]
        parts = self._gibbs_nodes(norm, max(slopes, default=0))
        return [
            self.bayes_risk
            + sum(_jit.margins.gibbs_regret(f.ravel(), slope, *regret[:2]) for f, regret in parts)
            / len(parts)
            for slope in slopes
        ]

    def _gibbs_nodes(self, norm: Norm, slope: float) -> list[tuple[Floats, Singles]]:
        """Scores and regrets. Gibbs's probability is mostly smooth, so few nodes are enough."""

        def on_grid(grid: _Grid) -> tuple[Floats, Singles]:
            scores = norm.function.on(grid.xs, grid.ys) * _inverse_lengths(norm.kernel, grid)
            return scores, grid.regret

        def on_few(grid: _Grid) -> tuple[Floats, Singles]:
            few = _thinned(grid, _THINNED_IN_A_HURRY)
            lengths = np.sqrt(norm.kernel.diagonal((few.xy**2).sum(axis=1)) + 1)
            return norm.function.at(few.xy) / lengths, few.regret.astype(np.float32, "C")

        if norm.function.costly:
            return [on_few(self._grid(shift)) for shift in _COARSE]
        patches = self._patches
        scores = patches.values(norm.function) * _inverse_lengths(norm.kernel, patches)
        if slope * _jit.smooth.steepest_step(scores) <= _GENTLE:
            return [(scores, patches.regret)]
        return [on_grid(self._grid(shift)) for shift in _COARSE]


@functools.lru_cache(maxsize=len(_COARSE) + 1)
def _inverse_lengths(kernel: Kernel, grid: _Grid | Patches) -> Floats:
    squares = grid.xs**2 + grid.ys[:, None] ** 2
    return (kernel.diagonal(squares.ravel()).reshape(squares.shape) + 1) ** -0.5


@functools.lru_cache(maxsize=2)
def truth_of(generator: Generator) -> Truth:
    return Truth(generator)


def forget_truths() -> None:
    for cached in (truth_of, _thinned, _inverse_lengths):
        cached.cache_clear()
