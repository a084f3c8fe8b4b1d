"""This module computes the kernel lab's views of how a Gaussian kernel's width changes a fit."""

import math
from collections.abc import Iterator

import numpy as np

from slt_core.capacity import Norm
from slt_core.common.arrays import Floats, floats
from slt_core.common.errors import InputError
from slt_core.common.formatting import format_number
from slt_core.common.progress import Checkpoint
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Guide, Scale
from slt_core.kernels import Gaussian, Linear
from slt_core.labs.base import Number, Outcome
from slt_core.labs.comparison import comparison
from slt_core.labs.drawing import (
    UNIT_BOX,
    border,
    class_points,
    fit_layers,
    knob,
    plane,
    sign_field,
)
from slt_core.labs.recall import key_of, previewed, recalled
from slt_core.learners import Fit, Learner
from slt_core.learners.kernel_ridge import KernelRidge
from slt_core.learners.knn import NearestNeighbours
from slt_core.learners.svm import SupportVectorMachine
from slt_core.risk.evidence import evaluate

WIDTHS = 0.04, 10.0

_SWEEP = np.geomspace(*WIDTHS, 15)
_ACROSS = Scale("width σ", (0.8 * WIDTHS[0], 1.25 * WIDTHS[1]), log=True)
_PENALTY, _HARD, _PIXELS, _DRAWS = 10.0, 1e4, 160, 400


def _fit(learner: Learner, points: Points, checkpoint: Checkpoint) -> Fit:
    if len(points.classes()) < 2:
        raise InputError("This needs points of both classes.")
    return learner.fit(points, UNIT_BOX, checkpoint=checkpoint)


def limits(points: Points, width: float, checkpoint: Checkpoint) -> Iterator[Outcome]:
    """Compares fits of this width with their limits: 1-NN if narrow, and a line if wide."""

    def fits(sigma: float) -> list[Fit]:
        kernel = Gaussian(sigma=sigma)
        svm = SupportVectorMachine(kernel=kernel, C=_PENALTY * sigma**2)
        return [_fit(each, points, checkpoint) for each in (KernelRidge(kernel=kernel), svm)]

    def agreement(found: list[Fit]) -> list[float]:
        pairs = zip(found, answers, strict=True)
        return [float((fit.rule.winners_on(*grid) == answer).mean()) for fit, answer in pairs]

    extremes = NearestNeighbours(k=1), SupportVectorMachine(kernel=Linear(), C=_PENALTY)
    ends = recalled(
        ("ends", key_of(points)), lambda: [_fit(e, points, checkpoint) for e in extremes]
    )
    grid = UNIT_BOX.grid(64)
    answers = [end.rule.winners_on(*grid) for end in ends]
    found = fits(width)
    near, straight = agreement(found)

    def picture(side: int, title: str, name: str) -> Chart:
        rule = ends[side].rule
        line = border(rule.field(*UNIT_BOX.grid(_PIXELS)), continuous=rule.continuous)
        limit = Curve(*line, dashed=True, width=2.4, colour=("bayes", "error")[side], name=name)
        dots = class_points(points, 8 - 2 * side, group="points")
        layers = *fit_layers(found[side], size=_PIXELS), limit, *dots
        return plane(title, layers)

    planes = picture(0, "Kernel ridge", "1-NN"), picture(1, "SVM", "linear SVM")
    gram, n = Gaussian(sigma=width).matrix(points.xy, points.xy), len(points)
    similarity = (gram.sum() - n) / (n * (n - 1))
    numbers = (
        Number("like_nearest", near, "ridge agrees with 1-NN", "bayes", f"{near:.1%}"),
        Number("like_linear", straight, "SVM agrees with linear", "error", f"{straight:.1%}"),
        Number("similarity", similarity, "mean k of two points"),
    )
    reading = (
        f"Two of the points are typically {math.degrees(math.acos(min(similarity, 1))):.0f}° apart "
        "on the unit sphere of feature space. Near 90° each has a dimension of its own, and near "
        "0° they lie on a patch so small that it is flat."
    )
    key = "limits", key_of(points)
    for sweep, progress in previewed(key, lambda: floats([agreement(fits(s)) for s in _SWEEP])):
        curves = (
            Curve(_SWEEP, sweep[:, 0], width=3, colour="bayes", name="with 1-NN"),
            Curve(_SWEEP, sweep[:, 1], width=3, colour="error", name="with linear"),
            Guide(width, dashed=True, colour="muted"),
            knob("width", width, 0.4),
        )
        chart = Chart(_ACROSS, Scale("share of the box", (0.3, 1.03)), curves, "Agreement")
        yield Outcome((*planes, chart), numbers, reading, progress=progress)


def parted(points: Points, gap: float) -> Points:
    """Returns the points without those that are nearer than `gap` to one of the other class."""
    near = np.linalg.norm(points.xy[:, None] - points.xy, axis=2) < gap
    kept = points.where(~(near & (points.labels[:, None] != points.labels)).any(axis=1))
    if len(kept.classes()) < len(points.classes()):
        raise InputError("So wide a gap leaves out a whole class. Narrow it.")
    return kept


def _separated(points: Points, width: float, checkpoint: Checkpoint) -> tuple[Fit, Norm, float]:
    """A nearly hard-margin SVM and its margin ρ, which is positive if it separates the points."""
    fit = _fit(SupportVectorMachine(kernel=Gaussian(sigma=width), C=_HARD), points, checkpoint)
    norm = fit.capacity.norm
    assert isinstance(norm, Norm)
    least = float(evaluate(fit, points).margins.min())
    return fit, norm, least / norm.weight_norm if norm.weight_norm > 1e-9 else 0.0


def _dimensions(points: Points, checkpoint: Checkpoint) -> Floats:
    found = np.full(len(_SWEEP), np.nan)
    for place, width in enumerate(_SWEEP.tolist()):
        if (rho := _separated(points, width, checkpoint)[2]) <= 0:
            break  # wider kernels are slower to fail
        found[place] = rho**-2
    return found


def margin(points: Points, width: float, seed: int, checkpoint: Checkpoint) -> Iterator[Outcome]:
    (fit, norm, rho), n = _separated(points, width, checkpoint), len(points)
    scores = norm.function.on(*UNIT_BOX.grid(_PIXELS))
    edges = np.hstack(
        [
            np.pad(border(sign_field(scores - y)), ((0, 0), (0, 1)), constant_values=np.nan)
            for y in (-1, 1)
        ]
    )
    picture = (
        *fit_layers(fit, size=_PIXELS),
        Curve(edges[0], edges[1], width=1.2, colour="muted", name="f = ±1"),
        *class_points(points, 8),
    )
    fitted = plane(f"The SVM with C = {_HARD:,.0f}", picture)
    gram = Gaussian(sigma=width).matrix(points.xy, points.xy)
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (_DRAWS, n))
    average = float(np.sqrt(((signs @ gram) * signs).sum(axis=1).clip(0)).mean()) / n
    apart, trace = rho > 0, math.sqrt(gram.trace()) / n
    numbers = (
        Number("margin", rho if apart else None, "margin ρ"),
        Number("margin_dimension", rho**-2 if apart else None, "R²/ρ²", "risk"),
        Number("rademacher", average / rho if apart else None, "Rademacher average"),
        Number("trace_bound", trace / rho if apart else None, "trace bound", "risk"),
    )
    length = 1 / rho if apart else 1.0
    bars = comparison(
        "Rules of norm 1/ρ" if apart else "Rules of norm 1",
        [
            ("trace bound/√2", length * trace / math.sqrt(2), "bound"),
            ("measured", length * average, "ink"),
            ("trace bound", length * trace, "risk"),
        ],
    )
    reading = (
        f"The VC dimension is infinite, but with R = 1 the margin puts {format_number(rho**-2)} in "
        f"its place, against the n = {n} points that the gap leaves. A narrow kernel gives each "
        "its own dimension, and a wide one crowds the classes together. As ρ comes from the "
        "sample, this is no guarantee."
    )
    if not apart:
        reading = "At this width the SVM leaves a point on the wrong side, so it has no margin."
    notice, key = "" if apart else "Not separated: try a smaller σ.", ("margins", key_of(points))
    for sweep, progress in previewed(key, lambda: _dimensions(points, checkpoint)):
        curves = (
            Guide(n, vertical=False, dashed=True, colour=4, name="points left"),
            Curve(_SWEEP, sweep, width=3, colour="risk", name="R²/ρ²"),
            Dots(_SWEEP, sweep, 6, colour="risk"),
            Guide(width, dashed=True, colour="muted"),
            knob("width", width, 2),
        )
        chart = Chart(_ACROSS, Scale("", (1, 1e5), log=True), curves, "Margin dimension")
        yield Outcome((fitted, chart, bars), numbers, reading, notice, progress)
