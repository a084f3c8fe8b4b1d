"""A tree of axis-parallel cuts with class shares in its leaves."""

import numpy as np

from slt_core import _jit
from slt_core.arrays import Bytes, Floats, Ints, floats
from slt_core.rules.base import Field, Rule


class TreeRule(Rule):
    """Per node: its axis (negative in a leaf), its left child, its cut and its class counts.

    A coordinate below the cut goes to the left child; the right child follows it in the arrays.
    """

    continuous = False

    def __init__(self, axes: Ints, children: Ints, cuts: Floats, counts: Ints) -> None:
        self.axes, self.children, self.cuts, self.counts = axes, children, cuts, counts
        self.shares: Floats = counts / counts.sum(axis=1, keepdims=True)
        self._verdicts = Field.from_scores(self.shares.T)

    @property
    def leaves(self) -> int:
        return (len(self.axes) + 1) // 2

    def scores(self, xy: Floats) -> Floats:
        return self.shares[_jit.tree.leaves_at(self.axes, self.children, self.cuts, floats(xy))]

    def _fill(self, xs: Floats, ys: Floats, *, with_lead: bool) -> Field:
        field, nodes = Field.blank(xs, ys, with_lead=with_lead), self._verdicts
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
