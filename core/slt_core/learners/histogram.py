"""This module defines the histogram learner."""

import math

import numpy as np

from slt_core.capacity import Capacity, Code
from slt_core.common.arrays import Ints
from slt_core.learners.base import Fit, Learner, Task
from slt_core.rules.explanation import shares
from slt_core.rules.table import TableRule, cells_of, even_edges
from slt_core.spec import number, switch
from slt_core.theory.codes import cost_histogram

_MOST_CELLS = 256


class Histogram(Learner):
    """This learner cuts the box into J × J equal cells, and gives each its commonest class."""

    name = "histogram"
    title = "Histogram"
    synonyms = "partition rule", "grid of cells"
    about = (
        "Cuts the box into J × J equal cells, and gives each its commonest class. "
        "A tie or an empty cell goes to the first class."
    )
    objective = r"\min_h\; \hat{R}(h) + \sqrt{\frac{c(h)}{2n}}"
    source = "Blanchard, section 3.6"

    cells: int = number(
        8,
        "Cells per axis J",
        "More cells need more points.",
        (1, _MOST_CELLS),
        slider=(1, 64),
        tuning="free_unless_fixed",
    )
    regularised: bool = switch(
        False,
        "Choose J by regularised ERM",
        "Takes the J with the least training error plus √(c/2n), for a code of "
        "c = J² ln K + ln J(J+1) nats. The bounds have paid for this choice, and δ plays no part.",
    )

    def idle_settings(self) -> frozenset[str]:
        return frozenset({"cells"} if self.regularised else ())

    def train(self, task: Task) -> Fit:
        cells = _best_cells(task) if self.regularised else self.cells
        classes = task.possible_classes
        counts = _counts(task, cells)
        totals = counts.sum(axis=2, keepdims=True)
        code = Code(
            cost_histogram(cells, classes),
            log_count=None if self.regularised else cells**2 * math.log(classes),
            histogram_cells=cells,
        )
        return Fit(
            TableRule(even_edges(task.box, cells), counts / np.maximum(totals, 1)),
            f"{cells} × {cells} cells, {np.count_nonzero(totals == 0):,} empty",
            Capacity(growth="the class is countable, and Occam's bound is tighter", code=code),
            link=shares,
        )


def _counts(task: Task, cells: int) -> Ints:
    rows, columns = cells_of(even_edges(task.box, cells), task.xy[:, 0], task.xy[:, 1])
    slots = (rows * cells + columns) * task.n_classes + task.labels
    return np.bincount(slots, minlength=cells**2 * task.n_classes).reshape(cells, cells, -1)


def _best_cells(task: Task) -> int:
    n, best, least = len(task.xy), 1, math.inf
    for cells in range(1, _MOST_CELLS + 1):
        penalty = math.sqrt(cost_histogram(cells, task.possible_classes) / (2 * n))
        if penalty >= least:
            break
        task.checkpoint()
        value = 1 - _counts(task, cells).max(axis=2).sum() / n + penalty
        if value < least:
            best, least = cells, value
    return best
