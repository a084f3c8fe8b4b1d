"""This lab shows that only the rules of small risk matter, and that there are few of them."""

import functools
import math
from collections.abc import Iterator

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Guide, Scale
from slt_core.generators import Generator
from slt_core.labs.base import Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.drawing import class_points, fan, histogram, knob, plane
from slt_core.labs.inputs import batches, data_setting, delta_setting, distribution_of, points_of
from slt_core.labs.local_rademacher.charts import (
    DRAWS,
    RADII,
    RADIUS,
    SMALLEST,
    diagonal,
    rates_chart,
)
from slt_core.labs.local_rademacher.kernel import kernel_ball
from slt_core.labs.recall import key_of, recalled, resumed
from slt_core.spec import number
from slt_core.theory import localisation as local
from slt_core.theory.growth import log_growth_cover
from slt_core.theory.localisation import LINES, LocalLines
from slt_core.theory.population import population_of

_VIEWS = {
    "ball": View(
        "The ball",
        ("data", "n", "r", "seed"),
        "The fixed point",
        "Keep the losses f with a mean square of at most r, and scale the others down until they "
        "fit. This star hull's average ψ is sub-root. For N rules:",
        (
            r"\psi(r)=E_\sigma\sup_{P_nf^2\leq r}\frac{1}{n}\sum_i\sigma_i f(z_i)",
            r"r^{*}=\psi(r^{*})\leq\frac{2\ln(N+1)}{n}",
        ),
        "Bousquet, lecture 2; the bound is the finite-class lemma",
        "Drag the knob to shrink the ball.",
        results={"fixed_point": ("curve.r*",), "fixed_point_bound": ()},
    ),
    "normalised": View(
        "Normalised deviations",
        ("data", "n", "r", "delta", "seed"),
        "Relative deviations",
        "The largest gaps belong to risks near ½. Dividing by √R allows small risks less. With "
        "probability 1 − δ, every rule has:",
        (r"\frac{R-\hat{R}}{\sqrt{R}}\leq 2\sqrt{\frac{\ln\Gamma(2n)+\ln(4/\delta)}{n}}",),
        "Bousquet, lecture 2 (Vapnik and Chervonenkis)",
        "Drag the knob to keep only the rules of risk r or less.",
        results={"normalised": ("curve.c·√R", "curve.normalised"), "bound": ("curve.bound",)},
    ),
    "kernel": View(
        "Eigenvalues",
        ("data", "n", "sigma", "r", "seed"),
        "A kernel's unit ball",
        "Where the mean of f² is at most r, the average is at most ψ(r). No eigenvalue λ of G/n "
        "counts in it for more than r:",
        (
            r"\psi(r)=\sqrt{\frac{2}{n}\sum_j\min(r,\lambda_j)}",
            r"r^{*}\leq\min_h\,\frac{2h}{n}+\sqrt{\frac{2}{n}\sum_{j>h}\lambda_j}",
        ),
        "Bousquet, lecture 4 (Mendelson)",
        "Drag either knob to move r.",
        results={
            "psi": ("curve.ψ",),
            "fixed_point": ("curve.r*",),
            "global_psi": ("curve.global",),
        },
    ),
}
_TRIALS, _MOST_LINES = 1000, 150
_SIZES = (12, 25, 50, 100, 200, 400, 800)


@functools.lru_cache(maxsize=4)
def _risks(generator: Generator) -> Floats:
    population = population_of(generator)
    return local.line_risks(population.xy, population.joint)


class LocalRademacherLab(Lab):
    """This lab measures local Rademacher averages and finds their fixed point.

    A local average ψ(r) takes in only the functions whose mean square is at most r, and its fixed
    point is the r at which ψ(r) = r.
    """

    name = "local_rademacher"
    title = "Local Rademacher averages"
    question = "Why pay for the whole class, when only its good rules matter?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    data: str = data_setting("separable")
    n: int = number(150, "Points n", "In the sample.", (10, 800), log=True)
    sigma: float = number(1.0, "Width σ", "Of the Gaussian kernel.", (0.02, 5), log=True)
    r: float = number(0.15, "Radius r", "The largest mean f² in the ball.", (SMALLEST, 1), log=True)
    delta: float = delta_setting()

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        return self.slid("r", y if key == "level" else x)

    def _lines(self, points: Points) -> LocalLines:
        return LocalLines.on(points, np.random.default_rng(self.seed), DRAWS)

    def _line_rates(self, points: Points, context: Context) -> Chart:
        sizes, found = sorted({min(size, len(points)) for size in _SIZES}), []
        for size in sizes:
            context.checkpoint()
            lines = self._lines(points.first(size))
            found.append((lines.plain(1).item(), lines.fixed_point()))
        return rates_chart(sizes, floats(found)[:, 0], floats(found)[:, 1], "Two rates")

    def show_ball(self, context: Context) -> Iterator[Outcome]:
        points, many = (points_of(self.data, n, self.seed, context) for n in (self.n, _SIZES[-1]))
        lines = recalled(("ball", key_of(points), self.seed), lambda: self._lines(points))
        rates = recalled(
            ("rates", key_of(many), self.seed), lambda: self._line_rates(many, context)
        )
        r, fixed, whole = self.r, lines.fixed_point(), lines.plain(1).item()
        bound, here = 2 * math.log(len(LINES) + 1) / len(points), lines.star(r).item()
        kept = np.flatnonzero(lines.errors <= r)
        shown = kept[:: len(kept) // _MOST_LINES + 1]
        name = "in the ball" if len(shown) == len(kept) else f"{len(shown)} of those in the ball"
        picture = (
            Curve(*fan(LINES[shown]), width=1, opacity=0.45, colour="risk", name=name),
            *class_points(points, 8),
        )
        curves = (
            Guide(whole, vertical=False, dashed=True, colour=4, name="global"),
            Curve(RADII, lines.plain(RADII), name="class"),
            Curve(RADII, lines.star(RADII), width=3, colour="risk", name="star hull"),
            *diagonal(fixed),
            knob("r", r, max(here, 1e-3)),
        )
        charts = (
            plane("Lines with a training error of r or less", picture),
            Chart(RADIUS, Scale("ψ(r)", (1e-3, 0.5), log=True), curves, "Average"),
            rates,
        )
        numbers = (
            Number("local", here, "local average ψ(r)", "risk"),
            Number("global", whole, "global, of the losses", 4),
            Number("fixed_point", fixed, "fixed point r*", "bayes"),
            Number("fixed_point_bound", bound, "its bound", "muted"),
            Number("in_ball", len(kept)),
        )
        reading = (
            f"The ball holds {len(kept):,} of {len(LINES):,} fixed lines; for the 0-1 loss, mean "
            "f² is the training error. The global average falls as 1/√n, and the fixed point about "
            "as 1/n. Up to constants, the fixed point is what a rule with few errors pays."
        )
        yield Outcome(charts, numbers, reading)

    def _gaps(self, generator: Generator, seed: int) -> Floats:
        points = generator.sample(self.n, seed)
        joint = np.eye(2)[:, points.labels] / self.n
        return _risks(generator) - local.line_risks(generator.box.to_unit(points.xy), joint)

    def _simulate(self, generator: Generator, context: Context) -> Iterator[Floats]:
        """For each sample so far: the largest normalised gap, its rule's risk, the plain one's."""
        risks, found = _risks(generator), []
        for rng, count in batches(_TRIALS, 20, 100, self.seed, context):
            for seed in rng.integers(2**31, size=count).tolist():
                gaps = self._gaps(generator, seed)
                scaled = gaps / np.sqrt(risks.clip(1e-12))
                found.append((scaled.max(), risks[scaled.argmax()], risks[gaps.argmax()]))
            yield floats(found)

    def show_normalised(self, context: Context) -> Iterator[Outcome]:
        generator, n = distribution_of(self.data, context), self.n
        risks, gaps = _risks(generator), self._gaps(generator, self.seed)
        scaled, kept, grid = gaps / np.sqrt(risks.clip(1e-12)), risks <= self.r, RADII
        bound = 2 * math.sqrt((log_growth_cover(2 * n, 3) + math.log(4 / self.delta)) / n)
        reach, edges, across = 2.2 / math.sqrt(n), np.linspace(0, 1, 21), (-0.03, 1.03)
        near = float(gaps[kept].max()) if kept.any() else None
        cloud = (
            Dots(risks[~kept], gaps[~kept], 5, opacity=0.4, colour="muted", name="a line"),
            Dots(risks[kept], gaps[kept], 6, colour="risk", name="in the ball"),
            Guide(gaps.max(), vertical=False, dashed=True, colour=4, name="largest gap"),
            Curve(grid, scaled.max() * np.sqrt(grid), width=3, colour="bayes", name="c·√R"),
            Guide(self.r, dashed=True, colour="muted"),
            knob("r", self.r, -0.85 * reach),
        )
        key = self.name, generator, n, self.seed
        for found in resumed(key, self._simulate(generator, context)):
            shares = np.histogram(found[:, 1], edges)[0] / len(found)
            where = (
                histogram(found[:, 2], edges, 1, "plain"),
                Curve(
                    edges.repeat(2)[1:-1],
                    shares.repeat(2),
                    width=3,
                    colour="bayes",
                    name="normalised",
                ),
            )
            largest = (
                histogram(found[:, 0], np.linspace(0, 1.1 * bound, 50), "bayes"),
                Guide(bound, colour="risk", name="bound"),
            )
            charts = (
                Chart(
                    Scale("true risk R", across),
                    Scale("true risk − training error", (-reach, reach)),
                    cloud,
                    f"{len(LINES):,} lines on one sample",
                ),
                Chart(Scale("its true risk", across), Scale("share"), where, "The worst line"),
                Chart(Scale("largest gap/√R"), Scale("share"), largest, f"{len(found):,} samples"),
            )
            numbers = (
                Number("gap", gaps.max(), "largest gap", 4),
                Number("local_gap", near, "in the ball", "risk"),
                Number("normalised", scaled.max(), "largest gap/√R, c", "bayes"),
                Number("bound", bound, "bound on c", "muted"),
                Number("misses", (found[:, 0] > bound).mean()),
            )
            reading = (
                f"The plain gap is typically largest at a risk of {np.median(found[:, 2]):.2f}, "
                f"and the gap over √R at {np.median(found[:, 1]):.2f}. A flat bound charges every "
                "rule for the worst of them. One of the shape c·√R charges good rules less."
            )
            yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)

    def show_kernel(self, context: Context) -> Iterator[Outcome]:
        points = points_of(self.data, self.n, self.seed, context)
        yield kernel_ball(points, self.sigma, self.r, self.seed, context)
