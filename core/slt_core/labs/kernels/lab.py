"""This lab shows what a kernel is, and what its width does."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from slt_core.common.arrays import floats
from slt_core.data.points import Points
from slt_core.kernels import KERNELS, Gaussian, Kernel, Laplace
from slt_core.labs.base import (
    Context,
    Coordinate,
    Lab,
    OnePlace,
    Outcome,
    View,
    view_setting,
)
from slt_core.labs.drawing import UNIT_BOX
from slt_core.labs.inputs import data_setting, delta_setting, points_of
from slt_core.labs.kernels import fits, gram
from slt_core.labs.kernels import random_features as waves
from slt_core.spec import choice, number, part

_VIEWS = {
    "gram": View(
        "Gram matrix",
        ("data", "n", "kernel", "sigma", "seed"),
        "A kernel is an inner product",
        "The Gram matrix of a kernel has no negative eigenvalue, so the points have places Φ(x) "
        "in a feature space:",
        (
            r"k(x,y)=\langle\Phi(x),\Phi(y)\rangle",
            r"\lambda_j\geq 0,\quad\sum_j\lambda_j=\mathrm{tr}\,G",
        ),
        "Blanchard, Theorem 5.2; Bousquet, lecture 4",
        "Drag the probe among the points.",
        results={"eigenvalue_sum": (), "smallest": ("curve.λ",), "rank": ("curve.λ",)},
    ),
    "width": View(
        "Width",
        ("data", "n", "width", "seed"),
        "From 1-NN to a line",
        "As σ → 0, kernel ridge heeds only the nearest point. As σ → ∞, the SVM with C = 10σ² "
        "becomes the linear one with C = 10:",
        (r"k(x,y)=e^{-\|x-y\|^2/(2\sigma^2)}", r"\approx 1-\frac{\|x-y\|^2}{2\sigma^2}"),
        "Bousquet, lecture 4",
        "Drag the knob from one end to the other.",
        results={"like_nearest": ("curve.with 1-NN",), "like_linear": ("curve.with linear",)},
    ),
    "algebra": View(
        "Is it a kernel?",
        ("recipe", "width"),
        "Building kernels",
        "Sums, products and positive multiples of kernels are kernels. For any points and any "
        "weights c, a kernel has:",
        (r"\sum_{i,j}c_i\,c_j\,k(x_i,x_j)\geq 0",),
        "Blanchard, Theorems 5.2 and 5.5",
        "Drag the points, or click to add one, and watch the smallest eigenvalue.",
        results={"smallest": ("chart.Eigenvalues",), "negative": ("chart.Eigenvalues",)},
    ),
    "margin": View(
        "Margin",
        ("data", "n", "gap", "width", "seed"),
        "The margin dimension",
        "Within a radius R, rules of margin ρ shatter about R²/ρ² points at most, whatever the "
        "dimension. Those of norm 1/ρ have:",
        (r"\mathrm{Rad}\leq\frac{\sqrt{\mathrm{tr}\,G}}{n\rho}\leq\sqrt{\frac{R^2}{n\rho^2}}",),
        "Bousquet, lecture 4; Blanchard, Proposition 6.11",
        "Drag the knob to see how the margin depends on σ.",
        results={"margin_dimension": ("curve.R²/ρ²",), "trace_bound": ("chart.Rules of norm 1/ρ",)},
    ),
    "features": View(
        "Random features",
        ("imitated", "width", "features", "delta", "seed"),
        "Random Fourier features",
        "The kernel is a mean of waves, so p random ones come close. For a fixed pair, with "
        "probability 1 − δ:",
        (r"|\langle z(x),z(y)\rangle-k(x,y)|", r"\leq\sqrt{2\ln(2/\delta)/p}"),
        "Blanchard, Proposition 5.18, with twice its radius",
        "Drag the probe y, and the knob to add waves.",
        results={"rff_error": ("curve.± bound", "curve.bound"), "misses": (), "slope": ()},
    ),
}
_Place = tuple[Coordinate, Coordinate]


class KernelsLab(Lab):
    """This lab examines kernels through their Gram matrices, their fits and their features."""

    name = "kernels"
    title = "Kernels"
    synonyms = "kernel trick", "RKHS", "Mercer"
    question = "What do the points look like to a kernel?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    data: str = data_setting("moons")
    n: int = number(60, "Points n", "In the sample, before any gap is cleared.", (4, 300), log=True)
    kernel: Kernel = part(Gaussian(), "Kernel", "The measure of similarity.", KERNELS)
    recipe: str = choice(
        "window",
        "Function",
        "Some of these are kernels, and some only look like one.",
        {key: recipe.title for key, recipe in gram.RECIPES.items()},
    )
    imitated: str = choice(
        "gaussian",
        "Kernel",
        "The Laplace kernel has a = 1/σ.",
        {kind.name: kind.title for kind in (Gaussian, Laplace)},
    )
    width: float = number(
        0.3, "Width σ", "How far a point's influence goes.", fits.WIDTHS, log=True
    )
    gap: float = number(
        0.25, "Gap", "Points nearer than this to the other class are left out.", (0, 0.5)
    )
    features: int = number(30, "Waves p", "Each gives two features.", (1, waves.MOST), log=True)
    delta: float = delta_setting()
    probe: OnePlace = ((0.35, 0.15),)
    points: Annotated[tuple[_Place, ...], Field(min_length=1, max_length=8)] = (
        (-0.5, -0.2),
        (-0.05, 0.1),
        (0.45, 0.0),
        (0.6, 0.7),
        (-0.6, 0.65),
    )

    def idle_settings(self) -> frozenset[str]:
        own = self.kernel.controls() if self.view == "gram" else {}
        linear = self.view == "algebra" and self.recipe in ("series", "sigmoid")
        return super().idle_settings().difference(own).union(["width"] * linear)

    def _points(self, context: Context) -> Points:
        return points_of(self.data, self.n, self.seed, context)

    def show_gram(self, context: Context) -> Iterator[Outcome]:
        yield gram.features(self._points(context), self.kernel.on(UNIT_BOX), floats(self.probe))

    def show_width(self, context: Context) -> Iterator[Outcome]:
        return fits.limits(self._points(context), self.width, context.checkpoint)

    def show_algebra(self, context: Context) -> Iterator[Outcome]:
        yield gram.algebra(floats(self.points), gram.RECIPES[self.recipe], self.width)

    def show_margin(self, context: Context) -> Iterator[Outcome]:
        return fits.margin(
            fits.parted(self._points(context), self.gap), self.width, self.seed, context.checkpoint
        )

    def show_features(self, context: Context) -> Iterator[Outcome]:
        gaussian = self.imitated == Gaussian.name
        kernel = Gaussian(sigma=self.width) if gaussian else Laplace(a=1 / self.width)
        yield waves.outcome(kernel, self.features, floats(self.probe), self.delta, self.seed)
