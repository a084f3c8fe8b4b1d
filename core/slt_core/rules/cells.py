"""This module defines the rule of a decision tree."""

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Bytes, Floats, Ints, floats
from slt_core.common.formatting import counted
from slt_core.data.geometry import Box
from slt_core.rules.base import Field, Rule
from slt_core.rules.explanation import Explanation, Question, cell_outline


class TreeRule(Rule):
    """This rule is a tree of axis-parallel cuts, and its scores are the class shares in a leaf.

    Each node has an axis (negative in a leaf), a left child, a cut and class counts.

    A coordinate below the cut goes to the left child; the right child follows it in the arrays.
    The nodes come breadth first.
    """

    continuous = False

    def __init__(self, axes: Ints, children: Ints, cuts: Floats, counts: Ints) -> None:
        self.axes, self.children, self.cuts, self.counts = axes, children, cuts, counts
        self.shares: Floats = counts / counts.sum(axis=1, keepdims=True)
        self._node_field = Field.from_scores(self.shares.T)

    @property
    def leaves(self) -> int:
        return (len(self.axes) + 1) // 2

    def leaves_at(self, xy: Floats) -> Ints:
        return _jit.tree.leaves_at(self.axes, self.children, self.cuts, floats(xy))

    def scores(self, xy: Floats) -> Floats:
        return self.shares[self.leaves_at(xy)]

    def _fill(self, xs: Floats, ys: Floats, *, with_lead: bool) -> Field:
        field, nodes = Field.blank(xs, ys, with_lead=with_lead), self._node_field
        first = np.where(self.axes == 0, xs.searchsorted(self.cuts), ys.searchsorted(self.cuts))
        _jit.tree.fill(
            self.axes, self.children, first, nodes.winners, nodes.lead, field.winners, field.lead
        )
        return field

    def field(self, xs: Floats, ys: Floats) -> Field:
        return self._fill(xs, ys, with_lead=True)

    def winners_on(self, xs: Floats, ys: Floats) -> Bytes:
        return self._fill(xs, ys, with_lead=False).winners

    def straight_cuts(self) -> tuple[Floats, Floats]:
        return self.cuts[self.axes == 0], self.cuts[self.axes == 1]

    def explain(self, point: Floats, box: Box) -> Explanation:
        node = int(self.leaves_at(point[None])[0])
        path = self.path_to(node)
        note = f"Its leaf holds {counted(int(self.counts[node].sum()), 'point')}"
        return Explanation(note, (cell_outline(path, box),), path)

    def path_to(self, node: int) -> tuple[Question, ...]:
        """The answers that lead from the root to a node."""
        path: list[Question] = []
        inner = np.flatnonzero(self.axes >= 0)
        while node:
            parent = int(inner[(node - 1) // 2])
            path.append(Question(int(self.axes[parent]), float(self.cuts[parent]), node % 2 == 0))
            node = parent
        return tuple(reversed(path))

    def first_splits(self, count: int) -> "TreeRule":
        """The tree as it was after so many splits."""
        nodes = slice(2 * count + 1)
        axes = np.where(self.children[nodes] < nodes.stop, self.axes[nodes], _jit.tree.LEAF)
        return TreeRule(axes, self.children[nodes], self.cuts[nodes], self.counts[nodes])
