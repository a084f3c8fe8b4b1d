"""This module computes the losses lab's view of the ψ inequality, on fitted step functions.

The inequality says that ψ(excess risk) ≤ excess loss.
"""

import numpy as np

from slt_core.data.points import Points
from slt_core.figure import Band, Chart, Curve, Dots, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import class_points, dot
from slt_core.theory import cuts
from slt_core.theory.surrogates import Loss

_LARGEST_SCORE, _FITS, _NODES, _FLOOR = 3.0, 200, 64, 1e-5


def real_fits(loss: Loss, noise: Tsybakov, n: int, bins: int, seed: int, shape: Chart) -> Outcome:
    """Computes the view from fits to many samples. `shape` is the chart of the loss itself."""
    sizes = np.geomspace(5, n, _FITS).round().astype(int)
    x, signs = cuts.signed_points(noise, np.random.default_rng(seed), sizes.sum())
    cells = np.arange(_FITS).repeat(sizes) * bins + ((x + 1) * bins / 2).astype(int)
    sums, counts = (np.bincount(cells, each, _FITS * bins) for each in (signs, None))
    means = (sums / counts.clip(1)).reshape(_FITS, bins)
    # In each bin, the score with the least training loss is the best one for its mean label.
    scores = loss.best_score(means).clip(-_LARGEST_SCORE, _LARGEST_SCORE)
    xs = (np.arange(bins * _NODES) + 0.5) * 2 / (bins * _NODES) - 1
    s = cuts.bias(noise, xs)
    by_bin = s.reshape(bins, _NODES).mean(axis=1)
    excess = ((abs(s).mean() - (np.where(scores > 0, 1, -1) * by_bin).mean(axis=1)) / 2).clip(0)
    surplus = (loss.conditional(by_bin, scores).mean(axis=1) - loss.least(s).mean()).clip(0)
    deltas, c = np.geomspace(1e-3, abs(s).mean(), 100), cuts.noise_constant(noise)
    sharper = c * deltas**noise.alpha * loss.psi(deltas ** (1 - noise.alpha) / (2 * c))
    cloud = (
        Band(
            deltas,
            np.full(100, _FLOOR),
            np.maximum(sharper, loss.psi(deltas)).clip(_FLOOR),
            colour="error",
            name="impossible",
        ),
        Curve(deltas, loss.psi(deltas), width=2.6, colour="risk", name="ψ"),
        Curve(deltas, sharper, dashed=True, colour="bayes", name="with the noise condition"),
        Dots(
            excess.clip(1e-3), surplus.clip(_FLOOR), 7, opacity=0.45, colour="muted", name="a fit"
        ),
        dot(max(excess[-1], 1e-3), max(surplus[-1], _FLOOR), name="the fit shown"),
    )
    reach = 1.25 * max(abs(scores[-1]).max(), 1)
    last = slice(-n, None, n // 150 + 1)
    shown = Points(np.column_stack([x[last], 0.92 * reach * signs[last]]), (signs[last] > 0) * 1)
    fit = (
        *class_points(shown, 6),
        Curve(xs[::4], loss.best_score(s[::4]), dashed=True, colour="bayes", name="best score"),
        Curve(np.linspace(-1, 1, bins + 1).repeat(2)[1:-1], scores[-1].repeat(2), name="fit"),
    )
    scales = (
        Scale("excess risk Δ", (1e-3, 1), log=True),
        Scale("excess loss", (_FLOOR, 10), log=True),
    )
    charts = (
        Chart(*scales, cloud, f"{_FITS} fits of the loss"),
        Chart(Scale("x", (-1, 1)), Scale("score", (-reach, reach)), fit, f"A fit to {n:,} points"),
        shape,
    )
    floor = loss.psi(excess)
    broken = int((floor > surplus + 1e-6).sum())
    numbers = (
        Number("excess_risk", round(excess[-1], 12), "excess risk Δ"),
        Number("psi", round(floor[-1], 12), "ψ(Δ)", "risk"),
        Number("excess_loss", round(surplus[-1], 12), "excess loss"),
        Number("violations", broken, "fits below ψ", "error"),
    )
    moral = (
        "So a small excess loss forces a small excess risk. Dots at an edge stand for "
        "anything less."
        if loss.calibrated
        else "But this loss is not calibrated: ψ starts flat, and promises nothing there."
    )
    reading = (
        f"Each dot minimises the training loss over step functions with scores within "
        f"±{_LARGEST_SCORE:g}. Of the {_FITS} dots, {_FITS - broken} lie on or above ψ. {moral}"
    )
    return Outcome(charts, numbers, reading)
