"""How far the error on n test points strays from the true risk."""

from collections.abc import Iterator

import numpy as np

from slt_core.arrays import Floats, floats
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Layer, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.drawing import bars, histogram, knob, strokes
from slt_core.labs.inputs import batches, delta_setting
from slt_core.spec import choice, number
from slt_core.theory import binomial, cuts
from slt_core.theory.tails import hoeffding_width
from slt_core.wording import figure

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
    ),
    "intervals": View(
        "Intervals",
        ("n", "p", "delta", "method", "seed"),
        "Clopper–Pearson",
        "After e errors, this upper limit is at least p with probability 1 − δ, whatever n and p:",
        (r"U=\max\{u : P(\mathrm{Bin}(n,u)\leq e)\geq\delta\}",),
        "Blanchard, Proposition 3.1",
        "Drag the knob to move p.",
    ),
    "mcdiarmid": View(
        "McDiarmid",
        ("n", "t", "seed"),
        "McDiarmid's inequality",
        "One point moves the largest gap Z by at most 1/n, so Z stays near its mean:",
        (r"Z=\sup_\theta\,(R(\theta)-\hat R(\theta))", r"P(Z-E\,Z\geq t)\leq e^{-2nt^2}"),
        "Blanchard, Theorem 6.2 and Proposition 6.4",
        "Drag the knob to move t.",
    ),
}
_METHODS = {"normal": "Normal", "clopper_pearson": "Clopper–Pearson", "hoeffding": "Hoeffding"}
_METHOD_COLOURS: dict[str, Colour] = {"normal": 4, "clopper_pearson": "risk", "hoeffding": 0}
_TAILS = {
    "Exact": binomial.tail_exact,
    "Chernoff": binomial.tail_chernoff,
    "Bennett": binomial.tail_bennett,
    "Bernstein": binomial.tail_bernstein,
    "Hoeffding": binomial.tail_hoeffding,
}
_TAIL_COLOURS: tuple[Colour, ...] = ("ink", "risk", 3, 4, 0)
_FLOOR, _TESTS, _TRIALS = 1e-8, 100, 4000


class Concentration(Lab):
    name = "concentration"
    title = "Concentration"
    question = "How far can a test error stray from the true risk?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    n: int = number(100, "Points n", "The size of each sample.", (2, 2000), log=True)
    p: float = number(0.2, "True risk p", "The chance of an error.", (0.002, 0.98), log=True)
    t: float = number(0.08, "Deviation t", "How far off counts as far.", (0.001, 0.5))
    delta: float = delta_setting()
    method: str = choice("normal", "Limit", "How the upper limit is computed.", _METHODS)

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
        by_n: list[Layer] = [Curve(sizes, binomial.tail_exact(sizes, p, t))]
        for (name, tail), colour in list(zip(_TAILS.items(), _TAIL_COLOURS, strict=True))[1:]:
            by_t.append(Curve(ts, tail(n, p, ts), width=2.4, name=name, colour=colour))
            by_n.append(Curve(sizes, tail(sizes, p, t), colour=colour))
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
            f"A classifier with risk {figure(p)} scores {figure(round(p - t, 9))} or less on {n:,} "
            f"points with probability {figure(at['Exact'])}. Hoeffding allows for the largest "
            f"variance, 0.25, where the others use the true {figure(p * (1 - p), 2)}."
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
            f"With {figure(mean)} errors expected, the {closer} law is the closer. Good "
            "classifiers "
            "make few errors, which is just where the normal approximation is at its worst."
        )
        yield Outcome(charts, numbers, reading)

    def show_intervals(self, context: Context) -> Iterator[Outcome]:
        n, p, delta, counts = self.n, self.p, self.delta, np.arange(self.n + 1)
        limits = {
            "normal": binomial.normal_upper(counts, n, delta),
            "clopper_pearson": binomial.clopper_pearson(counts, n, delta),
            "hoeffding": counts / n + hoeffding_width(delta, n),
        }
        ps = np.append(np.geomspace(0.002, 0.98, 240), p)
        # Below 1 a limit grows with the count, so the counts that miss are the smallest.
        coverage = {
            key: 1 - binomial.at_most(upper.clip(max=1).searchsorted(ps) - 1, n, ps)
            for key, upper in limits.items()
        }
        errors = binomial.at_most(counts, n, p).searchsorted(
            np.random.default_rng(self.seed).random(_TESTS)
        )
        upper, rows = limits[self.method][errors].clip(max=1), np.arange(1.0, _TESTS + 1)
        ends, missed = np.column_stack([errors / n, upper]), upper < p
        tests = (
            Curve(*strokes(ends[~missed], rows[~missed, None]), colour="bound", name="covers p"),
            Curve(
                *strokes(ends[missed], rows[missed, None]), width=3, colour="error", name="misses"
            ),
            Dots(errors / n, rows, 4, name="test error"),
            Dots(upper[missed], rows[missed], 7, colour="error"),
            Guide(p, colour="risk", name="p"),
        )
        curves = (
            *(
                Curve(ps[:-1], coverage[key][:-1], colour=_METHOD_COLOURS[key], name=title)
                for key, title in _METHODS.items()
            ),
            Guide(1 - delta, upright=False, dashed=True, name="1 − δ"),
            knob("p", p, coverage[self.method][-1]),
        )
        title = f"{_TESTS} tests, each from its error to its upper limit"
        risks = Scale("true risk p", (0.002, 1), log=True)
        charts = (
            Chart(Scale("risk"), Scale("test", (0, _TESTS + 1)), tests, title),
            Chart(risks, Scale("chance of covering p", (0, 1.02)), curves, "Exact coverage"),
        )
        numbers = (
            Number("misses", missed.sum(), f"misses in {_TESTS}", "error"),
            *(
                Number(
                    f"coverage_{key}", c[-1], _METHODS[key], _METHOD_COLOURS[key], f"{c[-1]:.1%}"
                )
                for key, c in coverage.items()
            ),
        )
        reading = (
            f"The {_METHODS[self.method]} limit covers p with probability "
            f"{coverage[self.method][-1]:.1%}, against a promised {1 - delta:.1%}. The normal "
            "limit "
            "collapses when np is small: after no errors it claims that the risk is 0."
        )
        yield Outcome(charts, numbers, reading)

    def show_mcdiarmid(self, context: Context) -> Iterator[Outcome]:
        n, t, noise = self.n, self.t, Tsybakov(h=0.6, alpha=0.6)
        thetas, gaps, width = np.linspace(-1, 1, 81), np.empty(0), 2.2 / np.sqrt(n)
        ts, risks = np.linspace(0, max(width, t), 80), list[Layer]()
        for rng, count in batches(_TRIALS, 100, 200_000 // n, self.seed, context):
            samples = cuts.Samples.draw(noise, rng, count, n)
            gaps = np.append(gaps, samples.largest_gaps(noise))
            risks = risks or [
                *(Curve(*samples.staircase(i), width=1, colour="bound") for i in range(1, 6)),
                Curve(*samples.staircase(), name="training errors"),
                Curve(
                    thetas, cuts.true_risk(noise, thetas), width=3, colour="risk", name="true risk"
                ),
            ]
            mean, bound = gaps.mean(), float(binomial.tail_hoeffding(n, 0, t))
            share = float((gaps - mean >= t).mean())
            tails = (
                Curve(ts, floats((gaps - mean >= ts[:, None]).mean(axis=1)), name="simulated"),
                Curve(ts, binomial.tail_hoeffding(n, 0, ts), colour="risk", name="McDiarmid"),
                Guide(t, dashed=True, colour="muted"),
                knob("t", t, max(bound, 1e-4)),
            )
            law = histogram(gaps, np.linspace(-width / 3, width, 41)), Guide(mean, name="mean")
            chance = Scale("probability", (1e-4, 1), log=True)
            charts = (
                Chart(
                    Scale("cut θ", (-1, 1)),
                    Scale("risk"),
                    tuple(risks),
                    "Rules x > θ on six samples",
                ),
                Chart(Scale("Z"), Scale("share"), law, f"The largest gap Z, {len(gaps):,} times"),
                Chart(Scale("deviation t", (0, ts[-1])), chance, tails, "Z beyond its mean"),
            )
            numbers = (
                Number("mean_gap", mean, "mean of Z"),
                Number("tail_simulated", share, "t or more above it"),
                Number("tail_mcdiarmid", bound, "McDiarmid", "risk"),
            )
            reading = (
                f"Z is a maximum over infinitely many rules, yet it concentrates like one average: "
                f"it exceeded its mean by {figure(t)} in {share:.2%} of the samples, and the "
                f"inequality allows {bound:.2%}. What is left to bound is the mean itself."
            )
            yield Outcome(charts, numbers, reading, progress=len(gaps) / _TRIALS)
