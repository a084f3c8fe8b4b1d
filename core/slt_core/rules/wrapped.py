"""The decisions of a fitted scikit-learn classifier."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from slt_core.arrays import Floats, floats
from slt_core.errors import InputError
from slt_core.geometry import Box
from slt_core.rules.base import Field, Rule

_CHUNK = 8192  # a kernel method's rows against all its training points must fit in memory

ENSEMBLE_LOCK = threading.Lock()
"""A forest empties and refills the process's warning filters; two at once can leave them empty."""


def refusal(estimator: Any, error: Exception) -> InputError:
    cause = " ".join(str(error).split()) or type(error).__name__
    return InputError(f"{type(estimator).__name__} cannot use these points: {cause[:300]}")


def _in_chunks(score: Callable[[Floats], Floats], xy: Floats, n_classes: int) -> Floats:
    parts = [score(xy[start : start + _CHUNK]) for start in range(0, len(xy), _CHUNK)]
    return np.vstack(parts) if parts else np.empty((0, n_classes))


def _per_class(values: Any) -> Floats:
    scores = np.array(values, float)
    return np.column_stack([-scores / 2, scores / 2]) if scores.ndim == 1 else scores


class EstimatorRule(Rule):
    """Scores come from the named method, and are overruled wherever `predict` disagrees."""

    costly = True
    continuous = False  # nothing is known of it

    def __init__(self, estimator: Any, method: str | None, n_classes: int) -> None:
        self.estimator, self.method, self.n_classes = estimator, method, n_classes
        self.full_lead = 3.0 if method == "decision_function" else 1.0

    def scores(self, xy: Floats) -> Floats:
        try:
            return _in_chunks(self._scores, xy, self.n_classes)
        except Exception as error:  # a script's estimator may raise anything
            raise refusal(self.estimator, error) from error

    def _scores(self, xy: Floats) -> Floats:
        winners = np.asarray(self.estimator.predict(xy)).ravel().astype(int)
        if self.method is None:
            return np.eye(self.n_classes).take(winners, axis=0)
        scores = _per_class(getattr(self.estimator, self.method)(xy))
        scores = np.nan_to_num(scores.reshape(len(xy), self.n_classes)).clip(-1e30, 1e30)
        overruled = np.flatnonzero(scores.argmax(axis=1) != winners)
        scores[overruled, winners[overruled]] = np.nextafter(scores[overruled].max(axis=1), np.inf)
        return scores


def in_box_units(xy: Floats, box: Box) -> Floats:
    """scikit-learn's trees work in single precision, which would merge timestamps."""
    return floats(box.to_unit(xy).clip(-1e30, 1e30).astype(np.float32))


class EnsembleRule(Rule):
    """A vote of scikit-learn trees, fitted `in_box_units`. A grid asks each cell only once."""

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
        return _in_chunks(self._scores, in_box_units(xy, self.box), self.ensemble.n_classes_)

    def _scores(self, units: Floats) -> Floats:
        with ENSEMBLE_LOCK:
            return _per_class(getattr(self.ensemble, self.method)(units))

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
