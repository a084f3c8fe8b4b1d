"""A fitted ensemble of scikit-learn trees gives its decisions through this rule."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.data.geometry import Box
from slt_core.rules.base import Field, Rule

_CHUNK = 8192  # a kernel method's rows against all its training points must fit in memory

ENSEMBLE_LOCK = threading.Lock()
"""A forest empties and refills the process's warning filters; two at once can leave them empty."""


def in_chunks(score: Callable[[Floats], Floats], xy: Floats, n_classes: int) -> Floats:
    parts = [score(xy[start : start + _CHUNK]) for start in range(0, len(xy), _CHUNK)]
    return np.vstack(parts) if parts else np.empty((0, n_classes))


def per_class(values: Any) -> Floats:
    scores = np.array(values, float)
    return np.column_stack([-scores / 2, scores / 2]) if scores.ndim == 1 else scores


def in_box_units(xy: Floats, box: Box) -> Floats:
    """Maps the box to [−1,1]² and rounds to single precision, as scikit-learn's trees do.

    Without the mapping, that rounding would merge large coordinates such as timestamps.
    """
    return floats(box.to_unit(xy).clip(-1e30, 1e30).astype(np.float32))


class EnsembleRule(Rule):
    """This rule takes the vote of scikit-learn trees that were fitted `in_box_units`.

    On a grid, it asks the trees only once for each cell between their cuts.
    """

    continuous = False

    def __init__(self, ensemble: Any, method: str, box: Box, full_lead: float = 1.0) -> None:
        self.ensemble, self.method, self.box, self.full_lead = ensemble, method, box, full_lead
        trees = [member.tree_ for member in ensemble.estimators_]
        self._cuts = [
            np.unique(np.concatenate([tree.threshold[tree.feature == axis] for tree in trees]))
            for axis in (0, 1)
        ]
        self.costly = len(self._cuts[0]) * len(self._cuts[1]) > 4000

    def scores(self, xy: Floats) -> Floats:
        return in_chunks(self._scores, in_box_units(xy, self.box), self.ensemble.n_classes_)

    def _scores(self, units: Floats) -> Floats:
        with ENSEMBLE_LOCK:
            return per_class(getattr(self.ensemble, self.method)(units))

    def straight_cuts(self) -> tuple[Floats, Floats]:
        box = self.box
        return box.x + box.half * self._cuts[0], box.y + box.half * self._cuts[1]

    def field(self, xs: Floats, ys: Floats) -> Field:
        (x_first, columns), (y_first, rows) = (
            np.unique(
                cuts.searchsorted(in_box_units(np.column_stack([axis, axis]), self.box)[:, which]),
                return_index=True,
                return_inverse=True,
            )[1:]
            for which, (cuts, axis) in enumerate(zip(self._cuts, (xs, ys), strict=True))
        )
        return super().field(xs[x_first], ys[y_first]).spread(rows, columns)
