"""This lab shows how the noise near the boundary sets the rate at which ERM learns.

ERM, or empirical risk minimisation, picks the rule with the fewest training errors.
"""

from collections.abc import Callable, Iterator

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.data.points import Points
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Layer, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.drawing import class_points, dot, knob, strokes
from slt_core.labs.inputs import batches, delta_setting
from slt_core.spec import number
from slt_core.theory import cuts

_SOURCE = "Bousquet, lecture 2"
_VIEWS = {
    "rates": View(
        "Rates",
        ("alpha", "h", "seed"),
        "Tsybakov's condition",
        "If η is seldom near ½ and the Bayes rule is one of the cuts, the excess risk Δ of ERM "
        "falls faster than 1/√n. At α = 1 it falls as 1/n:",
        (
            r"P(|2\eta-1|\leq t)\leq B\,t^{\alpha/(1-\alpha)}",
            r"E\,\Delta\approx C\,n^{-1/(2-\alpha)}",
        ),
        _SOURCE,
        "Drag the knob on η up towards Massart's noise, or down.",
        results={"theory": ("curve.slope −1/(2−α)",), "bayes_risk": ()},
    ),
    "variance": View(
        "Variance",
        ("alpha", "h", "theta"),
        "Variance and excess risk",
        "Under Tsybakov's condition, a rule g with little excess risk Δ seldom differs from the "
        "Bayes rule, so its excess loss f has little variance:",
        (r"E\,f^2=P(g\neq h^{*})\leq c\,\Delta^\alpha",),
        _SOURCE,
        "Drag the knobs to reshape η and to move the cut.",
        results={
            "variance_bound": ("curve.c·Δ^α", "curve.impossible"),
            "c": ("curve.c·Δ^α", "curve.impossible"),
        },
    ),
    "finite": View(
        "A fast bound",
        ("alpha", "h", "delta", "seed"),
        "Bernstein and the union bound",
        "Under Tsybakov's condition, ERM over N rules that include the Bayes rule has, with "
        "probability 1 − δ:",
        (r"\Delta\leq\sqrt{2c\,\Delta^\alpha u}+\frac{4u}{3}", r"u=\frac{\ln(N/\delta)}{n}"),
        _SOURCE + "; the slow bound is Blanchard's Proposition 3.13",
        "Drag the knob on η up towards Massart's noise, or down.",
        results={
            "fast_bound": ("curve.fast bound",),
            "slow_bound": ("curve.slow bound",),
            "misses": (),
        },
    ),
}
_SIZES = floats(2 ** np.arange(4, 13))
_FITTED = _SIZES >= 128
_TRIALS, _RULES, _KNOB = 1500, 2001, 0.4
_POINTS = Scale("points n", (_SIZES[0] / 1.2, _SIZES[-1] * 1.2), log=True)


class NoiseRatesLab(Lab):
    """This lab learns rules x > θ on a line, under Tsybakov's noise condition.

    The condition limits how often η(x) = P(Y = +1 | x) is near ½.
    """

    name = "noise_rates"
    title = "Noise and rates"
    synonyms = ("fast rates",)
    question = "When does learning go faster than 1/√n?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    alpha: float = number(0.7, "Exponent α", "1 is Massart's condition: η jumps over ½.", (0.2, 1))
    h: float = number(0.8, "Strength h", "|2η − 1| at the edges.", (0.2, 1))
    theta: float = number(-0.4, "Cut θ", "The rule says +1 where x > θ.", (-1, 1))
    delta: float = delta_setting()

    @property
    def noise(self) -> Tsybakov:
        return Tsybakov(h=self.h, alpha=self.alpha)

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key != "alpha":
            return self.slid(key, x)
        share = np.clip((2 * y - 1) / self.h, 1e-9, 1)
        return self.slid(key, float(1 / (1 + np.log(share) / np.log(_KNOB))))

    def _eta_chart(self, *extra: Layer) -> Chart:
        x, at = np.linspace(-1, 1, 200) ** 3, floats([_KNOB])
        layers = (
            *extra,
            Guide(0.5, vertical=False, dashed=True, colour="muted"),
            Curve(x, self.noise.chance(x, x), width=3, colour="bayes", name="η"),
            knob("alpha", _KNOB, self.noise.chance(at, at)[0], "y", 0.01),
        )
        return Chart(Scale("x", (-1, 1)), Scale("η", (-0.06, 1.06)), layers, "The chance η of +1")

    def _sample_chart(self) -> Chart:
        sample = cuts.Samples.draw(self.noise, np.random.default_rng(self.seed), 1, 80)
        labels = (sample.signs[0] > 0) * 1
        return self._eta_chart(
            *class_points(Points(np.column_stack([sample.x[0], labels]), labels), 7)
        )

    def _simulate(
        self, learn: Callable[[cuts.Samples], Floats], context: Context
    ) -> Iterator[Floats]:
        """The cuts learnt so far; shape (trials, sizes)."""
        found = np.empty((0, len(_SIZES)))
        for rng, count in batches(_TRIALS, 12, 100, self.seed, context):
            learnt = [learn(cuts.Samples.draw(self.noise, rng, count, int(n))) for n in _SIZES]
            yield (found := np.vstack([found, np.column_stack(learnt)]))

    def show_rates(self, context: Context) -> Iterator[Outcome]:
        theory, sample = -1 / (2 - self.alpha), self._sample_chart()
        for thetas in self._simulate(cuts.Samples.best_cuts, context):
            excess = cuts.excess_risk(self.noise, thetas)
            means = excess.mean(axis=0)
            slope = float(np.polyfit(np.log(_SIZES[_FITTED]), np.log(means[_FITTED]), 1)[0])
            # Only slopes are claimed, so the lines are all drawn through one measured point.
            ratios, anchor = _SIZES / _SIZES[_FITTED][0], means[_FITTED][0]
            curve = (
                Band(
                    _SIZES,
                    *np.quantile(excess, [0.5, 0.9], axis=0),
                    colour="muted",
                    name="median to 90%",
                ),
                Curve(_SIZES, anchor * ratios**-0.5, dashed=True, colour=4, name="slope −½"),
                Curve(_SIZES, anchor / ratios, dashed=True, colour=0, name="slope −1"),
                Curve(
                    _SIZES, anchor * ratios**theory, width=3, colour="risk", name="slope −1/(2−α)"
                ),
                Dots(_SIZES, means, 11, name="mean of ERM"),
            )
            some = thetas[:60]
            spread = Dots(np.tile(_SIZES, len(some)), some.ravel(), 7, opacity=0.3, colour="risk")
            charts = (
                Chart(
                    _POINTS,
                    Scale("excess risk", (1e-4, 0.3), log=True),
                    curve,
                    "ERM over the cuts x > θ",
                ),
                sample,
                Chart(_POINTS, Scale("θ", (-1, 1)), (spread,), "Where it cuts"),
            )
            numbers = (
                Number("slope", slope, "measured slope"),
                Number("theory", theory, "−1/(2−α)", "risk"),
                Number("bayes_risk", float(cuts.true_risk(self.noise, 0)), "Bayes risk", "bayes"),
            )
            reading = (
                f"Over {len(thetas):,} samples of each size from {_SIZES[_FITTED][0]:.0f} up, "
                f"ten times the points divide the excess risk by {10**-slope:.1f}. The theory "
                f"says {10**-theory:.1f} for large n, and a bound that ignores the noise says 3.2."
            )
            yield Outcome(charts, numbers, reading, progress=len(thetas) / _TRIALS)

    def show_variance(self, context: Context) -> Iterator[Outcome]:
        noise, theta, alpha, c = self.noise, self.theta, self.alpha, cuts.noise_constant(self.noise)
        excess, differs = float(cuts.excess_risk(noise, theta)), abs(theta) / 2
        # Other rules: the Bayes rule, reversed on an interval.
        ends = np.sort(np.random.default_rng(0).uniform(-1, 1, (250, 2)))
        others = (
            np.diff(np.sign(ends) * cuts.excess_risk(noise, ends))[:, 0],
            np.diff(ends)[:, 0] / 2,
        )
        deltas = self.h * alpha * np.linspace(0, 1, 80) ** 4
        thetas = np.linspace(0, 1, 60)
        cloud = (
            Band(deltas, c * deltas**alpha, np.ones(80), colour="error", name="impossible"),
            Dots(*others, 6, opacity=0.5, colour="muted", name="other rules"),
            Curve(deltas, c * deltas**alpha, width=3, colour="risk", name="c·Δ^α"),
            Curve(cuts.excess_risk(noise, thetas), thetas / 2, name="cuts"),
            dot(excess, differs, 4, "your cut", 14),
        )
        xs, ts = np.linspace(0, theta, 60), np.linspace(0, 1, 101)
        wrong = Band(xs, np.full(60, 0.5), noise.chance(xs, xs), colour="error", name="excess risk")
        line = Curve(*strokes(theta, [[-1, 2]]), colour=4, name="your cut")
        near = (abs(cuts.bias(noise, np.linspace(0.0005, 0.9995, 1000))) <= ts[:, None]).mean(
            axis=1
        )
        charts = (
            Chart(
                Scale("excess risk Δ", (0, deltas[-1])),
                Scale("E f²", (0, 1)),
                cloud,
                "Variance against excess risk",
            ),
            self._eta_chart(wrong, line, knob("theta", theta, 0.5)),
            Chart(
                Scale("t", (0, 1)),
                Scale("P(|2η − 1| ≤ t)", (0, 1.02)),
                (Curve(ts, near, width=3, colour="bayes", name="chance"),),
                "How often η is near ½",
            ),
        )
        numbers = (
            Number("excess_risk", excess, "excess risk Δ"),
            Number("variance", differs, "E f²", 4),
            Number("variance_bound", c * excess**alpha, "c·Δ^α", "risk"),
            Number("c", c, "c", "muted"),
        )
        reading = (
            f"This cut differs from the Bayes rule on {differs:.1%} of the points, and that "
            f"costs {format_number(excess)}. The nearer α is to 1, the straighter the curve: good "
            "rules then have small variance, and Bernstein's inequality tells them apart sooner."
        )
        yield Outcome(charts, numbers, reading)

    def show_finite(self, context: Context) -> Iterator[Outcome]:
        grid, sample = np.linspace(-1, 1, _RULES), self._sample_chart()
        sizes = np.geomspace(_SIZES[0], 1e6, 50)
        fast = cuts.fast_rate_bound(self.noise, _RULES, np.append(sizes, _SIZES), self.delta)
        slow = cuts.slow_rate_bound(_RULES, np.append(sizes, _SIZES), self.delta)
        for thetas in self._simulate(lambda s: grid[s.errors_at(grid).argmin(axis=1)], context):
            excess = cuts.excess_risk(self.noise, thetas)
            high = np.quantile(excess, 1 - self.delta, axis=0)
            missed = (excess > fast[50:]).mean(axis=0).max()
            curves = (
                Curve(sizes, slow[:50], width=3, colour=4, name="slow bound"),
                Curve(sizes, fast[:50], width=3, colour="risk", name="fast bound"),
                Dots(_SIZES, high, 11, name="measured, 1 − δ quantile"),
            )
            scales = (
                Scale("points n", (10, 1e6), log=True),
                Scale("excess risk", (1e-5, 3), log=True),
            )
            numbers = (
                Number("quantile", high[-1], f"measured, n = {_SIZES[-1]:,.0f}"),
                Number("fast_bound", fast[-1], "fast bound", "risk"),
                Number("slow_bound", slow[-1], "slow bound", 4),
                Number("misses", missed, "fast bound fails", "error", f"{missed:.1%}"),
            )
            reading = (
                "The slow bound falls as 1/√n whatever the noise. The fast one knows that good "
                "rules have small variance, and for large n falls with slope "
                f"{format_number(-1 / (2 - self.alpha), 2)}. Both pay for all {_RULES:,} rules as "
                "if they were unrelated."
            )
            charts = Chart(*scales, curves, f"ERM over {_RULES:,} cuts"), sample
            yield Outcome(charts, numbers, reading, progress=len(thetas) / _TRIALS)
