"""This module prices the chains of generic chaining, in which each level has a prior on its cells.

Level j splits a class into cells of diameter at most 2^−j. A rule's *cost* is the sum over the
levels of 2^−j √(ln(1/π_j)), where π_j is the weight that the level's prior gives to its cell.
"""

from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, Ints, floats, ints

UNEVEN_CELLS = ints([[1, 1, 1], [1, 6, 6], [1, 1, 16]])
"""These are the numbers of cells, on each level, in the three groups of `uneven_class`."""


def uneven_class() -> Ints:
    """Returns 23 rules in three distant groups, as their labels, 0 or 1, on 64 points.

    The first group is one rule. The six rules of the second differ from each other on 8 points, and
    so part on level 2. The 16 rules of the third differ on 2 points, and part only on level 3.
    """
    points = np.arange(64)
    second = (points >= 32) ^ (points // 4 == np.arange(6)[:, None])
    third = (points < 32) ^ (points == 40 + np.arange(16)[:, None])
    return ints(np.vstack([points < 0, second, third]))


def first_luck(rng: np.random.Generator, tosses: int) -> Floats:
    """Returns the agreement of each group's first rule with random signs; shape (tosses, groups).

    It is scaled by √(n/8), so that by Hoeffding's inequality it exceeds the first term of a cost,
    ½√ln(1/π), with a chance of at most π.
    """
    sizes = UNEVEN_CELLS[:, -1]
    rules = 2 * uneven_class()[sizes.cumsum() - sizes] - 1
    n = rules.shape[1]
    return floats(rng.choice([-1.0, 1.0], (tosses, n)) @ rules.T / np.sqrt(8 * n))


@dataclass(frozen=True, eq=False)
class CellPriors:
    """This record gives priors that treat the cells of a group alike.

    Both arrays have a row for each group and a column for each level.
    """

    cells: Ints
    """How many cells the group has."""
    weights: Floats
    """The weight of each one of them."""

    @classmethod
    def shared(cls, cells: Ints, shares: Floats) -> "CellPriors":
        """Gives each group its share on every level, to divide evenly among its cells."""
        return cls(cells, shares[:, None] / cells)

    @classmethod
    def favouring_one(cls, partitions: Ints, extra: float) -> "CellPriors":
        """Gives one rule's cell an `extra` weight, and spreads the rest evenly over all cells.

        The first group is that cell, and the second has the others.
        """
        counts = ints([np.count_nonzero(np.bincount(row)) for row in partitions])
        even = (1 - extra) / counts
        return cls(ints([np.ones_like(counts), counts - 1]), floats([even + extra, even]))

    @property
    def terms(self) -> Floats:
        """These are the terms of a rule's cost. The last level stands for all finer ones too."""
        scales = 0.5 ** np.arange(1, self.cells.shape[1] + 1)
        scales[-1] *= 2
        return floats(scales * np.sqrt(abs(np.log(self.weights))))

    @property
    def costs(self) -> Floats:
        return floats(self.terms.sum(axis=1))

    @property
    def even_cost(self) -> float:
        """This is what every rule costs if all the cells of a level weigh the same."""
        counts = self.cells.sum(axis=0, keepdims=True)
        return float(CellPriors(counts, 1 / counts).costs[0])
