"""This module computes the approximation and estimation errors of histogram rules.

Their class is simple enough for its best rule to be found cell by cell.
"""

import functools

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.generators import Generator
from slt_core.learners.histogram import Histogram
from slt_core.rules.base import grid_points
from slt_core.rules.table import cells_of, even_edges
from slt_core.theory.population import population_of


def _by_cell(xy: Floats, joint: Floats, cells: int) -> Floats:
    rows, columns = cells_of(even_edges(Box(), cells), xy[:, 0], xy[:, 1])
    return np.array([np.bincount(rows * cells + columns, mass, cells**2) for mass in joint])


@functools.lru_cache(maxsize=64)
def cell_masses(generator: Generator, cells: int) -> Floats:
    """Returns the probability of each class in each cell; shape (2, cells²)."""
    population = population_of(generator)
    return _by_cell(population.xy, population.joint, cells)


def best_risk(generator: Generator, cells: int) -> float:
    """Returns the least true risk of any histogram rule with this many cells per axis."""
    return float(cell_masses(generator, cells).min(axis=0).sum())


def estimation(generator: Generator, points: Points, cells: int) -> tuple[float, float]:
    """Returns R(ĥ) − inf R for ERM on points in [−1,1]², and sup |R − R̂| over the whole class."""
    masses = cell_masses(generator, cells)
    said = Histogram(cells=cells).fit(points, Box()).predict(grid_points(*Box().grid(cells)))
    error = (np.where(said, masses[0], masses[1]) - masses.min(axis=0)).sum()
    gaps = masses - _by_cell(points.xy, np.eye(2)[:, points.labels] / len(points), cells)
    # Each cell's label is free, so the supremum is taken cell by cell.
    return float(error), float(max(gaps.max(axis=0).sum(), -gaps.min(axis=0).sum()))
