"""This module provides `slt_core.fit`, which fits a learner to plain arrays with any labels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slt_core.common.arrays import Floats, Ints, floats, ints
from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_CLASSES
from slt_core.data.geometry import Box, check_coordinates
from slt_core.data.points import Points
from slt_core.learners import LEARNERS, Fit


class Classifier:
    """A classifier is what `fit` returns. It predicts and scores new points."""

    def __init__(self, fitted: Fit, classes: NDArray[Any]) -> None:
        self._fit = fitted
        self.classes = classes
        """The labels, in the order of the columns of `scores`."""
        self.notices = fitted.notices
        """What had to be adjusted, if anything."""
        self.converged = fitted.converged

    def scores(self, points: ArrayLike) -> Floats:
        """Score each class at m points, in shape (m, classes). The first of the highest wins."""
        return self._fit.rule.scores(_coordinates(points))

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """Return the labels of m points, in shape (m,)."""
        return np.asarray(self.classes.take(self.scores(points).argmax(axis=1)))

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[Any]:
        """Label a grid, in shape (len(ys), len(xs)), just as `predict` would but much faster."""
        (columns, column_of), (rows, row_of) = _ascending(xs), _ascending(ys)
        if not len(columns) or not len(rows):
            return np.empty((len(rows), len(columns)), self.classes.dtype)
        winners = self._fit.rule.winners_on(columns, rows)[row_of][:, column_of]
        if self.classes.dtype.kind in "iuf" and np.array_equal(
            self.classes, range(len(self.classes))
        ):
            return winners.astype(self.classes.dtype)  # several times faster than looking them up
        return self.classes.take(winners)


def fit(
    learner: str,
    X: ArrayLike,
    y: ArrayLike,
    *,
    box: tuple[float, float, float] | None = None,
    **settings: Any,
) -> Classifier:
    """Fit the named learner to points X, shape (n, 2), in their own units, with labels y.

    `box` is the centre's x and y and half the side of the square on which trees and histograms
    place their cuts; by default it is a padded square round the points.

    Raises `InputError`, a ValueError, for anything that cannot be used.
    """
    spec, xy = LEARNERS.create(learner, **settings), _coordinates(X)
    classes, labels = _encode(y)
    if len(labels) != len(xy):
        raise InputError(f"there are {len(xy):,} points but {len(labels):,} labels")
    return Classifier(spec.fit(Points(xy, labels), _box(box, xy)), classes)


def _box(given: tuple[float, float, float] | None, xy: Floats) -> Box:
    if given is None:
        return Box.around(xy) if len(xy) else Box()
    numbers = _numbers(given)
    if numbers.shape != (3,) or not np.isfinite(numbers).all() or numbers[2] <= 0:
        raise InputError(f"box must be (x, y, half the side), not {given!r}")
    return Box(*numbers.tolist())


def _numbers(values: ArrayLike) -> Floats:
    try:
        numbers = np.array(values, float)  # a copy, which the caller cannot change later
        if isinstance(values, np.ndarray) and values.dtype.kind in "mM":
            numbers[np.isnat(values)] = np.nan
        return floats(numbers)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"coordinates must be numbers: {error}") from None


def _coordinates(points: ArrayLike) -> Floats:
    xy = _numbers(points)
    if xy.shape == (0,):
        return xy.reshape(0, 2)
    if xy.ndim != 2 or xy.shape[1] != 2:
        raise InputError(f"points must have shape (n, 2), not {xy.shape}")
    check_coordinates(xy)
    return xy


def _ascending(values: ArrayLike) -> tuple[Floats, Ints | slice]:
    """The axis sorted, and where each of its values went."""
    axis = _numbers(values)
    if axis.ndim != 1:
        raise InputError(f"xs and ys must be one-dimensional, not of shape {axis.shape}")
    check_coordinates(axis[:, None])
    if (axis[1:] >= axis[:-1]).all():
        return axis, slice(None)
    return np.unique(axis, return_inverse=True)


def _encode(y: ArrayLike) -> tuple[NDArray[Any], Ints]:
    values = np.asarray(y)
    if values.dtype.kind == "U" and not isinstance(y, np.ndarray):
        given = np.array(y, object)  # numpy would make a class "nan" of a gap among names
        values = values if all(isinstance(label, str) for label in given.flat) else given
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise InputError(f"labels must have shape (n,), not {values.shape}")
    if (
        values.dtype.kind in "iu"
        and len(values)
        and 0 <= values.min() <= values.max() < MAX_CLASSES
    ):
        present = np.bincount(ints(values)) > 0  # the usual labels, which need no sorting
        return np.flatnonzero(present).astype(values.dtype), (present.cumsum() - 1).take(values)
    try:
        classes = np.unique(values)
    except TypeError:
        raise InputError("the labels are of mixed types, or some are missing") from None
    if len(classes) > MAX_CLASSES:
        raise InputError(f"there are {len(classes):,} classes; the limit is {MAX_CLASSES}")
    if any(label is None or label != label for label in classes):
        raise InputError("some labels are missing")
    return classes, ints(classes.searchsorted(values))
