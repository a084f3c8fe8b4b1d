"""This module defines the rule in which each pair of classes has a score, and the pairs vote."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Bytes, Floats, Ints, floats, ints
from slt_core.common.memo import Memo
from slt_core.data.geometry import Box
from slt_core.rules.base import Field, Rule, grid_points
from slt_core.rules.explanation import Explanation
from slt_core.rules.functions import Affine, Expansion
from slt_core.rules.interpolation import can_interpolate, chebyshev, rounded_span

_CHUNK = 16_384
_FEWEST_BANDS = 40
_MOST_UNSURE = 0.02  # the share of a grid's nodes that are worth deciding one by one


def class_pairs(n_classes: int) -> list[tuple[int, int]]:
    return list(itertools.combinations(range(n_classes), 2))


class _Lines:
    """This evaluates several affine functions."""

    def __init__(self, functions: Sequence[Affine]) -> None:
        self._functions = functions

    def at(self, xy: Floats) -> Floats:
        return np.array([f.at(xy) for f in self._functions])

    def nodes_needed(self, axis: Floats) -> int | None:
        return 2

    def tables(self, xs: Floats, ys: Floats) -> tuple[Floats, float]:
        """Returns the values on a grid of nodes, and the most by which interpolating them errs."""
        tables = self.at(grid_points(xs, ys)).reshape(-1, len(ys), len(xs))
        return tables, 1e-13 * (abs(tables).max() + max(abs(f.value) for f in self._functions))


class _Sums:
    """This evaluates several expansions in one kernel, with one call for all of them."""

    def __init__(self, functions: Sequence[Expansion]) -> None:
        self._kernel, self._offsets = functions[0].kernel, floats([f.offset for f in functions])
        self._all = Expansion(
            self._kernel,
            np.concatenate([f.centres for f in functions]),
            np.concatenate([f.weights for f in functions]),
            abs(self._offsets).max(),
        )
        starts = ints([0, *itertools.accumulate(len(f.weights) for f in functions)])
        self._terms = self._kernel.formula(), *self._all.columns, self._all.weights, starts

    @functools.cached_property
    def _terms_by_centre(self) -> tuple[Floats, Floats, Ints, Floats]:
        """A point is a centre in all the duels of its class, and sorting brings those together."""
        _, xs, ys, weights, starts = self._terms
        order, owners = xs.argsort(), np.arange(len(self._offsets)).repeat(np.diff(starts))
        return xs[order], ys[order], ints(owners[order]), weights[order]

    def at(self, xy: Floats) -> Floats:
        terms, places = self._terms_by_centre, self._all.places(xy)
        sums = _jit.kernels.sums(self._kernel.formula(), *terms, len(self._offsets), *places)
        return sums + self._offsets[:, None]

    def nodes_needed(self, axis: Floats) -> int | None:
        return self._kernel.nodes_needed((axis[-1] - axis[0]) / 2)

    def tables(self, xs: Floats, ys: Floats) -> tuple[Floats, float]:
        if self._kernel.separable:
            tables = _jit.tables.of_separable_sums(*self._terms, _padded(xs), ys)
            tables += self._offsets[:, None, None]
        else:
            tables = self.at(grid_points(xs, ys)).reshape(-1, len(ys), len(xs))
        return tables, self._all.doubt(xs, ys)


def _padded(values: Floats) -> Floats:
    """Repeats the last column until the rows are a multiple of the compiled code's width."""
    count = values.shape[-1]
    return values.take(np.arange(count + -count % _jit.lanes.LANES), axis=-1, mode="clip")


def _with_round_ends(axis: Floats) -> Floats:
    """Adds a round number at each end, so that grids over nearly one square share their nodes."""
    low, high = rounded_span(axis, bits=6)
    return floats(np.concatenate([[low], axis, [high]]))


@functools.lru_cache(maxsize=16)
def _axis(packed_axis: bytes, count: int) -> tuple[Floats, Floats, Floats, Floats]:
    """Nodes and their spread over the axis, then even lines as close and the spread over those.

    The axis has been given round ends, which the first spread leaves out.
    """
    axis = np.frombuffer(packed_axis)
    lines = np.linspace(axis[0], axis[-1], max(count, _FEWEST_BANDS) + 1)
    nodes, spread = chebyshev(axis, count)
    return nodes, spread[1:-1], lines, chebyshev(lines, count)[1]


class DuelRule(Rule):
    """This rule holds a *duel* between each pair of classes, and picks the class that wins most.

    There is one function for each of the `class_pairs`, and it is positive for the higher class.
    They are all affine, or all expansions in one kernel.

    The winner scores half its closest duel (0 if it lost one) and every other class minus half
    its duel with the winner. Where one class wins all its duels, the lead is the closest of them.
    """

    def __init__(
        self, functions: Sequence[Affine | Expansion], n_classes: int, full_lead: float
    ) -> None:
        self.n_classes, self.full_lead = n_classes, full_lead
        self.duels = dict(zip(class_pairs(n_classes), functions, strict=True))
        self._tables = Memo[tuple[Floats, Floats, float]]()

    @functools.cached_property
    def _pairs(self) -> Ints:
        return ints(list(self.duels))

    @functools.cached_property
    def _sums(self) -> list[Expansion]:
        return [f for f in self.duels.values() if isinstance(f, Expansion)]

    @functools.cached_property
    def _together(self) -> _Lines | _Sums:
        lines = [f for f in self.duels.values() if isinstance(f, Affine)]
        return _Lines(lines) if lines else _Sums(self._sums)

    @functools.cached_property
    def costly(self) -> bool:  # type: ignore[override]
        return any(f.costly for f in self._sums)

    def scores(self, xy: Floats) -> Floats:
        starts = range(0, max(len(xy), 1), _CHUNK)
        return np.vstack([self._scores(xy[start : start + _CHUNK]) for start in starts])

    def _scores(self, xy: Floats) -> Floats:
        values, (lower, upper) = self._together.at(xy), self._pairs.T
        duels = np.full((self.n_classes, self.n_classes, len(xy)), np.inf)
        duels[upper, lower], duels[lower, upper] = values, -values
        won = np.zeros(duels.shape, np.uint8)
        won[upper, lower], won[lower, upper] = values > 0, values <= 0
        winners, points = won.sum(axis=1, dtype=np.uint8).argmax(axis=0), np.arange(len(xy))
        against = duels[winners, :, points]
        scores: Floats = -abs(against) / 2
        scores[points, winners] = np.maximum(against.min(axis=1) / 2, np.finfo(float).tiny)
        return scores

    def field(self, xs: Floats, ys: Floats) -> Field:
        return self._by_tiles(xs, ys, with_lead=True) or self._duel_by_duel(xs, ys)

    def winners_on(self, xs: Floats, ys: Floats) -> Bytes:
        return (self._by_tiles(xs, ys, with_lead=False) or self._duel_by_duel(xs, ys)).winners

    def _by_tiles(self, xs: Floats, ys: Floats, *, with_lead: bool) -> Field | None:
        """This is the quick way. It gives None unless the duels are smooth and seldom tied."""
        if min(len(xs), len(ys)) < 2:
            return None
        wide_xs, wide_ys = _with_round_ends(xs), _with_round_ends(ys)
        if self._sums and (domain := self._sums[0].kernel.domain):
            wide_xs, wide_ys = map(np.clip, (wide_xs, wide_ys), domain.low, domain.high)
        xs, ys = wide_xs[1:-1], wide_ys[1:-1]
        across, up = map(self._together.nodes_needed, (wide_xs, wide_ys))
        if not (across and up and 2 * across <= len(xs) and 2 * up <= len(ys)):
            return None
        if not (can_interpolate(xs) and can_interpolate(ys)):
            return None
        (x_nodes, to_columns, x_lines, to_x_lines) = _axis(wide_xs.tobytes(), across)
        (y_nodes, to_rows, y_lines, to_y_lines) = _axis(wide_ys.tobytes(), up)

        def tabulated() -> tuple[Floats, Floats, float]:
            tables, doubt = self._together.tables(x_nodes, y_nodes)
            lattices = to_x_lines @ tables[:, :, :across].transpose(0, 2, 1) @ to_y_lines.T
            return tables, floats(lattices), doubt

        key = x_nodes.tobytes(), y_nodes.tobytes()
        tables, lattices, doubt = self._tables.get(key, tabulated)
        field = Field.blank(xs, ys, with_lead=with_lead)
        _jit.duels.vote(
            tables,
            self._pairs,
            floats(_padded(to_columns.T)),
            to_rows,
            lattices,
            ints(x_lines[1:-1].searchsorted(xs)),
            ints(np.append(ys.searchsorted(y_lines[:-1]), len(ys))),
            doubt,
            field.winners,
            field.lead,
        )
        unsure = np.flatnonzero(field.winners == _jit.duels.UNSURE)
        if len(unsure) > _MOST_UNSURE * field.winners.size:
            return None
        if len(unsure):
            rows, columns = np.divmod(unsure, len(xs))
            scores = self.scores(np.column_stack([xs[columns], ys[rows]]))
            field.winners[rows, columns] = scores.argmax(axis=1)
        return field

    def _duel_by_duel(self, xs: Floats, ys: Floats) -> Field:
        shape = self.n_classes, len(xs) * len(ys)
        wins, worst = np.zeros(shape, np.uint8), np.full(shape, 1e30, np.float32)
        for (lower, upper), function in self.duels.items():
            _jit.fields.record_duel(function.on(xs, ys).ravel(), lower, upper, wins, worst)
        field = Field.blank(xs, ys)
        _jit.fields.crown(wins, worst, field.winners.ravel(), field.lead.ravel())
        return field

    def explain(self, point: Floats, box: Box) -> Explanation:
        lower, upper = sorted(np.argsort(self.scores(point[None])[0])[-2:].tolist())
        return self.duels[lower, upper].explain(point, "the winner's closest duel")
