"""This module lists the regression lab's estimators, with the settings that each one reads."""

from dataclasses import dataclass

from slt_core.common.arrays import Floats
from slt_core.figure import Colour, Dash
from slt_core.theory.regression import smoothers


@dataclass(frozen=True)
class CurveEstimator:
    """This record gives an estimator's title, its settings and its look among the others."""

    title: str
    settings: tuple[str, ...]
    """The first decides how closely it fits."""
    colour: Colour
    dash: Dash = False


ESTIMATORS = {
    "regressogram": CurveEstimator("Regressogram", ("bins",), 0),
    "least_squares": CurveEstimator("Least squares", ("degree",), "ink", "dotted"),
    "ridge": CurveEstimator("Ridge", ("degree", "lam"), 3, "long"),
    "knn": CurveEstimator("k-NN", ("k",), "holdout"),
    "kernel_ridge": CurveEstimator("Kernel ridge", ("width", "lam"), "risk"),
}


def estimate(name: str, size: float, lam: float, x: Floats, y: Floats, at: Floats) -> Floats:
    """Returns an estimator's fit at the places `at`. The `size` is its first setting."""
    if name == "regressogram":
        return smoothers.regressogram(x, y, at, int(size))
    if name == "knn":
        return smoothers.neighbours(x, y, at, int(size))
    if name == "kernel_ridge":
        return smoothers.kernel_ridge(x, y, at, size, lam)[0]
    return smoothers.polynomial(x, y, at, int(size), lam * (name == "ridge"))
