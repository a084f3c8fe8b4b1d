"""This lab fits curves to noisy points, and shows how each estimator trades bias for variance."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Handles, Scale
from slt_core.labs.base import (
    Changes,
    Context,
    Coordinate,
    Lab,
    Number,
    Outcome,
    View,
    replaced,
    view_setting,
    within,
)
from slt_core.labs.drawing import knob, strokes
from slt_core.labs.inputs import delta_setting
from slt_core.labs.regression.bias_variance import Tuned, bias_and_variance
from slt_core.labs.regression.target import ACROSS, KNOTS, PLACES, UP, TargetFunction, oracle, rate
from slt_core.spec import choice, number
from slt_core.theory import smoothers

_TUNING = "estimator", "bins", "degree", "k", "width", "lam"
_SHAPE = "Drag the target into shape."
_VIEWS = {
    "bias": View(
        "Bias and variance",
        (*_TUNING, "n", "noise", "seed"),
        "Bias and variance",
        "Over samples, the squared error is that of the mean fit plus the fits' spread round it:",
        (r"E(\hat{f}-f^{*})^2=(E\hat{f}-f^{*})^2", r"+\,E(\hat{f}-E\hat{f})^2"),
        "Blanchard, Propositions 1.7 and 1.13",
        "Drag the target into shape, and the knob along the error curve.",
        results={
            "bias": ("curve.bias²",),
            "variance": ("curve.variance", "curve.with the variance"),
            "error": ("curve.sum", "curve.with the variance"),
            "best": ("curve.sum",),
        },
    ),
    "points": View(
        "Your points",
        _TUNING,
        "Weighted sums",
        "Each of these estimators weighs the observed values. They differ only in the weights:",
        (r"\hat{f}(x)=\sum_i w_i(x)\,y_i",),
        "Blanchard, equation 1.6 and sections 2.4, 2.7 and 5.4",
        "Drag the points, or click to add one. Drag the knob to see the weights at another x.",
        results={"freedom": ()},
    ),
    "rate": View(
        "The regressogram's rate",
        ("factor", "noise", "seed"),
        "The regressogram",
        "For a target of slope at most A and size at most M, noise of variance σ², and J equal "
        "bins of [0, 1]:",
        (
            r"E\|\hat{f}-f^{*}\|^2\leq\frac{2A^2}{J^2}+\frac{J(\sigma^2+2M^2)}{n+1}",
            r"J\propto n^{1/3}\;\Rightarrow\;O(n^{-2/3})",
        ),
        "Blanchard, Proposition 1.13",
        _SHAPE,
        results={"slope": ("curve.slope −⅔",), "regressogram": ("curve.bound",)},
    ),
    "oracle": View(
        "The oracle bound",
        ("width", "lam", "noise", "delta", "seed"),
        "Kernel ridge's oracle inequality",
        "If |Y| ≤ A, k(x, x) ≤ 1, δ ≤ ½ and λ ≤ 1 is fixed, then with probability 1 − δ:",
        (
            r"J(f)=E(Y-f(X))^2+\lambda\|f\|^2",
            r"J(\hat{f})-\min J\leq\frac{48A^2\sqrt{\ln(1/\delta)}}{\lambda\sqrt{n}}",
        ),
        "Blanchard, Proposition 6.14",
        _SHAPE,
        results={"krr_oracle": ("curve.bound",), "norm_bound": ()},
    ),
}
# Each estimator's title, colour and settings; the first setting decides how closely it fits.
_ESTIMATORS: dict[str, tuple[str, Colour, tuple[str, ...]]] = {
    "regressogram": ("Regressogram", 4, ("bins",)),
    "least_squares": ("Least squares", 0, ("degree",)),
    "ridge": ("Ridge", 5, ("degree", "lam")),
    "knn": ("k-NN", 2, ("k",)),
    "kernel_ridge": ("Kernel ridge", "risk", ("width", "lam")),
}
_Unit = Annotated[float, Field(ge=0, le=1)]
_POINTS = tuple(
    zip(
        (0.03, 0.1, 0.16, 0.25, 0.31, 0.4, 0.46, 0.55, 0.63, 0.7, 0.77, 0.85, 0.91, 0.97),
        (-0.2, 0.45, 0.35, 0.9, 0.55, 0.5, -0.05, -0.1, -0.75, -0.5, -0.85, -0.3, -0.35, 0.25),
        strict=True,
    )
)


class RegressionLab(Lab):
    """This lab compares estimators of a real function on [0, 1].

    They are the regressogram (which averages within bins), polynomial least squares and ridge, k
    nearest neighbours and kernel ridge.
    """

    name = "regression"
    title = "Regression"
    question = "How closely should a curve follow its points?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    estimator: str = choice(
        "kernel_ridge",
        "Estimator",
        "Least squares and ridge use Legendre polynomials; kernel ridge a Gaussian kernel.",
        {key: title for key, (title, _, _) in _ESTIMATORS.items()},
    )
    bins: int = number(6, "Bins J", "Each gives ΣY/(count + 1).", (1, 60), log=True)
    degree: int = number(4, "Degree", "Of the polynomial.", (1, 15))
    k: int = number(3, "Neighbours k", "How many points are averaged.", (1, 60), log=True)
    width: float = number(0.1, "Kernel width", "Of the Gaussian kernel.", (0.01, 1), log=True)
    lam: float = number(0.01, "Penalty λ", "The price of a large norm.", (1e-6, 1), log=True)
    factor: float = number(
        3.0, "Bins per ∛n", "J is this times the cube root of n.", (0.3, 10), log=True
    )
    n: int = number(50, "Points n", "In each sample.", (5, 300), log=True)
    noise: float = number(0.3, "Noise σ", "The standard deviation of Y round the target.", (0, 1))
    delta: float = delta_setting()
    heights: Annotated[
        tuple[Coordinate, ...], Field(min_length=len(KNOTS), max_length=len(KNOTS))
    ] = (0.0, 0.55, 0.8, 0.5, -0.1, -0.65, -0.7, -0.2, 0.4)
    points: Annotated[tuple[tuple[_Unit, Coordinate], ...], Field(min_length=1, max_length=60)] = (
        _POINTS
    )
    probe: _Unit = 0.36

    @property
    def target(self) -> TargetFunction:
        return TargetFunction(self.heights, self.noise)

    def idle_settings(self) -> frozenset[str]:
        if "estimator" not in self.current.settings:
            return super().idle_settings()
        return super().idle_settings() | set(_TUNING[1:]).difference(_ESTIMATORS[self.estimator][2])

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "heights":
            return {key: replaced(self.heights, index, within(y, -1, 1, 2))}
        if key == "probe":
            return {key: within(x, 0, 1, 3)}
        return super().moved(key, index, max(x, 0), y)

    def added(self, key: str, x: float, y: float) -> Changes:
        return super().added(key, max(x, 0), y)

    def _fit(self, x: Floats, y: Floats, at: Floats, estimator: str, size: float = 0) -> Floats:
        """`size` stands in for the estimator's first setting."""
        size = size or getattr(self, _ESTIMATORS[estimator][2][0])
        if estimator == "regressogram":
            return smoothers.regressogram(x, y, at, int(size))
        if estimator == "knn":
            return smoothers.neighbours(x, y, at, int(size))
        if estimator == "kernel_ridge":
            return smoothers.kernel_ridge(x, y, at, size, self.lam)[0]
        return smoothers.polynomial(x, y, at, int(size), self.lam * (estimator == "ridge"))

    def show_points(self, context: Context) -> Iterator[Outcome]:
        (x, y), (title, colour, _) = floats(self.points).T, _ESTIMATORS[self.estimator]
        fits = {key: self._fit(x, y, PLACES, key) for key in _ESTIMATORS}
        fitted, at = self._fit(x, y, x, self.estimator), floats([self.probe])
        value = self._fit(x, y, at, self.estimator).item()
        matrix = self._fit(x, np.eye(len(x)), np.append(x, at), self.estimator)
        weights, freedom = matrix[-1], float(matrix[:-1].trace())
        line = Guide(self.probe, dashed=True, colour="muted")
        picture = (
            line,
            Curve(
                *strokes(x[:, None], np.column_stack([y, fitted])), colour="error", name="residuals"
            ),
            Curve(PLACES, fits[self.estimator], width=3.4, colour=colour, name="fit"),
            Dots(x, y, 9),
            Handles("points", x, y),
        )
        stems = (
            line,
            Guide(0, vertical=False, colour="muted"),
            Curve(
                *strokes(x[:, None], weights[:, None] * [0, 1]),
                width=3,
                colour=colour,
                measure="weight",
            ),
            Dots(x, weights, 8, colour=colour, name="weight"),
            knob("probe", self.probe, -0.35),
        )
        others = [
            Curve(PLACES, fits[key], colour=tint, name=name)
            for key, (name, tint, _) in _ESTIMATORS.items()
        ]
        charts = (
            Chart(ACROSS, UP, picture, title, adds="points"),
            Chart(ACROSS, Scale("", (-0.5, 1.1)), stems, "Who counts at the knob"),
            Chart(ACROSS, UP, (*others, Dots(x, y, 5)), "All five"),
        )
        numbers = (
            Number(
                "training_error",
                round(((fitted - y) ** 2).mean(), 12),
                "mean squared residual",
                "error",
            ),
            Number("freedom", freedom, "degrees of freedom"),
            Number("value", round(value, 12), "fit at the knob", colour),
            Number("weighted_sum", weights @ y),
        )
        total = format_number(round(weights.sum(), 9))
        shrinks = weights.sum() < 0.995
        pull = ", and a sum below 1 pulls the fit towards 0" if shrinks else ""
        reading = (
            f"At x = {format_number(self.probe)} the weights add up to {total}{pull}. The points' "
            f"weights on themselves add up to {format_number(freedom)} of {len(x)}: the nearer to "
            "all, the more the fit copies the noise."
        )
        few = self.estimator == "least_squares" and len(set(x)) <= self.degree
        notice = "So few points leave the polynomial open; this is one of many." * few
        if self.estimator == "knn" and self.k > len(x):
            notice = f"k exceeds the {len(x)} points, so all of them are averaged."
        yield Outcome(charts, numbers, reading, notice)

    def show_bias(self, context: Context) -> Iterator[Outcome]:
        title, _, (key, *_) = _ESTIMATORS[self.estimator]

        def fit(x: Floats, y: Floats, size: float) -> Floats:
            return self._fit(x, y, PLACES, self.estimator, size)

        tuned = Tuned(title, fit, key, self.controls()[key], getattr(self, key))
        return bias_and_variance(tuned, self.target, self.n, self.seed, context)

    def show_rate(self, context: Context) -> Iterator[Outcome]:
        return rate(self.target, self.factor, self.seed, context)

    def show_oracle(self, context: Context) -> Iterator[Outcome]:
        return oracle(self.target, self.width, self.lam, self.delta, self.seed, context)
