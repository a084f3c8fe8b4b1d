"""This module defines the real-valued functions of a point from which rules are made."""

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, Mask, floats
from slt_core.kernels import Kernel
from slt_core.rules.base import grid_points
from slt_core.rules.explanation import Contribution, Explanation
from slt_core.rules.interpolation import (
    TILE_ERROR,
    Span,
    Table,
    cached_chebyshev,
    can_interpolate,
    rounded_span,
    tiled_sum,
)
from slt_core.rules.marks import Rings

Parts = tuple[tuple[Floats, Floats], tuple[Floats, Floats]]
"""(a, u) for each x and (b, v) for each y, such that f = a + b + u·v."""

_TERMS_SHOWN = 5
_FEW_TERMS = 20
_FEW_VALUES = 600_000  # of the kernel; they take about as long as preparing to interpolate
_LARGEST_DOUBT = 1e-5
_TERMS_FOR_ONE_TABLE, _MOST_NODES_OF_ONE_TABLE = 600, 96


class Function(ABC):
    """A function gives a real value at any point of the plane, and quickly on a whole grid."""

    @abstractmethod
    def at(self, xy: Floats) -> Floats:
        """Returns the value at each of m points; shape (m,)."""

    @abstractmethod
    def on(self, xs: Floats, ys: Floats) -> Floats:
        """Returns the values on a grid, with exactly the signs that `at` gives.

        The shape is (len(ys), len(xs)).
        """

    @abstractmethod
    def zeroed(self) -> Self:
        """The function of the same kind that is 0 everywhere."""

    def each_at(self, functions: Sequence["Function"], xy: Floats) -> Floats:
        """Returns the values of several functions at m points; shape (m, len(functions)).

        This function is among them, and may know a way to share their work.
        """
        return np.column_stack([function.at(xy) for function in functions])

    def positive_on(self, xs: Floats, ys: Floats) -> Mask:
        return self.on(xs, ys) > 0

    @property
    def costly(self) -> bool:
        """`on` is little faster than `at`, and that is slow."""
        return False

    def doubt(self, xs: Floats, ys: Floats) -> float:
        """The most by which `on` can differ from `at`."""
        return 0.0

    def settled(self, values: Floats, xs: Floats, ys: Floats) -> Floats:
        """The values on a grid, with those whose sign is in doubt taken from `at`."""
        doubtful = _jit.fields.near_zero(values.ravel(), self.doubt(xs, ys))
        if len(doubtful):
            rows, columns = np.divmod(doubtful, len(xs))
            values[rows, columns] = self.at(np.column_stack([xs[columns], ys[rows]]))
        return values

    def explain(self, point: Floats, name: str) -> Explanation:
        """Explains the value at one point. `name` says what the function is to the rule."""
        return Explanation()


@dataclass(frozen=True, eq=False)
class Affine(Function):
    """An affine function is a linear function plus a constant.

    f(x) = ⟨w, x − origin⟩ + value. An origin among the points keeps large coordinates, such as
    timestamps, precise.
    """

    w: Floats
    value: float
    origin: Floats

    @property
    def offset(self) -> float:
        """b in ⟨w, x⟩ + b."""
        return self.value - float(self.w @ self.origin)

    def zeroed(self) -> Self:
        return replace(self, w=np.zeros(2), value=0.0)

    def terms(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        return self.w[0] * (xs - self.origin[0]) + self.value, self.w[1] * (ys - self.origin[1])

    def at(self, xy: Floats) -> Floats:
        x_terms, y_terms = self.terms(xy[:, 0], xy[:, 1])
        return x_terms + y_terms

    def on(self, xs: Floats, ys: Floats) -> Floats:
        x_terms, y_terms = self.terms(xs, ys)
        return x_terms + y_terms[:, None]

    def positive_on(self, xs: Floats, ys: Floats) -> Mask:
        x_terms, y_terms = self.terms(xs, ys)
        return x_terms > -y_terms[:, None]

    def parts(self, xs: Floats, ys: Floats) -> Parts:
        x_terms, y_terms = self.terms(xs, ys)
        return (x_terms, np.zeros_like(xs)), (y_terms, np.zeros_like(ys))


@dataclass(frozen=True, eq=False)
class Quadratic(Function):
    """A quadratic function is the logarithm of a Gaussian density, up to a constant.

    f(x) = peak − ½(x − centre)ᵀ·precision·(x − centre).
    """

    centre: Floats
    precision: Floats
    peak: float

    def zeroed(self) -> Self:
        return replace(self, precision=np.zeros((2, 2)), peak=0.0)

    def parts(self, xs: Floats, ys: Floats) -> Parts:
        dx, dy, ((xx, xy), (_, yy)) = xs - self.centre[0], ys - self.centre[1], self.precision
        return (self.peak - xx / 2 * dx * dx, dx), (-yy / 2 * dy * dy, -xy * dy)

    def at(self, xy: Floats) -> Floats:
        (a, u), (b, v) = self.parts(xy[:, 0], xy[:, 1])
        return a + b + u * v

    def on(self, xs: Floats, ys: Floats) -> Floats:
        (a, u), (b, v) = self.parts(xs, ys[:, None])
        return a + b + u * v


@dataclass(frozen=True, eq=False)
class Expansion(Function):
    """An expansion is a weighted sum of kernels, each centred on one point.

    f(x) = Σ weights[i]·k(centres[i], x) + offset.
    """

    kernel: Kernel
    centres: Floats
    weights: Floats
    offset: float

    def zeroed(self) -> Self:
        return replace(self, centres=np.empty((0, 2)), weights=np.empty(0), offset=0.0)

    @functools.cached_property
    def columns(self) -> tuple[Floats, Floats]:
        """The xs and the ys of the centres."""
        return floats(self.centres[:, 0]), floats(self.centres[:, 1])

    def at(self, xy: Floats) -> Floats:
        """Interpolates if there are many terms and many places, and is exact where f is near 0."""
        xs, ys = self.places(xy)
        table = self._shared_table_for(xs, ys) or self._own_table_for(xs, ys)
        if not table:
            return self._summed(xs, ys)
        values = table.at(xs, ys)
        if len(doubtful := _jit.fields.near_zero(values, self.doubt(*floats(table.spans)))):
            values[doubtful] = self._summed(xs[doubtful], ys[doubtful])
        return values

    def _summed(self, xs: Floats, ys: Floats) -> Floats:
        values = np.zeros(len(xs))
        _jit.kernels.accumulate(self.kernel.formula(), *self.columns, self.weights, xs, ys, values)
        return values + self.offset

    def _node_counts(self, spans: Sequence[Span]) -> tuple[int, int] | None:
        """Returns the size of a table over these spans, or None if it would be imprecise."""
        ends = floats(spans)
        if not all(map(can_interpolate, ends)):
            return None
        across, up = (self.kernel.nodes_needed((high - low) / 2) for low, high in spans)
        return (across, up) if across and up and self.doubt(*ends) <= _LARGEST_DOUBT else None

    @functools.cached_property
    def _shared_table(self) -> Table | None:
        """This one table, round the centres, serves the points, the picture and the true risk.

        It depends on the function alone, so no value depends on what was asked for before.
        """
        spans = [rounded_span(axis, bits=4, spare=0.5) for axis in self.columns]
        counts = self._node_counts(spans)
        if not counts or max(counts) > _MOST_NODES_OF_ONE_TABLE:
            return None
        return Table.of(self._on_nodes, spans, counts)

    def _shared_table_for(self, xs: Floats, ys: Floats) -> Table | None:
        # Only a shiftable kernel is as precise over the whole table as over a part of it.
        suits = self.kernel.separable and self.kernel.shiftable
        if not (suits and len(self.weights) >= _TERMS_FOR_ONE_TABLE and len(xs) and len(ys)):
            return None
        table = self._shared_table
        return table if table and table.covers(xs, ys) else None

    def _own_table_for(self, xs: Floats, ys: Floats) -> Table | None:
        """Returns a table for these places, unless it would be slower than summing at them."""
        if len(xs) * len(self.weights) <= _FEW_VALUES:
            return None
        spans = [(float(axis.min()), float(axis.max())) for axis in (xs, ys)]
        if not (counts := self._node_counts(spans)):
            return None
        across, up = counts
        # These are counted in kernel values, each of which takes as long as about 16 products.
        terms, per_place = len(self.weights), across + up + across * up / 16
        per_term = per_place if self.kernel.separable else across * up
        if terms * per_term + len(xs) * per_place > terms * len(xs) / 2:
            return None
        return Table.of(self._on_nodes, spans, counts)

    def each_at(self, functions: Sequence[Function], xy: Floats) -> Floats:
        alike = [f for f in functions if isinstance(f, Expansion) and self._shares_terms(f)]
        if len(alike) < len(functions):
            return super().each_at(functions, xy)
        weights, values = np.array([f.weights for f in alike]), np.zeros((len(alike), len(xy)))
        formula = self.kernel.formula()
        _jit.kernels.accumulate_each(formula, *self.columns, weights, *self.places(xy), values)
        return floats(values.T + [f.offset for f in alike])

    def _shares_terms(self, other: "Expansion") -> bool:
        same = other.centres is self.centres or np.array_equal(other.centres, self.centres)
        return same and other.kernel is self.kernel

    def places(self, xy: Floats) -> tuple[Floats, Floats]:
        """The xs and the ys at which the kernel is evaluated for these points."""
        if domain := self.kernel.domain:
            xy = domain.clip(xy)
        return floats(xy[:, 0]), floats(xy[:, 1])

    def on(self, xs: Floats, ys: Floats) -> Floats:
        """Interpolates from a few nodes where f is smooth, and is exact where f is near 0."""
        if domain := self.kernel.domain:
            xs, ys = map(np.clip, (xs, ys), domain.low, domain.high)
        if table := self._shared_table_for(xs, ys):
            return self.settled(table.on(xs, ys), xs, ys)
        (x_nodes, x_spread), (y_nodes, y_spread) = self._nodes(xs), self._nodes(ys)
        values = self._on_nodes(x_nodes, y_nodes)
        if x_spread is not None:
            values = values @ x_spread.T
        if y_spread is not None:
            values = y_spread @ values
        return self.settled(values, xs, ys)

    @property
    def costly(self) -> bool:
        if len(self.weights) <= _FEW_TERMS:
            return False
        if self.offset:
            return self.kernel.nodes_needed(0.0) is None
        # Without an offset, a narrow kernel leaves f so close to 0 that most signs are in doubt.
        count = self.kernel.nodes_needed(max(map(np.ptp, self.columns)) / 2)
        return count is None or count > 100

    def explain(self, point: Floats, name: str) -> Explanation:
        terms = self.kernel.matrix(point[None], self.centres)[0] * self.weights
        largest = np.argsort(-abs(terms), kind="stable")[:_TERMS_SHOWN]
        return Explanation(
            f"The largest terms of {name}",
            (Rings("support", "strongest pull", self.centres[largest]),),
            contributions=tuple(
                Contribution(*row)
                for row in np.column_stack([self.centres[largest], terms[largest]]).tolist()
            ),
            remainder=float(np.delete(terms, largest).sum()) + self.offset,
        )

    def _nodes(self, axis: Floats) -> tuple[Floats, Floats | None]:
        count = self.kernel.nodes_needed((axis[-1] - axis[0]) / 2)
        if count is None or 2 * count > len(axis) or not can_interpolate(axis):
            return axis, None
        return cached_chebyshev(axis.tobytes(), count)

    @property
    def _tiled(self) -> bool:
        return self.kernel.cusped and len(self.weights) > _FEW_TERMS

    def _on_nodes(self, xs: Floats, ys: Floats) -> Floats:
        if self._tiled:
            return tiled_sum(self.kernel, self.columns, self.weights, xs, ys) + self.offset
        if not self.kernel.separable:
            return self._summed(*self.places(grid_points(xs, ys))).reshape(len(ys), len(xs))
        values = np.full((len(ys), len(xs)), self.offset)
        formula = self.kernel.formula()
        for start in range(0, len(self.weights), 1024):
            chunk = slice(start, start + 1024)
            x_factors, y_factors = (
                _jit.kernels.factors(formula, centres[chunk], axis)
                for centres, axis in zip(self.columns, (xs, ys), strict=True)
            )
            values += (y_factors.T * self.weights[chunk]) @ x_factors
        return values

    def doubt(self, xs: Floats, ys: Floats) -> float:
        reach = max(xs[0] ** 2, xs[-1] ** 2) + max(ys[0] ** 2, ys[-1] ** 2)
        largest = math.sqrt(self.kernel.diagonal(floats([reach]))[0])
        error = TILE_ERROR if self._tiled else 1e-13
        return error * (self._total_weight * largest + abs(self.offset))

    @functools.cached_property
    def _total_weight(self) -> float:
        xs, ys = self.columns
        return float(abs(self.weights) @ np.sqrt(self.kernel.diagonal(xs * xs + ys * ys)))
