"""This module defines the rule whose scores are constant on each cell of a grid."""

import numpy as np

from slt_core.common.arrays import Bytes, Floats, Ints
from slt_core.data.geometry import Box
from slt_core.rules.base import Field, Rule
from slt_core.rules.explanation import Explanation, Question, cell_outline

Edges = tuple[Floats, Floats]


def cells_of(edges: Edges, xs: Floats, ys: Floats) -> tuple[Ints, Ints]:
    """The row of each y and the column of each x. An edge belongs to the cell above it."""
    return edges[1].searchsorted(ys, side="right"), edges[0].searchsorted(xs, side="right")


def even_edges(box: Box, cells: int) -> Edges:
    steps = np.arange(1, cells) * (2 * box.half / cells)
    return box.low[0] + steps, box.low[1] + steps


class TableRule(Rule):
    """This rule looks up its scores in a table, by the cell of a grid that holds the place.

    `table` has shape (rows, columns, K). The outer cells have no outer edge.
    """

    continuous = False

    def __init__(self, edges: Edges, table: Floats, full_lead: float = 1.0) -> None:
        self.edges, self.table, self.full_lead = edges, table, full_lead
        self._cell_field = Field.from_scores(table.transpose(2, 0, 1))

    def scores(self, xy: Floats) -> Floats:
        return self.table[cells_of(self.edges, xy[:, 0], xy[:, 1])]

    def field(self, xs: Floats, ys: Floats) -> Field:
        return self._cell_field.spread(*cells_of(self.edges, xs, ys))

    def winners_on(self, xs: Floats, ys: Floats) -> Bytes:
        rows, columns = cells_of(self.edges, xs, ys)
        return self._cell_field.winners.take(columns, axis=1).take(rows, axis=0)

    def straight_cuts(self) -> Edges:
        return self.edges

    def explain(self, point: Floats, box: Box) -> Explanation:
        path = []
        for axis, edges in enumerate(self.edges):
            cell = int(edges.searchsorted(point[axis], side="right"))
            near = edges[max(cell - 1, 0) : cell + 1].tolist()
            path += [Question(axis, cut, bool(point[axis] >= cut)) for cut in near]
        outline = cell_outline(path, box)
        return Explanation("The score is the same all over this cell", (outline,), tuple(path))
