"""Rows of a table that repeat one another are counted here, as they can void every bound.

Two rows are copies when they have the same two coordinates and the same class. A few copies
are normal when measurements are rounded. Many suggest that one observation was written down
several times, and then the rows are not independent.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, Ints, Mask
from slt_core.data.points import Points

FALSE_ALARMS = 1e-3
"""A fair split of any table is taken for a leak at most about this often."""

_EXPONENTS = np.geomspace(0.01, 20, 60)


@dataclass(frozen=True)
class Repeats:
    """This says how a sample's rows repeat each other, within its two parts and across them."""

    in_holdout: int = 0
    """The number of hold-out rows that repeat a training row."""
    leaked: bool = False
    """That number is far higher than a random split of the same rows would give."""
    training_is_copied: bool = False
    """Most of the rows from which the training set was taken have copies."""
    holdout_is_copied: bool = False
    """Most of the rows from which the hold-out was taken have copies."""


def count_repeats(points: Points, held: Mask) -> Repeats:
    """Count the copies among the points, of which those marked `held` are the hold-out."""
    groups = _group_equal_rows(np.column_stack([points.xy, points.labels]))
    sizes = np.bincount(groups)
    if len(sizes) == len(groups):
        return Repeats()
    in_holdout = np.bincount(groups[held], minlength=len(sizes))
    in_training = sizes - in_holdout
    repeated = int(in_holdout[in_training > 0].sum())
    leaked = _chance_of_repeats(repeated, sizes, float(held.mean())) < FALSE_ALARMS
    # A split can part the copies so that each side looks clean, so judge the whole table too.
    # A test table that shares no row with the training table is judged by itself alone.
    whole = repeated > 0 and not leaked and _mostly_copies(sizes)
    return Repeats(
        repeated, leaked, whole or _mostly_copies(in_training), whole or _mostly_copies(in_holdout)
    )


def copies_differ_elsewhere(points: Points, other_columns: Iterable[Floats]) -> bool:
    """Tell whether a table's other measurements show its equal points to be different rows.

    Two columns must show it, since a single one may merely number the copies.
    """
    groups = _group_equal_rows(np.column_stack([points.xy, points.labels]))
    if not _mostly_copies(np.bincount(groups)):
        return False
    originals = np.unique(groups, return_index=True)[1][groups]
    copies = np.flatnonzero(originals != np.arange(len(groups)))
    # A gap is NaN, whose distance from anything is not above 0.
    shares = (np.mean(abs(each[copies] - each[originals[copies]]) > 0) for each in other_columns)
    return len([share for share in shares if share > 0.5]) >= 2


def _group_equal_rows(rows: Floats) -> Ints:
    """Number the rows from 0 so that two get the same number exactly when they are equal."""
    # Sorting one column is ten times quicker than sorting rows, and usually settles it.
    if len(np.unique(rows[:, 0])) == len(rows):
        return np.arange(len(rows))
    order = np.lexsort(rows.T)
    ordered = rows[order]
    starts_a_group = (ordered[1:] != ordered[:-1]).any(axis=1)
    groups = np.zeros(len(rows), np.int64)
    groups[order[1:]] = starts_a_group.cumsum()
    return groups


def _mostly_copies(group_sizes: Ints) -> bool:
    """Tell whether more than half of the rows are in a group of two or more equal rows."""
    return bool(2 * group_sizes[group_sizes > 1].sum() > group_sizes.sum())


def _chance_of_repeats(repeated: int, group_sizes: Ints, share_held: float) -> float:
    """Bound the chance that a random split has this many hold-out rows repeat a training row.

    Let each row be held out with probability q. A group of s equal rows, j of them held out,
    then gives j repeats, or none if j = s. For that count X and any t > 0,
    E exp(tX) = (1 − q + q·eᵗ)ˢ − (q·eᵗ)ˢ + qˢ, and Chernoff's bound multiplies these.
    """
    if not repeated:
        return 1.0
    sizes, how_many = np.unique(group_sizes[group_sizes > 1], return_counts=True)
    q, t = share_held, _EXPONENTS[:, None]
    log_base = np.log(1 - q + q * np.exp(t))
    log_all_held = -np.log1p((1 - q) / (q * np.exp(t)))
    log_moments = np.logaddexp(
        sizes * log_base + np.log(-np.expm1(sizes * log_all_held)), sizes * math.log(q)
    )
    return math.exp(min((log_moments @ how_many - _EXPONENTS * repeated).min(), 0.0))
