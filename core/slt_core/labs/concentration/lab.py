"""This lab shows how far the error on n test points strays from the true risk."""

from collections.abc import Iterator

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.common.formatting import format_number
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Layer, Scale
from slt_core.labs.base import Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.concentration.intervals import METHODS, intervals
from slt_core.labs.concentration.mcdiarmid import largest_gap
from slt_core.labs.drawing import bars, knob
from slt_core.labs.inputs import delta_setting
from slt_core.spec import choice, number
from slt_core.theory import binomial

_VIEWS = {
    "tails": View(
        "Tails",
        ("n", "p", "t"),
        "Chernoff and Hoeffding",
        "A fixed classifier with risk p is tested on n points. Its test error is seldom far "
        "below p:",
        (r"P(p-\hat p\geq t)\leq e^{-n\,\mathrm{kl}(p-t,\,p)}\leq e^{-2nt^2}",),
        "Blanchard, Proposition 3.4 and Corollary 3.9; Bousquet, lecture 2",
        "Drag the knobs to move t and n.",
        results={
            "tail_chernoff": ("curve.Chernoff",),
            "tail_bennett": ("curve.Bennett",),
            "tail_bernstein": ("curve.Bernstein",),
            "tail_hoeffding": ("curve.Hoeffding",),
        },
    ),
    "limits": View(
        "Normal or Poisson",
        ("n", "p"),
        "Two limits of the binomial",
        "The number of errors looks normal if p stays fixed as n grows, and Poisson if np does:",
        (
            r"\frac{\mathrm{Bin}(n,p)-np}{\sqrt{np(1-p)}}\to N(0,1)",
            r"\mathrm{Bin}(n,c/n)\to\mathrm{Poisson}(c)",
        ),
        "Blanchard, §3.1; Bousquet, lecture 2",
        "Drag the knob to move p.",
        results={
            "normal_distance": ("curve.to the normal",),
            "poisson_distance": ("curve.to the Poisson",),
        },
    ),
    "intervals": View(
        "Intervals",
        ("n", "p", "delta", "method", "seed"),
        "Upper limits on the risk",
        "After e errors, a limit U should be at least p with probability 1 − δ. The normal one "
        "can fall short of that. Clopper–Pearson's never does:",
        (
            r"U_{\mathrm{normal}}=\hat p+z_{1-\delta}\sqrt{\hat p(1-\hat p)/n}",
            r"U_{\mathrm{CP}}=\max\{u : P(\mathrm{Bin}(n,u)\leq e)\geq\delta\}",
        ),
        "Blanchard, Proposition 3.1",
        "Drag the knob to move p.",
        results={
            "coverage_normal": ("curve.Normal",),
            "coverage_clopper_pearson": ("curve.Clopper–Pearson",),
            "coverage_hoeffding": ("curve.Hoeffding",),
        },
    ),
    "mcdiarmid": View(
        "McDiarmid",
        ("n", "t", "seed"),
        "McDiarmid's inequality",
        "One point moves the largest gap Z by at most 1/n, so Z stays near its mean:",
        (r"Z=\sup_\theta\,(R(\theta)-\hat R(\theta))", r"P(Z-E\,Z\geq t)\leq e^{-2nt^2}"),
        "Blanchard, Theorem 6.2 and Proposition 6.4",
        "Drag the knob to move t.",
        results={"tail_mcdiarmid": ("curve.McDiarmid",)},
    ),
}
_TAILS = {
    "Exact": binomial.tail_exact,
    "Chernoff": binomial.tail_chernoff,
    "Bennett": binomial.tail_bennett,
    "Bernstein": binomial.tail_bernstein,
    "Hoeffding": binomial.tail_hoeffding,
}
_TAIL_COLOURS: tuple[Colour, ...] = ("ink", "risk", 3, 4, 0)
_FLOOR = 1e-8


class ConcentrationLab(Lab):
    """This lab compares the binomial law of a test error with its bounds and approximations.

    A last view applies McDiarmid's inequality to a whole class of rules.
    """

    name = "concentration"
    title = "Concentration"
    synonyms = "law of large numbers", "tail bounds"
    question = "How far can a test error stray from the true risk?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    n: int = number(100, "Points n", "The size of each sample.", (2, 2000), log=True)
    p: float = number(0.2, "True risk p", "The chance of an error.", (0.002, 0.98), log=True)
    t: float = number(0.08, "Deviation t", "How far off counts as far.", (0.001, 0.5))
    delta: float = delta_setting()
    method: str = choice("normal", "Limit", "How the upper limit is computed.", METHODS)

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        return self.slid("t", self.p - x) if key == "cutoff" else self.slid(key, x)

    def _likely_counts(self, reach: float) -> Floats:
        mean, spread = self.n * self.p, reach * np.sqrt(self.n * self.p) + 2
        return np.arange(max(int(mean - spread), 0), min(int(mean + spread), self.n) + 1.0)

    def show_tails(self, context: Context) -> Iterator[Outcome]:
        n, p, t = self.n, self.p, min(self.t, self.p)
        at = {name: float(tail(n, p, t)) for name, tail in _TAILS.items()}
        ts, sizes = np.linspace(0, min(p, 0.5), 90), np.unique(np.geomspace(2, 2000, 70).round())
        # The exact tail is a staircase, with a step at each possible count.
        steps = p - np.arange(int(n * p + 1e-9), -1, -1) / n
        corners = np.append(0, steps).repeat(2)[1:-1], binomial.tail_exact(n, p, steps).repeat(2)
        by_t: list[Layer] = [Curve(*corners, width=3, name="Exact")]
        by_n: list[Layer] = [Curve(sizes, binomial.tail_exact(sizes, p, t), name="Exact")]
        for (name, tail), colour in list(zip(_TAILS.items(), _TAIL_COLOURS, strict=True))[1:]:
            by_t.append(Curve(ts, tail(n, p, ts), width=2.4, name=name, colour=colour))
            by_n.append(Curve(sizes, tail(sizes, p, t), name=name, colour=colour))
        height, chance = max(at["Exact"], _FLOOR), Scale("probability", (_FLOOR, 1), log=True)
        by_t += [Guide(t, dashed=True, colour="muted"), knob("t", t, height)]
        by_n += [Guide(n, dashed=True, colour="muted"), knob("n", n, height)]
        counts = self._likely_counts(5)
        masses, edges = binomial.mass(counts, n, p), np.append(counts - 0.5, counts[-1] + 0.5) / n
        law = (
            bars(edges, masses),
            bars(edges, masses * (counts <= n * (p - t) + 1e-9), "error", "t or more below p"),
            Guide(p, colour="risk", name="p"),
            Guide(p - t, dashed=True, colour="muted"),
            knob("cutoff", p - t, masses.max() / 2),
        )
        across = Scale("test error", (min(edges[0], p - t), edges[-1]))
        charts = (
            Chart(
                Scale("deviation t", (0, ts[-1])), chance, tuple(by_t), "The tail and its bounds"
            ),
            Chart(across, Scale("probability"), law, "The law of the test error"),
            Chart(Scale("points n", (2, 2000), log=True), chance, tuple(by_n), "As n grows"),
        )
        numbers = tuple(
            Number(f"tail_{name.lower()}", at[name], name * (name != "Bennett"), colour)
            for name, colour in zip(_TAILS, _TAIL_COLOURS, strict=True)
        )
        reading = (
            f"A classifier with risk {format_number(p)} scores {format_number(round(p - t, 9))} or "
            f"less on {n:,} points with probability {format_number(at['Exact'])}. Hoeffding allows "
            "for the largest variance, 0.25, where the others use the true "
            f"{format_number(p * (1 - p), 2)}."
        )
        notice = "An error cannot fall below 0, so t is taken to be p." * (self.t > p)
        yield Outcome(charts, numbers, reading, notice)

    def show_limits(self, context: Context) -> Iterator[Outcome]:
        from scipy.special import gammaln, ndtr, pdtr

        n, p, counts = self.n, self.p, self._likely_counts(4)
        mean, spread = n * p, np.sqrt(n * p * (1 - p))
        xs = np.linspace(counts[0] - 0.5, counts[-1] + 0.5, 120)
        bell = np.exp(-(((xs - mean) / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi))
        poisson = np.exp(counts * np.log(mean) - mean - gammaln(counts + 1))
        law = (
            bars(np.append(counts - 0.5, xs[-1]), binomial.mass(counts, n, p), name="Binomial"),
            Curve(xs, bell, width=2.6, colour=0, name="Normal"),
            Dots(counts, poisson, 9 if len(counts) < 60 else 5, colour=4, name="Poisson"),
        )
        ps = np.append(np.geomspace(0.002, 0.98, 40), p)[:, None]
        spreads = np.sqrt(n * ps * (1 - ps))
        ks = np.floor(n * ps + np.maximum(spreads * 3, 8) * np.linspace(-1, 1, 161)).clip(0, n)
        exact = binomial.at_most(ks, n, ps)
        to_normal = abs(exact - ndtr((ks + 0.5 - n * ps) / spreads)).max(axis=1)
        to_poisson = abs(exact - pdtr(ks, n * ps)).max(axis=1)
        distances = (
            Curve(ps[:-1, 0], to_normal[:-1], width=2.6, colour=0, name="to the normal"),
            Curve(ps[:-1, 0], to_poisson[:-1], width=2.6, colour=4, name="to the Poisson"),
            Guide(p, dashed=True, colour="muted"),
            knob("p", p, max(min(to_normal[-1], to_poisson[-1]), 1e-5)),
        )
        gap = Scale("largest gap between the distribution functions", (1e-5, 1), log=True)
        charts = (
            Chart(Scale("errors", (xs[0], xs[-1])), Scale("probability"), law, "Errors in n tests"),
            Chart(Scale("true risk p", (0.002, 1), log=True), gap, distances, "Which is closer?"),
        )
        numbers = (
            Number("expected_errors", mean, "expected errors np"),
            Number("normal_distance", to_normal[-1], "gap to the normal", 0),
            Number("poisson_distance", to_poisson[-1], "gap to the Poisson", 4),
        )
        closer = "normal" if to_normal[-1] < to_poisson[-1] else "Poisson"
        reading = (
            f"The expected number of errors is {format_number(mean)}, and the {closer} law is the "
            "closer. Good classifiers make few errors, which is just where the normal "
            "approximation is at its worst."
        )
        yield Outcome(charts, numbers, reading)

    def show_intervals(self, context: Context) -> Iterator[Outcome]:
        yield intervals(self.n, self.p, self.delta, self.method, self.seed)

    def show_mcdiarmid(self, context: Context) -> Iterator[Outcome]:
        return largest_gap(self.n, self.t, self.seed, context)
