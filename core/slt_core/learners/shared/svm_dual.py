"""This module solves a two-class SVM for each pair of classes.

It minimises ½‖w‖² + C Σ(1 − y_i f(x_i))₊ through the dual problem, in the variables β = yα.
"""

import functools
from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, Ints, Mask, place_keys
from slt_core.common.progress import Checkpoint
from slt_core.kernels import Kernel, Linear
from slt_core.learners.shared.gram import Gram
from slt_core.learners.shared.kernel_learner import carried, matches, squared_norm_of
from slt_core.learners.shared.kernel_newton import WORK_IN_A_DRAG, minimise, squared_hinge
from slt_core.learners.shared.paired_points import PairedPoints, slices
from slt_core.rules.base import grid_points
from slt_core.rules.functions import Affine, Expansion
from slt_core.rules.ties import may_share_places, net_terms, noise_of_sum, with_exact_ties

_Entries = tuple[Floats, Floats, Ints]
"""Their xs and ys, and where each pair's start."""

TOLERANCE = 1e-6
ROUGH_TOLERANCE = 0.1
_STIFFEST = 2e8  # C·k(x,x) beyond which rounding error in f exceeds the tolerance
_CHUNK = 2e7  # work between checkpoints, in kernel values: about 15 ms
_POLISH = 1.8e6  # work that a fit in a drag may spend on converging, once it is roughly right
_MANY_POINTS = 12
_FINER_IF_FLAT, _FLAT_SHARE = 30, 0.12
_TERMS_PER_SORT = 200  # summing fewer at every place takes less time than sorting the places
_SURELY_NO_TIE = 0.01  # a score that neither rounding nor a rough solver makes out of 0


@dataclass(frozen=True, eq=False)
class _Places:
    """This holds the place of each entry, measured from an origin of its pair."""

    xs: Floats
    ys: Floats
    origins: Floats
    largest: Floats
    """For each pair, the largest k(x, x) at these places."""

    @classmethod
    def of(cls, points: PairedPoints, kernel: Kernel, origins: Floats | None = None) -> "_Places":
        xs, ys = (column.take(points.rows) for column in points.xy.T)
        if origins is None:
            origins = np.zeros((len(points.pairs), 2))
            for axis, values in enumerate((xs, ys) if kernel.shiftable else ()):
                low, high = points.reduce(np.minimum, values), points.reduce(np.maximum, values)
                origins[:, axis] = (low + high) / 2
        xs -= points.spread(origins[:, 0])
        ys -= points.spread(origins[:, 1])
        return cls(xs, ys, origins, kernel.diagonal(points.reduce(np.maximum, xs * xs + ys * ys)))


@dataclass(frozen=True, eq=False)
class _State:
    """This is where the solver stopped, from which the next fit of a drag carries on."""

    kernel: Kernel
    places: _Places
    beta: Floats
    products: Floats
    """Gβ."""


@dataclass(frozen=True, eq=False)
class Solution:
    """A solution holds the weights β and the score of each pair, and how the solver ended."""

    points: PairedPoints
    beta: Floats
    """This, like the next two, has a value for each entry."""
    margins: Floats
    """y·f."""
    at_bound: Mask
    penalties: Floats
    """The C that each pair used."""
    held_back: Mask
    """For each pair, whether that is lower than the one asked for, and it matters."""
    functions: list[Affine | Expansion]
    squared_norm: float
    """This is the first pair's."""
    converged: bool
    rough: bool = False
    """It may have converged to three digits only."""
    state: _State | None = None

    @property
    def free(self) -> Mask:
        return np.asarray((self.beta != 0) & ~self.at_bound)


def solve(
    points: PairedPoints,
    kernel: Kernel,
    penalty: float,
    *,
    allowance: float,
    checkpoint: Checkpoint,
    start: Solution | None = None,
) -> Solution:
    """Solves the SVMs with the hinge loss, for C = `penalty`.

    A pair stops unconverged after `allowance` work. Work is counted in kernel values and not in
    time, so the result is the same on every run. From a `start`, as in a drag, the allowance is for
    reaching `ROUGH_TOLERANCE`, and only a few milliseconds' more work goes into converging.
    """
    signs, sources = points.signs, _sources(points, start)
    unmoved = _unmoved(points, kernel, start, sources)
    last = start.state if start and 2 * np.count_nonzero(unmoved) > len(signs) else None
    places = _Places.of(points, kernel, last.places.origins if last else None)
    penalties = np.minimum(penalty, _STIFFEST / np.maximum(places.largest, 1e-150))
    limits = points.spread(penalties)
    low, high = np.minimum(signs * limits, 0), np.maximum(signs * limits, 0)
    beta, residual = np.zeros(len(signs)), signs.copy()
    if start:
        # A point that was at the old C most likely belongs at the new one.
        old = np.where(start.at_bound, np.copysign(np.inf, start.beta), start.beta)
        beta = _balanced(points, carried(old, sources).clip(low, high))
        everything = (places.xs, places.ys, points.starts)
        if last:
            residual -= _updated(kernel, everything, beta, start, np.where(unmoved, sources, -1))
        else:
            residual -= _products(kernel, everything, beta, everything)
    goals = [(TOLERANCE, allowance)]
    if start:
        goals = _goals_in_a_drag(points, start, allowance)
    problem = places.xs, places.ys, low, high
    top, bottom = _optimise(kernel, points, problem, beta, residual, goals, checkpoint)
    state = _State(kernel, places, beta, signs - residual)
    # Rounding can leave a variable just off its bound, where it would pass for free.
    sizes = abs(beta)
    at_bound = sizes > limits * (1 - 1e-12)
    used = sizes > points.spread(1e-12 * points.reduce(np.maximum, sizes))
    beta, free = np.where(at_bound, low + high, beta * used), (used & ~at_bound).astype(float)
    counts, totals = points.reduce(np.add, free), points.reduce(np.add, free * residual)
    offsets = np.where(counts > 0, totals / np.maximum(counts, 1), (top + bottom) / 2)
    margins = 1 + signs * (points.spread(offsets) - residual)
    functions = _functions(kernel, points, places, beta, offsets, margins)
    f, first = functions[0], points.parts[0]
    return Solution(
        points,
        beta,
        margins,
        at_bound,
        penalties,
        (penalties < penalty) & points.reduce(np.logical_or, at_bound),
        functions,
        float(f.w @ f.w if isinstance(f, Affine) else beta[first] @ state.products[first]),
        bool((top - bottom).max() <= TOLERANCE),
        state=state,
    )


def _goals_in_a_drag(
    points: PairedPoints, start: Solution, allowance: float
) -> list[tuple[float, float]]:
    """Gives a tolerance that must be met and one to polish towards, each with its allowance."""
    rough = ROUGH_TOLERANCE
    polish = _POLISH / len(points.pairs) ** 0.5
    if len(points.pairs) == 1:
        if _is_flat_near_zero(start.functions[0], points.xy):
            rough /= _FINER_IF_FLAT
        if abs(len(points.xy) - len(start.points.xy)) >= _MANY_POINTS:
            polish /= 4  # while points come and go by the dozen, the next fit undoes most of it
    return [(rough, allowance), (TOLERANCE, polish)]


def _is_flat_near_zero(f: Affine | Expansion, xy: Floats) -> bool:
    """Far from the points a narrow kernel leaves only the offset, whose sign needs precision."""
    if not isinstance(f, Expansion) or abs(f.offset) > 2 * ROUGH_TOLERANCE:
        return False
    values = f.at(grid_points(*(np.linspace(axis.min(), axis.max(), 8) for axis in xy.T)))
    return bool(np.mean(abs(values) < 2 * ROUGH_TOLERANCE) > _FLAT_SHARE)


def _sources(points: PairedPoints, start: Solution | None) -> Ints:
    """For each entry, the one that it was in the last fit, or −1."""
    if not start:
        return np.empty(0, np.int64)
    return points.entries_in(start.points, matches(start.points.xy, points.xy))


def _unmoved(points: PairedPoints, kernel: Kernel, start: Solution | None, sources: Ints) -> Mask:
    """Marks the entries whose kernel values are those of the last fit."""
    if not start or not start.state or start.state.kernel.formula() != kernel.formula():
        return np.zeros(len(sources), bool)
    before = place_keys(start.points.xy).take(start.points.rows.take(sources))
    return np.asarray((sources >= 0) & (before == place_keys(points.xy).take(points.rows)))


def _products(kernel: Kernel, centres: _Entries, weights: Floats, places: _Entries) -> Floats:
    """At each of the places, the sum of the terms of its own pair."""
    (xs, ys, starts), sums = places, np.empty(len(places[0]))
    few = np.count_nonzero(weights) < _TERMS_PER_SORT
    cutoff, order = (np.inf, slice(None)) if few else _by_reach(kernel, xs, starts)
    sums[order] = _jit.svm.pair_sums(
        kernel.formula(), cutoff, *centres, weights, xs[order], ys[order], starts
    )
    return sums


def _by_reach(kernel: Kernel, xs: Floats, starts: Ints) -> tuple[float, Ints | slice]:
    """A narrow kernel reaches only a run of neighbours in x. Gives its cutoff and that order."""
    if kernel.cutoff() >= 0.4 * (xs.max() - xs.min()):
        return np.inf, slice(None)
    return kernel.cutoff(), np.lexsort((xs, np.arange(len(starts) - 1).repeat(np.diff(starts))))


def _updated(
    kernel: Kernel, entries: _Entries, beta: Floats, start: Solution, sources: Ints
) -> Floats:
    """Returns Gβ from that of the last fit, at the cost of only the terms that have changed."""
    assert start.state
    last, (xs, ys, starts), new = start.state, entries, np.flatnonzero(sources < 0)
    kept = carried(last.beta, sources)
    gone = last.beta - np.bincount(sources.clip(0), kept, len(last.beta))
    products = last.products.take(sources) + _products(kernel, entries, beta - kept, entries)
    if gone.any():
        before = last.places.xs, last.places.ys, start.points.starts
        products -= _products(kernel, before, gone, entries)
    if len(new):
        newcomers = xs[new], ys[new], new.searchsorted(starts)
        products[new] = _products(kernel, entries, beta, newcomers)
    return products


def _optimise(
    kernel: Kernel,
    points: PairedPoints,
    problem: tuple[Floats, Floats, Floats, Floats],
    beta: Floats,
    residual: Floats,
    goals: list[tuple[float, float]],
    checkpoint: Checkpoint,
) -> Floats:
    """Updates β and `residual` = y − Gβ, for each tolerance and its allowance in turn.

    It gives the two residuals that make each pair's gap.
    """
    count, starts = len(points.pairs), points.starts
    cutoff, order = _by_reach(kernel, problem[0], starts)
    *fixed, moving, left = (each[order] for each in (*problem, beta, residual))
    task, gaps = (kernel.formula(), cutoff, (*fixed, moving, left), starts), np.empty((2, count))
    for tolerance, allowance in goals:
        allowances, done = np.full(count, float(allowance)), 0
        while done < count:
            checkpoint()
            done = _jit.svm.improve(*task, done, tolerance, allowances, _CHUNK, gaps)
    beta[order], residual[order] = moving, left
    return gaps


def solve_squared(
    points: PairedPoints,
    kernel: Kernel,
    penalty: float,
    *,
    allowance: float,
    checkpoint: Checkpoint,
    start: Solution | None = None,
) -> Solution:
    """Solves the SVMs with the squared hinge loss, C Σ(1 − y_i f(x_i))₊².

    That loss is smooth, so Newton's method applies. From a `start` three digits are enough, but if
    those are not reached quickly the pair is solved in full.
    """
    places, ridge, sources = _Places.of(points, kernel), 1 / (2 * penalty), _sources(points, start)
    beta, margins = np.zeros((2, len(points.signs)))
    if start:
        beta = _balanced(points, carried(start.beta, sources))
    minima, penalties = [], np.empty(len(points.pairs))
    for pair, part in enumerate(points.parts):
        xy, signs = np.column_stack([places.xs[part], places.ys[part]]), points.signs[part]
        gram_of = functools.partial(Gram, kernel, xy, ridge, checkpoint=checkpoint)
        found = None
        if start:
            f = start.functions[pair]
            offset = float(f.at(places.origins[[pair]])[0]) if isinstance(f, Affine) else f.offset
            gram = gram_of(rough=True, allowance=WORK_IN_A_DRAG)
            found = minimise(gram, squared_hinge, signs, beta[part], offset=offset)
        if not found or not found.converged:
            gram = gram_of(rough=False, allowance=allowance)
            first, offset = (found.beta, found.offset) if found else (None, 0.0)
            found = minimise(gram, squared_hinge, signs, first, offset=offset)
        margins[part] = signs * (found.products + found.offset)
        # Only weights too small to move f may go: short of the minimum, large ones lie here too.
        idle = (margins[part] >= 1) & (abs(found.beta) * gram.trace <= 1e-4)
        beta[part] = np.where(idle, 0.0, found.beta)
        penalties[pair] = penalty if gram.ridge == ridge else 1 / (2 * gram.ridge)
        minima.append(found)
    offsets = np.array([found.offset for found in minima])
    functions = _functions(kernel, points, places, beta, offsets, margins)
    return Solution(
        points,
        beta,
        margins,
        np.zeros(len(beta), bool),
        penalties,
        penalties < penalty,
        functions,
        squared_norm_of(functions[0]) if start else minima[0].squared_norm,
        all(found.converged for found in minima),
        rough=bool(start),
    )


def _functions(
    kernel: Kernel,
    points: PairedPoints,
    places: _Places,
    beta: Floats,
    offsets: Floats,
    margins: Floats,
) -> list[Affine | Expansion]:
    noises = noise_of_sum(places.largest * points.reduce(np.add, abs(beta)))
    # The offset is a mean of labels ±1 less scores, and so has the rounding error of both.
    values = np.where(abs(offsets) > noises + noise_of_sum(1.0), offsets, 0.0).tolist()
    functions: list[Affine | Expansion]
    if isinstance(kernel, Linear):
        ws = np.column_stack([points.reduce(np.add, beta * at) for at in (places.xs, places.ys)])
        functions = list(map(Affine, ws, values, places.origins))
    else:
        used = np.flatnonzero(beta != 0)
        centres, weights = points.xy.take(points.rows.take(used), axis=0), beta.take(used)
        terms = [
            (centres[part], weights[part]) for part in slices(used.searchsorted(points.starts))
        ]
        if may_share_places(points.xy):
            terms = [net_terms(*each) for each in terms]
        functions = [Expansion(kernel, *each, b) for each, b in zip(terms, values, strict=True)]
    for pair in np.flatnonzero(points.reduce(np.maximum, abs(margins)) < _SURELY_NO_TIE):
        xy = points.xy[points.members[pair]]
        (functions[pair],) = with_exact_ties([functions[pair]], xy, noises[pair])
    return functions


def _balanced(points: PairedPoints, beta: Floats) -> Floats:
    """Restores Σβ = 0 in each pair, by emptying the smallest weights on its heavier side."""
    excesses = points.reduce(np.add, beta)
    for pair in np.flatnonzero(abs(excesses) > 1e-12 * points.reduce(np.maximum, abs(beta))):
        own, excess = beta[points.parts[pair]], excesses[pair]
        heavy = np.flatnonzero(own * excess > 0)
        heavy = heavy[np.argsort(abs(own[heavy]))]
        sizes = abs(own[heavy])
        own[heavy] = np.sign(excess) * np.clip(sizes.cumsum() - abs(excess), 0, sizes)
    return beta
