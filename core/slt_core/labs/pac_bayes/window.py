"""This module shows the view `pac_bayes/window`, in which the user narrows the prior by hand."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from slt_core.bounds.occam_hoeffding import OccamHoeffding
from slt_core.bounds.pac_bayes_mcallester import McAllester
from slt_core.common.arrays import Floats, floats, ints
from slt_core.common.formatting import bound_text
from slt_core.data.points import Points
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Layer, Scale
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import class_points, knob, strokes, text
from slt_core.labs.pac_bayes.text import window_reading
from slt_core.theory import cuts
from slt_core.theory.pac_bayes.windows import NOISE, CutWindow

if TYPE_CHECKING:
    from slt_core.labs.pac_bayes.lab import PacBayesLab

FEWEST_BITS, MOST_BITS = 3, 40
_MOST_MARKED = 64


def resized(window: tuple[float, float], share: float) -> tuple[float, float]:
    """Returns the window that keeps this share of the rules, as near to the same centre as fits."""
    share = min(max(share, 0), 1)
    centre = min(max(sum(window) / 2, share - 1), 1 - share)
    return round(centre - share, 14), round(centre + share, 14)


def _sample(lab: PacBayesLab) -> cuts.Samples:
    return cuts.Samples.draw(NOISE, np.random.default_rng(lab.seed), 1, lab.n)


def best_rule(lab: PacBayesLab) -> float:
    """Returns the cut with the least training error."""
    return float(_sample(lab).best_cuts()[0])


def outcome(lab: PacBayesLab) -> Outcome:
    sample, rules = _sample(lab), 2**lab.bits
    errors, window = sample.errors()[0], CutWindow.between(rules, *lab.window)

    def bounds(kept: CutWindow) -> tuple[float, float, float]:
        """Returns the training error, the PAC-Bayes bound and the union bound."""
        error = kept.gibbs_error(sample.x[0], errors)
        union = error + OccamHoeffding.value(0, lab.n, math.log(kept.rules), lab.delta)
        return error, McAllester.value(error, kept.divergence, lab.n, lab.delta), union

    error, pac_bayes, union = bounds(window)
    share, bits = window.size / rules, np.arange(FEWEST_BITS, MOST_BITS + 1)
    # The bounds bend most where the window is wide, so the shares are closest there.
    shares = np.union1d(float(rules) ** -(np.linspace(0, 1, 40) ** 2), share)
    by_share = floats([bounds(CutWindow.between(rules, *resized(lab.window, s))) for s in shares])
    by_bits = floats([bounds(CutWindow.between(2**b, *lab.window)) for b in bits.tolist()])
    kept = Scale("share of rules kept, M/N", (rules**-1.05, rules**0.05), log=True)
    stored = Scale("bits b", (1, MOST_BITS + 2))
    charts = (
        _rules_chart(sample, window, error),
        _bounds_chart("Narrow the window", kept, shares, by_share, knob("share", share, pac_bayes)),
        _bounds_chart(
            "Add more rules", stored, floats(bits), by_bits, knob("bits", lab.bits, union, step=1)
        ),
    )
    numbers = (
        Number("kl", window.divergence, f"KL, where ln N = {math.log(rules):.1f}", "risk"),
        Number("gibbs_risk", window.gibbs_risk(), "true risk G", "bayes"),
        Number("pac_bayes_mcallester", pac_bayes, "PAC-Bayes bound", 4, bound_text(pac_bayes)),
        Number("union_bound", union, "union bound", "ink", bound_text(union)),
        Number("gibbs_error", error, meaning="training error"),
    )
    return Outcome(charts, numbers, window_reading(window.size, rules, union - pac_bayes))


def _rules_chart(sample: cuts.Samples, window: CutWindow, error: float) -> Chart:
    edges, thetas = floats(window.edges), floats([-1, 0, 1])
    step = math.ceil(sample.x.shape[1] / 200)
    x, labels = sample.x[0, ::step], ints(sample.signs[0, ::step] > 0)
    layers: list[Layer] = [
        Band(
            edges, np.zeros(2), np.full(2, 0.7), colour="risk", name="rules kept by the posterior"
        ),
        Curve(*strokes(edges[:, None], [0, 0.7]), colour="risk", measure="edge of the window"),
        Curve(thetas, cuts.true_risk(NOISE, thetas), width=2.6, colour="bayes", name="true risk"),
        Curve(*sample.staircase(), name="training error"),
        text(float(edges.mean().clip(-0.6, 0.6)), 0.73, f"mean training error {error:.3f}", "risk"),
        *class_points(Points(np.column_stack([x, 0.03 * labels - 0.06]), labels), 6, named=True),
        Handles("window", edges, floats([0.62, 0.55]), "x"),
    ]
    if window.rules <= _MOST_MARKED:
        each = (2 * np.arange(window.rules) + 1.0) / window.rules - 1
        layers.append(Dots(each, cuts.true_risk(NOISE, each), 8, colour="bayes", name="one rule"))
    ticks = tuple((k / 10, f"{k / 10:g}") for k in range(0, 7, 2))
    across = Scale("the rule's cut θ, and the points' x", (-1.06, 1.06))
    return Chart(across, Scale("risk", (-0.09, 0.77), ticks=ticks), tuple(layers), "All N rules")


def _bounds_chart(title: str, across: Scale, x: Floats, bounds: Floats, handle: Handles) -> Chart:
    layers = (
        Curve(x, bounds[:, 2], dashed=True, width=2.6, name="union"),
        Curve(x, bounds[:, 1], width=2.6, colour=4, name="PAC-Bayes"),
        Guide(float(handle.x[0]), dashed=True, colour="muted"),
        handle,
    )
    return Chart(across, Scale("bound"), layers, title)
