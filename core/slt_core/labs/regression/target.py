"""This module holds the regression lab's distribution, and its views of how error falls with n."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Curve, Dots, Handles, Layer, Scale
from slt_core.generators.families import evenly
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.inputs import batches
from slt_core.theory import smoothers

KNOTS = np.linspace(0, 1, 9)
PLACES = evenly(300)
ACROSS, UP = Scale("x", (-0.03, 1.03)), Scale("y", (-1.5, 1.5))

_TRIALS, _FINE = 100, evenly(3000)
_RATE_SIZES, _ORACLE_SIZES = 2 ** np.arange(5, 16), 2 ** np.arange(3, 9)


@dataclass(frozen=True)
class TargetFunction:
    """This is the distribution that the regression lab draws its samples from.

    X is uniform on [0, 1]. Y is a piecewise linear function of X plus uniform noise, which keeps it
    bounded.
    """

    heights: tuple[float, ...]
    noise: float

    def at(self, x: Floats) -> Floats:
        return floats(np.interp(x, KNOTS, self.heights))

    def draw(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        x, chance = rng.random((n, 2)).T
        return x, self.at(x) + self.noise * math.sqrt(3) * (2 * chance - 1)

    @property
    def height(self) -> float:
        return max(map(abs, self.heights))

    def regressogram_bound(self, bins: Floats, n: Floats) -> Floats:
        slope = float(abs(np.diff(self.heights) / np.diff(KNOTS)).max())
        return smoothers.regressogram_bound(slope, self.height, self.noise, bins, n)

    def chart(self, title: str, *layers: Layer) -> Chart:
        heights = floats(self.heights)
        line = Curve(KNOTS, heights, width=3, colour="bayes", name="target")
        return Chart(ACROSS, UP, (*layers, line, Handles("heights", KNOTS, heights, "y")), title)


def _slope(sizes: Floats, values: Floats) -> float | None:
    return float(np.polyfit(np.log(sizes), np.log(values), 1)[0]) if values.min() > 0 else None


def rate(target: TargetFunction, factor: float, seed: int, context: Context) -> Iterator[Outcome]:
    """Simulates the regressogram's error as n grows, with about factor·∛n bins."""
    sizes, truth, found = floats(_RATE_SIZES), target.at(_FINE), []
    bins = np.maximum(np.rint(factor * sizes ** (1 / 3)), 1)
    bounds = target.regressogram_bound(bins, sizes)

    def fits(x: Floats, y: Floats) -> list[Floats]:
        pairs = zip(_RATE_SIZES.tolist(), bins.tolist(), strict=True)
        return [smoothers.regressogram(x[:n], y[:n], _FINE, int(j)) for n, j in pairs]

    shown = fits(*target.draw(np.random.default_rng(seed), _RATE_SIZES[-1]))
    picture = target.chart(
        "Two fits",
        Curve(_FINE[::5], shown[2][::5], colour=4, name=f"n = {_RATE_SIZES[2]:,}"),
        Curve(_FINE[::5], shown[8][::5], width=2.4, name=f"n = {_RATE_SIZES[8]:,}"),
    )
    for rng, count in batches(_TRIALS, 2, 10, seed, context):
        for _ in range(count):
            found.append(((fits(*target.draw(rng, _RATE_SIZES[-1])) - truth) ** 2).mean(axis=1))
        means = np.mean(found, axis=0)
        slope, guide = _slope(sizes[4:], means[4:]), means[-1] * (sizes / sizes[-1]) ** (-2 / 3)
        curves = (
            Curve(sizes, bounds, width=3, colour="risk", name="bound"),
            Curve(sizes, guide, dashed=True, colour="muted", name="slope −⅔"),
            Dots(sizes, means, 11, name="measured"),
        )
        scales = Scale("points n", log=True), Scale("mean squared error", log=True)
        numbers = (
            Number("slope", slope, "slope; −⅔ in theory"),
            Number("error", means[-1], f"error at n = {_RATE_SIZES[-1]:,}"),
            Number("regressogram", bounds[-1], "its bound", "risk"),
            Number("bins", bins[-1], "bins there", "muted"),
        )
        reading = (
            "Wide bins miss the target's slope, and narrow ones hold too few points. Bins in "
            "proportion to the cube root of n balance the two, so eight times the points quarter "
            "the error. The bound must allow for a target that is at its steepest everywhere."
        )
        charts = picture, Chart(*scales, curves, f"Over {len(found)} samples")
        yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)


def oracle(
    target: TargetFunction, width: float, lam: float, delta: float, seed: int, context: Context
) -> Iterator[Outcome]:
    """Simulates kernel ridge as n grows, and compares it with its oracle inequality."""
    sizes, truth, found = floats(_ORACLE_SIZES), target.at(PLACES), []
    largest = target.height + math.sqrt(3) * target.noise
    bounds, longest = smoothers.krr_oracle(largest, lam, sizes, delta), largest / math.sqrt(lam)

    def fit(x: Floats, y: Floats) -> tuple[Floats, float, float]:
        """Its values, its J less the noise's variance, and its norm."""
        values, square = smoothers.kernel_ridge(x, y, PLACES, width, lam)
        return values, float(((values - truth) ** 2).mean()) + lam * square, math.sqrt(square)

    # With the whole distribution for its sample, kernel ridge minimises J itself.
    best, least, _ = fit(PLACES, truth)
    x, y = target.draw(np.random.default_rng(seed), 64)
    picture = target.chart(
        "One fit to 64 points",
        Dots(x, y, 7, colour="muted"),
        Curve(PLACES, best, dashed=True, width=2.6, colour=4, name="the oracle"),
        Curve(PLACES, fit(x, y)[0], width=3, name="kernel ridge"),
    )
    for rng, count in batches(_TRIALS, 2, 8, seed, context):
        for x, y in (target.draw(rng, _ORACLE_SIZES[-1]) for _ in range(count)):
            found.append([fit(x[:n], y[:n])[1:] for n in _ORACLE_SIZES])
        excess, norm = floats(found)[..., 0] - least, floats(found)[..., 1].max()
        high = np.quantile(excess, 1 - delta, axis=0)
        curves = (
            Curve(sizes, bounds, width=3, colour="risk", name="bound"),
            Dots(np.tile(sizes, len(excess)), excess.ravel(), 6, opacity=0.25, colour="muted"),
            Curve(sizes, high, width=3, name="1 − δ quantile"),
        )
        scales = Scale("points n", log=True), Scale("J − min J", log=True)
        numbers = (
            Number("excess", high[-1], f"J − min J, n = {_ORACLE_SIZES[-1]}"),
            Number("krr_oracle", bounds[-1], "its bound", "risk"),
            Number("norm", norm, "largest norm"),
            Number("norm_bound", longest, "A/√λ", "muted"),
            Number("least_excess", excess.min()),
        )
        reading = (
            f"The oracle is the best function for this λ, found with the whole distribution; here "
            f"A = {format_number(largest)}. The bound is very loose, but with the Gaussian kernel "
            "it gives consistency if λ tends to 0 more slowly than 1/√n. In this chart λ stays "
            "fixed."
        )
        charts = picture, Chart(*scales, curves, f"Over {len(found)} samples")
        yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)
