"""This module defines the rule of k nearest neighbours."""

import math
from typing import TypeVar

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Bytes, Floats, Ints, floats
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.rules.base import Field, Region, Rule, lie_within
from slt_core.rules.explanation import Explanation
from slt_core.rules.marks import CIRCLE, Outline, Rings

_MOST_POINTS_FOR_REACH = 12_000
_MOST_CHANGES = 200  # what a spray adds while one whole picture of the most points is made
_FEW_CHANGES = 4
_MOST_ANSWERS = 12
_LONGEST_DIAGONAL = 1e100  # an edit at the rim of the points reaches without end

T = TypeVar("T")
_Outdated = dict[object, tuple[T, Region]]
"""These are answers from earlier in a drag, each with the region in which it may now be wrong."""


def _outdated(answers: dict[object, T], older: _Outdated[T], edit: Region) -> _Outdated[T]:
    """Older answers are kept too, since some questions are not asked in every frame."""
    kept = {key: (answer, edit) for key, answer in answers.items()}
    for key, (answer, region) in older.items():
        if key not in kept and len(kept) < _MOST_ANSWERS:
            lefts, rights, bottoms, tops = zip(region, edit, strict=True)
            kept[key] = answer, (min(lefts), max(rights), min(bottoms), max(tops))
    return kept


class NeighbourRule(Rule):
    """This rule scores each class by its share of the k nearest points.

    Of two points at the same distance, the earlier one counts as nearer.

    Given the rule `before` a small edit, it repeats that rule's answers wherever the edit cannot
    matter. The results are exactly those of a fresh start.
    """

    continuous = False

    def __init__(
        self, points: Points, n_classes: int, k: int, before: "NeighbourRule | None" = None
    ) -> None:
        self.points, self.n_classes, self.k = points, n_classes, k
        self.earlier_copies = _jit.neighbours.earlier_copies(points.xy)
        # Later copies of a point can never be among the k + 1 nearest, and only slow the search.
        useful = self.earlier_copies <= k
        self._voters = points if useful.all() else points.where(useful)
        self._fields: dict[object, Field] = {}
        self._tallies: dict[object, tuple[Floats, Ints]] = {}
        self._affected = self._reach_of_edit(before) if before else None
        self._voters_near_edit = self._voters_for(self._affected) if self._affected else None
        self._added = len(points) - len(before.points) if before else 0
        self._old_fields: _Outdated[Field] = {}
        self._old_tallies: _Outdated[tuple[Floats, Ints]] = {}
        if before and self._affected:
            self._old_fields = _outdated(before._fields, before._old_fields, self._affected)
            self._old_tallies = _outdated(before._tallies, before._old_tallies, self._affected)

    def _reach_of_edit(self, before: "NeighbourRule") -> Region | None:
        """Returns the region that the edit can affect.

        It returns None unless only a few points moved, changed class or were added at the end.
        """
        old, new = before.points, self.points
        if (before.k, before.n_classes) != (self.k, self.n_classes) or len(new) < len(old):
            return None
        same, shared = np.zeros(len(new), bool), new.first(len(old))
        same[: len(old)] = (
            (shared.xy[:, 0] == old.xy[:, 0])
            & (shared.xy[:, 1] == old.xy[:, 1])
            & (shared.labels == old.labels)
        )
        places = np.vstack([old.where(~same[: len(old)]).xy, new.where(~same).xy])
        if not 0 < len(places) <= _MOST_CHANGES:
            return None
        # Any part of the points gives a reach that is safe, and only a little longer.
        xs, ys = floats(new.where(same).xy[:: len(new) // _MOST_POINTS_FOR_REACH + 1].T)
        if len(places) > _FEW_CHANGES and (np.ptp(places, axis=0) > np.ptp(new.xy) / 2).all():
            return None  # the reach would take long to find, and would leave out too little
        # Leave-one-out asks for one neighbour more.
        lefts, rights, bottoms, tops = zip(
            *(_jit.influence.reach(xs, ys, x, y, self.k + 1) for x, y in places), strict=True
        )
        return min(lefts), max(rights), min(bottoms), max(tops)

    def _voters_for(self, region: Region) -> Points | None:
        """Returns the points that can be among the k + 1 nearest to some place in the region.

        If that many lie within d of its centre, and its corners lie at h, they are within d + 2h.
        """
        left, right, bottom, top = region
        diagonal = math.hypot(right - left, top - bottom)
        if diagonal > _LONGEST_DIAGONAL or len(self._voters) <= self.k:
            return None
        xs, ys = self._voters.xy.T
        squares = np.square(xs - (left + right) / 2) + np.square(ys - (bottom + top) / 2)
        rounding = 1e-9 * max(map(abs, region))
        reach = 1.001 * (math.sqrt(np.partition(squares, self.k)[self.k]) + diagonal) + rounding
        return self._voters.where(squares <= reach * reach)

    def _search(self, k: int, xs: Floats, ys: Floats) -> "_jit.neighbours.Search":
        """Prepares a search for places whose coordinates are among these."""
        voters = self._voters
        if self._affected and self._voters_near_edit and lie_within(self._affected, xs, ys):
            voters = self._voters_near_edit
        return _jit.neighbours.start_search(voters.xy, voters.labels, self.n_classes, k)

    def _votes(self, xy: Floats, k: int) -> Ints:
        key, xs, ys = (len(xy), k), xy[:, 0], xy[:, 1]
        if (own := self._tallies.get(key)) and own[0] is xy is self.points.xy:
            return own[1]
        stale, votes = np.ones(len(xy), bool), np.empty((len(xy), self.n_classes), np.int64)
        old = self._old_tallies.get(key)
        if old is None:  # the places may be the points themselves, to which the edit has added
            old = self._old_tallies.get((len(xy) - self._added, k))
        if old:
            (old_xy, old_votes), (left, right, bottom, top) = old
            x, y = xs[: len(old_xy)], ys[: len(old_xy)]
            affected = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
            stale[: len(x)] = affected | (x != old_xy[:, 0]) | (y != old_xy[:, 1])
            votes[: len(x)] = old_votes
        rows = np.flatnonzero(stale)
        if len(rows):
            xs, ys = xs[rows], ys[rows]
            _jit.neighbours.vote(self._search(k, xs, ys), xs, ys, rows, votes)
        if len(self._tallies) < _MOST_ANSWERS:
            self._tallies[key] = xy, votes
        return votes

    def scores(self, xy: Floats) -> Floats:
        return self._votes(xy, self.k) / self.k

    def _evaluate(self, xs: Floats, ys: Floats, with_lead: bool) -> Field:
        field = Field.blank(xs, ys, with_lead=with_lead)
        if len(xs) and len(ys):
            _jit.neighbours.fill(self._search(self.k, xs, ys), xs, ys, field.winners, field.lead)
        return field

    def _fill(self, xs: Floats, ys: Floats, *, with_lead: bool) -> Field:
        key = xs.tobytes(), ys.tobytes(), with_lead
        if key in self._old_fields:
            old, (left, right, bottom, top) = self._old_fields[key]
            columns = slice(xs.searchsorted(left), xs.searchsorted(right, side="right"))
            rows = slice(ys.searchsorted(bottom), ys.searchsorted(top, side="right"))
            patch = self._evaluate(xs[columns], ys[rows], with_lead)
            field = Field(old.winners.copy(), old.lead.copy())
            field.winners[rows, columns] = patch.winners
            if with_lead:
                field.lead[rows, columns] = patch.lead
        else:
            field = self._evaluate(xs, ys, with_lead)
        if len(self._fields) < _MOST_ANSWERS:
            self._fields[key] = field
        return field

    def field(self, xs: Floats, ys: Floats) -> Field:
        return self._fill(xs, ys, with_lead=True)

    def winners_on(self, xs: Floats, ys: Floats) -> Bytes:
        return self._fill(xs, ys, with_lead=False).winners

    def explain(self, point: Floats, box: Box) -> Explanation:
        dx, dy = (self.points.xy - point).T
        squares = dx * dx + dy * dy
        last = np.partition(squares, self.k - 1)[self.k - 1]
        near = np.flatnonzero(squares <= last)
        nearest = near[squares[near].argsort(kind="stable")[: self.k]]
        marks = (
            Rings("support", "neighbour", self.points.xy[nearest]),
            Outline("model", "reach of the vote", point + np.sqrt(last) * CIRCLE),
        )
        voters = "point decides" if self.k == 1 else f"{self.k:,} points vote"
        return Explanation(f"The nearest {voters}", marks)

    def _deciding_votes(self) -> Ints:
        """Returns each point's k + 1 votes, less the last one where that cannot change a winner."""
        xy, labels = self.points.xy, self.points.labels
        votes = self._votes(xy, self.k).copy()
        others = votes.T - (labels == np.arange(self.n_classes)[:, None])
        is_close = (others >= others.max(axis=0) - 1).sum(axis=0) > 1
        rows = np.flatnonzero(is_close | (self.earlier_copies >= self.k))
        votes[rows] = self._votes(xy[rows], self.k + 1)
        self._tallies[len(xy), self.k + 1] = xy, votes  # the next fit of a drag builds on them
        return votes

    def leave_one_out_errors(self) -> int:
        """Counts the points that the vote of the other points gets wrong. It needs k < n.

        A point is among its own k + 1 nearest unless that many copies of it come before it.
        """
        xy, labels = self.points.xy, self.points.labels
        votes = self._votes(xy, self.k + 1) if self._old_tallies else self._deciding_votes()
        votes = votes.copy()
        votes[np.arange(len(votes)), labels] -= 1
        crowded = self.earlier_copies > self.k
        if crowded.any():
            votes[crowded] = self._votes(xy[crowded], self.k)
        return int((votes.argmax(axis=1) != labels).sum())
