"""This module takes points from a script, as arrays, lists or data frames."""

from collections.abc import Callable
from typing import Any

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_CLASSES, MAX_COORDINATE, MAX_POINTS
from slt_core.data.dataset import Dataset
from slt_core.io.tables.cells import escape, quoted
from slt_core.io.tables.classes import group_classes
from slt_core.io.tables.points import TooManyRows


def dataset_from_arrays(X: Any, y: Any) -> Dataset:
    """X has shape (n, 2) and y shape (n,). Rows with NaN or None are skipped and counted."""
    points, labels = _objects(X, "X"), _objects(y, "y")
    if points.ndim != 2 or points.shape[1] != 2:
        raise InputError(f"X must have shape (n, 2), not {points.shape}.")
    if labels.shape not in {(len(points),), (len(points), 1)}:
        raise InputError(f"y must have shape ({len(points)},) to match X, not {labels.shape}.")
    try:
        xy = floats([np.nan if _is_missing(v) else float(v) for v in points.flat]).reshape(-1, 2)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must hold real numbers: {quoted(str(error))}.") from error

    cells = ["" if _is_missing(label) else str(label).strip() for label in labels.flat]
    usable = np.array([cell != "" for cell in cells], bool) & ~np.isnan(xy).any(axis=1)
    huge = np.flatnonzero(usable & (np.abs(xy) > MAX_COORDINATE).any(axis=1))
    if len(huge):
        raise InputError(f"X[{huge[0]}] is infinite or larger than {MAX_COORDINATE:g} in size.")
    cells = [cell for cell, keep in zip(cells, usable, strict=True) if keep]
    if len(xy) and not cells:
        raise InputError("No row has both coordinates and a label.")
    if len(cells) > MAX_POINTS:
        raise TooManyRows(len(cells))

    # Unlike cells in a file, strings in a script mean exactly what they say.
    are_strings = all(isinstance(label, str) for label in labels.ravel()[usable])
    spelling = {(escape(cell) if are_strings else cell): cell for cell in dict.fromkeys(cells)}
    groups = group_classes(list(spelling))
    if len(groups) > MAX_CLASSES:
        raise InputError(f"Too many classes: y has {len(groups):,}; the limit is {MAX_CLASSES}.")
    position = {spelling[key]: i for i, group in enumerate(groups) for key in group}
    numbers = np.array([position[cell] for cell in cells], np.int64)
    x_name, y_name = map(str, getattr(X, "columns", ("x", "y")))
    return Dataset(
        floats(xy[usable]),
        numbers,
        tuple(spelling[group[0]] for group in groups),
        (x_name, y_name),
        skipped_rows=len(xy) - len(cells),
        own_labels=tuple(labels.ravel()[usable][np.unique(numbers, return_index=True)[1]]),
    )


def input_maker(X: Any) -> Callable[[Floats], Any]:
    """Give a function that turns an array of points into a new X of the same kind as this one."""
    columns, kind = list(getattr(X, "columns", ())), type(X)
    if not hasattr(X, "dtypes") or len(set(columns)) != 2:
        return np.array
    return lambda xy: kind(dict(zip(columns, xy.T.copy(), strict=True)))


def _objects(values: Any, name: str) -> np.ndarray[tuple[int, ...], np.dtype[np.object_]]:
    if np.ma.isMaskedArray(values):
        values = values.tolist()  # masked entries become None
    try:
        return np.asarray(values, dtype=object)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} is not a rectangular array.") from error


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA has no truth value
        return True
    except ValueError as error:
        raise InputError("X and y must hold single values, not arrays.") from error
