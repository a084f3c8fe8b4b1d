"""This module computes the kernel lab's view of random Fourier features."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Heat, Scale
from slt_core.kernels import Gaussian, Laplace
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import UNIT_BOX, dot, extent_of, knob, plane
from slt_core.learners.rff import RandomFeatures
from slt_core.rules.waves import Waves, waves_at

MOST = 500

_DRAWS, _PAIRS, _ORIGIN = 200, 121, np.zeros((1, 2))
_SIZES = np.array([1, 2, 4, 8, 16, 32, 64, 125, 250, MOST])


def rff_error(p: ArrayLike, delta: float) -> Floats:
    """Returns √(2 ln(2/δ)/p), which is Hoeffding's bound for a mean of p cosines in [−1, 1]."""
    return floats(np.sqrt(2 * np.log(2 / delta) / floats(p)))


@functools.lru_cache(maxsize=2)
def _frequencies(gaussian: bool, seed: int) -> Floats:
    """For a kernel of width 1; shape (draws, waves, 2)."""
    kernel = Gaussian(sigma=1) if gaussian else Laplace(a=1)
    seeds = np.random.default_rng(seed).integers(2**32, size=_DRAWS).tolist()
    return floats(
        [RandomFeatures(kernel=kernel, features=MOST, seed=s).frequencies() for s in seeds]
    )


def outcome(kernel: Gaussian | Laplace, p: int, probe: Floats, delta: float, seed: int) -> Outcome:
    """Computes the view in which p random waves imitate the kernel.

    With x at the origin, ⟨z(x), z(y)⟩ is the mean of cos⟨ω_j, y⟩.
    """
    draws, width = _frequencies(isinstance(kernel, Gaussian), seed), kernel.reach()[1]
    exact, sizes = kernel.matrix(_ORIGIN, probe).item(), np.append(_SIZES, p)
    cosines = waves_at(probe / width, draws.reshape(-1, 2))[0].reshape(_DRAWS, MOST)
    errors = abs(cosines.cumsum(axis=1)[:, sizes - 1] / sizes - exact)
    high, bound = np.quantile(errors, 1 - delta, axis=0), rff_error(p, delta).item()
    imitation = Waves(draws[0, :p] / width, np.repeat([1 / p, 0], p), 0.0, _ORIGIN[0])
    distance, steps = float(np.hypot(*probe[0])), np.linspace(-1.45, 1.45, _PAIRS)
    cut = steps[:, None] * (probe if distance else floats([[1, 0]])) / (distance or 1)
    true, found = kernel.matrix(_ORIGIN, cut)[0], imitation.at(cut)
    picture = (
        Heat(imitation.on(*UNIT_BOX.grid(160)), extent_of(UNIT_BOX), (0, 1.1), 4, colour="risk"),
        Curve(cut[[0, -1], 0], cut[[0, -1], 1], dashed=True, width=1.5, name="the cut"),
        dot(0, 0, name="x"),
        dot(probe[0, 0], probe[0, 1], "error", "y"),
        Handles("probe", *probe.T),
    )
    section = (
        Band(steps, true - bound, true + bound, colour="risk", name="± bound"),
        Curve(steps, true, width=2.6, colour="bayes", name="k"),
        Curve(steps, found, name="waves"),
        Guide(distance, dashed=True, colour="muted"),
    )
    marks = floats(_SIZES)
    curves = (
        Curve(marks, rff_error(marks, delta), width=3, colour="risk", name="bound"),
        Dots(marks, high[:-1], 8, name="1 − δ quantile"),
        knob("features", p, bound),
    )
    charts = (
        plane("The imitation ⟨z(x), z(y)⟩", picture),
        Chart(Scale("distance from x", (-1.45, 1.45)), Scale("", (-0.7, 1.4)), section, "Cut"),
        Chart(
            Scale("waves p", (0.8, 1.3 * MOST), log=True),
            Scale("error at y", (0.005, 8), log=True),
            curves,
            f"{_DRAWS} draws",
        ),
    )
    means, misses = errors[:, :-1].mean(axis=0), float((errors[:, -1] > bound).mean())
    slope = float(np.polyfit(np.log(marks), np.log(means), 1)[0]) if means.min() > 1e-12 else None
    worst, everywhere = float(abs(found - true).max()), rff_error(p, delta / _PAIRS).item()
    numbers = (
        Number("error", errors[0, -1], "error at the probe"),
        Number("rff_error", bound, "its bound", "risk"),
        Number("misses", misses, "draws that break it", "error", f"{misses:.1%}"),
        Number("slope", slope, "slope; −½ in theory", "muted"),
        Number("largest_error", worst),
        Number("union_bound", everywhere),
    )
    reading = (
        f"Four times the waves halve the typical error, whatever the width. Over all {_PAIRS} "
        f"places on the cut the largest error is {worst:.3f}; the bound for so many pairs at once, "
        f"with δ/{_PAIRS}, is {everywhere:.3f}."
    )
    return Outcome(charts, numbers, reading)
