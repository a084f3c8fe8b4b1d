"""A classifier from a user's script is asked for its decisions in the script's own terms."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slt_core.common.arrays import Floats, Ints
from slt_core.common.errors import InputError
from slt_core.rules.base import Rule
from slt_core.rules.wrapped import in_chunks, per_class


def refusal(estimator: Any, error: Exception) -> InputError:
    cause = " ".join(str(error).split())
    if not cause:
        cause = type(error).__name__
    return InputError(f"{type(estimator).__name__} cannot use these points: {cause[:300]}")


class EstimatorRule(Rule):
    """This rule asks a fitted classifier from the user's script for its decisions.

    Scores come from the named method, and are overruled wherever `predict` disagrees.

    `features` turns the learner's coordinates into what the estimator expects as X, and
    `labels` has the script's own label for each of the rule's classes.
    """

    costly = True
    continuous = False  # nothing is known of it

    def __init__(
        self,
        estimator: Any,
        method: str | None,
        features: Callable[[Floats], Any],
        labels: NDArray[Any],
    ) -> None:
        self.estimator, self.method = estimator, method
        self._features, self._labels = features, labels
        self.full_lead = 3.0 if method == "decision_function" else 1.0

    def scores(self, xy: Floats) -> Floats:
        try:
            return in_chunks(self._scores, xy, len(self._labels))
        except Exception as error:  # a script's estimator may raise anything
            raise refusal(self.estimator, error) from error

    def _positions(self, labels: Any) -> Ints:
        matches = np.asarray(labels).reshape(-1, 1) == self._labels
        if not matches.any(axis=1).all():
            raise ValueError("it predicts a label that is not among the labels it was given")
        positions: Ints = matches.argmax(axis=1)
        return positions

    def _scores(self, xy: Floats) -> Floats:
        features, n_classes = self._features(xy), len(self._labels)
        winners = self._positions(self.estimator.predict(features))
        if self.method is None:
            return np.eye(n_classes).take(winners, axis=0)
        given = per_class(getattr(self.estimator, self.method)(features))
        # The estimator's columns follow its own order of the labels, which may not be ours.
        columns = self._positions(getattr(self.estimator, "classes_", np.sort(self._labels)))
        scores = np.zeros((len(xy), n_classes))
        scores[:, columns] = np.nan_to_num(given.reshape(len(xy), n_classes)).clip(-1e30, 1e30)
        overruled = np.flatnonzero(scores.argmax(axis=1) != winners)
        scores[overruled, winners[overruled]] = np.nextafter(scores[overruled].max(axis=1), np.inf)
        return scores
