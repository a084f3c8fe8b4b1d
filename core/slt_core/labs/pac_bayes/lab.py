"""This lab shows the PAC-Bayes bounds, which hold for a distribution over classifiers.

That distribution is the posterior, and its bound grows with its divergence from a fixed prior.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core import _jit, sources
from slt_core.bounds.pac_bayes_kl import PacBayesKl
from slt_core.bounds.pac_bayes_mcallester import McAllester
from slt_core.capacity import Norm
from slt_core.common.arrays import Floats, floats
from slt_core.common.errors import InputError
from slt_core.common.formatting import bound_text, format_number
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.experiments.trials import stream_trials
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Scale
from slt_core.generators import Generator
from slt_core.kernels import Linear
from slt_core.labs.base import Action, Changes, Context, Lab, Number, Outcome, View, view_setting
from slt_core.labs.drawing import class_points, fan, histogram, knob, plane
from slt_core.labs.inputs import data_setting, delta_setting, distribution_of
from slt_core.labs.recall import recalled
from slt_core.learners.logistic import Logistic
from slt_core.risk.true_risk import truth_of
from slt_core.rules.functions import Affine
from slt_core.scene import Scene
from slt_core.spec import number

_FORMULA = (
    r"G\leq\hat{G}+\sqrt{\frac{\mathrm{KL}+\ln(4n/\delta)}{2n-1}}",
    r"\mathrm{kl}(\hat{G},G)\leq\frac{\mathrm{KL}+\ln(2\sqrt{n}/\delta)}{n}",
)
_SOURCE = "Bousquet, lecture 1 (McAllester); the kl form is Langford and Seeger's"
_VIEWS = {
    "posterior": View(
        "Prior and posterior",
        ("data", "n", "mu", "delta", "seed"),
        "The PAC-Bayes bounds",
        "Gibbs's classifier draws a new line for each prediction. With probability 1 − δ, its "
        "risk G obeys, for every posterior at once:",
        _FORMULA,
        _SOURCE,
        "Drag the knob to concentrate the posterior, and the two handles to aim it.",
        results={
            "gibbs_risk": ("curve.true Gibbs risk",),
            "pac_bayes_kl": ("curve.kl form",),
            "pac_bayes_mcallester": ("curve.McAllester",),
            "best_mu": (),
        },
    ),
    "samples": View(
        "Many samples",
        ("data", "n", "delta", "seed"),
        "Choosing μ is free",
        "Each sample gets its own line and the μ that makes its bound least. Each bound still "
        "fails on a share δ of the samples at most:",
        _FORMULA,
        _SOURCE,
        results={
            "gibbs_risk": (
                "curve.true Gibbs risk",
                "curve.middle line's risk",
                "chart.Room to spare",
            ),
            "pac_bayes_kl": ("curve.kl form",),
            "pac_bayes_mcallester": ("curve.McAllester",),
            "misses": ("chart.Room to spare",),
        },
    ),
}
_FAN, _TRIALS = 70, 100
_MUS = np.geomspace(0.1, 60, 36)
_Place = Annotated[float, Field(ge=-1e100, le=1e100)]


def _ends(weights: Floats, box: Box) -> Floats:
    """Two places on the line, with +1 to the right of the way from the first to the second."""
    xs, ys = fan(weights[None], box)
    return box.clip(floats([[2 / 3, 1 / 3], [1 / 3, 2 / 3]]) @ np.column_stack([xs[:2], ys[:2]]))


def _gibbs_risks(generator: Generator, weights: Floats, mus: Floats) -> Floats:
    line = Affine(weights[:2], float(weights[2]), np.zeros(2))
    norm, truth = Norm(line, Linear(), float(np.hypot(*line.w)), line.offset), truth_of(generator)
    # The largest μ of a call sets how many nodes all of them get.
    parts = mus[mus <= 30], mus[mus > 30]
    return floats(
        [risk for part in parts if len(part) for risk in truth.gibbs_risk(norm, part.tolist())]
    )


class PacBayesLab(Lab):
    """This lab sets the PAC-Bayes bounds against the true risk of a line drawn at random.

    The prior and the posterior are Gaussian distributions over the line's weights.
    """

    name = "pac_bayes"
    title = "PAC-Bayes"
    question = "What does it cost to be sure of one line?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    data: str = data_setting("moons")
    n: int = number(200, "Points n", "In the sample.", (8, 2000), log=True)
    mu: float = number(
        6.0,
        "Concentration μ",
        "The prior on (w, b) is N(0, I). The posterior is that, moved by μ towards the line.",
        (0.1, 60),
        log=True,
    )
    delta: float = delta_setting()
    ends: tuple[tuple[_Place, _Place], tuple[_Place, _Place]] | tuple[()] = ()
    """Two places on the posterior's middle line. Without them it is fitted."""

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key == "mu":
            return self.slid(key, x)
        # A fitted line's other end is not in the settings, so the handles' key carries it.
        ends = floats([float(word) for word in key.split()[1:]] or self.ends).reshape(2, 2)
        ends[index] = float(f"{x:.4g}"), float(f"{y:.4g}")
        return {"ends": tuple(map(tuple, ends.tolist()))}

    def actions(self) -> dict[str, Action]:
        fitted = Action("Fit the line", "Aim at logistic regression's line.", {"ends": ()})
        return super().actions() | ({"fit": fitted} if self.view == "posterior" else {})

    def _aim(self, points: Points, box: Box) -> tuple[Floats, Handles]:
        """The unit vector (w, b) of the middle line, and its handles."""
        if self.ends:
            first, second = ends = box.clip(floats(self.ends))
            across = floats([second[1] - first[1], first[0] - second[0]])
            across = across if across.any() else floats([1, 0])
            weights, key = np.append(across, -across @ first), "ends"
        else:
            lines = Logistic().fit(points, box).affine
            if not lines or not lines[0].w.any():
                raise InputError("No line can be fitted to this sample. Resample, or raise n.")
            weights = np.append(lines[0].w, lines[0].offset)
            ends = _ends(weights, box)
            key = "ends " + " ".join(f"{value:.4g}" for value in ends.ravel())
        return weights / np.linalg.norm(weights), Handles(key, ends[:, 0], ends[:, 1])

    def show_posterior(self, context: Context) -> Iterator[Outcome]:
        generator, mu, n = distribution_of(self.data, context), self.mu, self.n
        points, box, mus = generator.sample(n, self.seed), generator.box, np.append(_MUS, mu)
        weights, handles = self._aim(points, box)
        lengths = np.sqrt((points.xy**2).sum(axis=1) + 1)
        margins = floats((2 * points.labels - 1) * (points.xy @ weights[:2] + weights[2]) / lengths)
        errors = floats([_jit.margins.gibbs_error(margins, each) for each in mus.tolist()])
        loose, tight = (
            floats(
                [bound.value(e, m * m / 2, n, self.delta) for e, m in zip(errors, mus, strict=True)]
            )
            for bound in (McAllester, PacBayesKl)
        )
        marked = _MUS[::3]
        key = self.name, generator, weights.tobytes()
        risks = recalled(key, lambda: _gibbs_risks(generator, weights, marked))
        risk, best = _gibbs_risks(generator, weights, mus[-1:]).item(), int(tight[:-1].argmin())
        prior, noise = np.random.default_rng(self.seed).normal(size=(2, _FAN, 3))
        picture = (
            Curve(*fan(prior, box), width=1, opacity=0.3, colour="muted", name="prior"),
            Curve(
                *fan(mu * weights + noise, box),
                width=1,
                opacity=0.6,
                colour="risk",
                name="posterior",
            ),
            *class_points(points.first(600), 7),
            Curve(*fan(weights[None], box), width=3, measure="the central line"),
            Dots(handles.x, handles.y, 12),
            handles,
        )
        curves = (
            Band(_MUS, errors[:-1], tight[:-1], colour="bound"),
            Curve(_MUS, loose[:-1], width=2.6, colour=4, name="McAllester"),
            Curve(_MUS, tight[:-1], width=3, colour="risk", name="kl form"),
            Curve(_MUS, errors[:-1], width=2.6, name="Gibbs error"),
            Dots(marked, risks, 9, colour="bayes", name="true Gibbs risk"),
            Guide(mu, dashed=True, colour="muted"),
            knob("mu", mu, 0.95),
        )
        scales = Scale("concentration μ", (0.085, 70), log=True), Scale("", (0, 1.02))
        charts = plane("Lines drawn at random", picture, box), Chart(*scales, curves, "The trade")
        numbers = (
            Number("gibbs_error", errors[-1], "Gibbs error"),
            Number("gibbs_risk", risk, "true Gibbs risk", "bayes"),
            Number("pac_bayes_kl", tight[-1], "kl bound", "risk", bound_text(tight[-1])),
            Number("pac_bayes_mcallester", loose[-1], "McAllester", 4, bound_text(loose[-1])),
            Number("kl", mu * mu / 2),
            Number("best_mu", _MUS[best]),
        )
        reading = (
            f"The posterior is KL = μ²/2 = {format_number(mu * mu / 2)} nats from the prior. A "
            "narrower fan follows the middle line more closely but costs more, so the bound is "
            "least at a moderate μ. The middle line's own risk is at most twice Gibbs's."
        )
        yield Outcome(charts, numbers, reading)

    def show_samples(self, context: Context) -> Iterator[Outcome]:
        generator = distribution_of(self.data, context)
        scene = replace(Scene(), learner=Logistic(), delta=self.delta, seed=self.seed)
        scene = sources.generate(scene, generator, n=self.n)
        for trials in stream_trials(scene, _TRIALS, checkpoint=context.checkpoint):
            tight, loose = (trials.records[bound.name] for bound in (PacBayesKl, McAllester))
            if not (applied := np.isfinite(tight.values + loose.values + tight.truths)).any():
                raise InputError("The first sample has only one class. Resample, or raise n.")
            order = np.flatnonzero(applied)[tight.values[applied].argsort()]
            ranks, top = np.arange(1.0, len(order) + 1), 1.15 * loose.values[applied].max()
            dots = (
                Band(ranks, tight.truths[order], tight.values[order], colour="bound"),
                Dots(ranks, loose.values[order], 7, colour=4, name="McAllester"),
                Dots(ranks, tight.values[order], 7, colour="risk", name="kl form"),
                Dots(ranks, tight.truths[order], 7, colour="bayes", name="true Gibbs risk"),
                Dots(ranks, trials.true_risk[order], 5, colour="muted", name="middle line's risk"),
            )
            rooms = [(each.values - each.truths)[applied] for each in (tight, loose)]
            edges = np.linspace(min(0, *map(np.min, rooms)), 1.1 * max(map(np.max, rooms)), 36)
            shares = np.histogram(rooms[1], edges)[0] / len(order)
            spare = (
                histogram(rooms[0], edges, "bound", "kl form"),
                Curve(
                    edges.repeat(2)[1:-1], shares.repeat(2), width=2.6, colour=4, name="McAllester"
                ),
                Guide(0, colour="error", name="fails to the left"),
            )
            across = Scale("samples, in order of their bound", (0, len(order) + 1))
            charts = (
                Chart(across, Scale("", (0, top)), dots, "Bounds and truth"),
                Chart(Scale("bound − its true Gibbs risk"), Scale("share"), spare, "Room to spare"),
            )
            misses = tight.misses + loose.misses
            numbers = (
                Number("gibbs_risk", tight.truths[applied].mean(), "mean Gibbs risk", "bayes"),
                Number("pac_bayes_kl", tight.values[applied].mean(), "mean kl form", "risk"),
                Number("pac_bayes_mcallester", loose.values[applied].mean(), "mean McAllester", 4),
                Number("misses", misses, "failures", "error"),
            )
            reading = (
                f"Failures in {len(trials)} samples: {tight.misses} for the kl form and "
                f"{loose.misses} for McAllester's, where each is allowed a share {self.delta:g}. "
                "Each has its own best μ; the Gibbs risks drawn are those at the kl form's."
            )
            yield Outcome(charts, numbers, reading, progress=len(trials) / _TRIALS)
