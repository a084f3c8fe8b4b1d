"""This module computes the local Rademacher lab's view of a kernel's unit ball.

The ball's local average is bounded through the eigenvalues of the Gram matrix.
"""

import math

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.data.points import Points
from slt_core.figure import Bars, Chart, Curve, Dots, Guide, Scale
from slt_core.kernels import Gaussian
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import knob
from slt_core.labs.local_rademacher.charts import (
    DRAWS,
    RADII,
    RADIUS,
    SMALLEST,
    diagonal,
    rates_chart,
)
from slt_core.labs.recall import key_of, recalled
from slt_core.theory import localisation as local
from slt_core.theory.spectra import spectrum


def _spectra(xy: Floats, sigma: float, seed: int, context: Context) -> tuple[Floats, Floats, Chart]:
    """The eigenvalues of G/n, draws of signs in their basis, and the rates that they give."""
    n, gram = len(xy), Gaussian(sigma=sigma).matrix(xy, xy)
    values, vectors = spectrum(gram / n)
    context.checkpoint()
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (DRAWS, n))
    values, sizes = values.clip(0), [10**power for power in range(1, 6)]
    fixed = floats([local.kernel_fixed_point(values, size) for size in sizes])
    whole = floats([local.kernel_psi(values, size, 1) for size in sizes])
    rates = rates_chart(sizes, whole, fixed, "If these λ stayed")
    return values, signs @ vectors, rates


def kernel_ball(points: Points, sigma: float, r: float, seed: int, context: Context) -> Outcome:
    key, n = ("spectra", key_of(points), sigma, seed), len(points)
    values, projections, rates = recalled(key, lambda: _spectra(points.xy, sigma, seed, context))
    radii = np.append(np.geomspace(SMALLEST, 1, 13), r)
    measured = local.kernel_local_average(values, projections, radii)
    fixed = local.kernel_fixed_point(values, n)
    bound, h = local.kernel_fixed_point_bound(values, n)
    whole = local.kernel_psi(values, n, 1).item()  # no eigenvalue exceeds 1, so none is cut off
    psi = local.kernel_psi(values, n, r).item()
    top = values[:20]
    edges = floats(range(len(top) + 1)) + 0.5
    eigenvalues = (
        Bars(edges, 0 * top, top, colour="line", name="λ"),
        Bars(edges, 0 * top, np.minimum(top, r), colour="bound", name="min(r, λ)"),
        Guide(r, vertical=False, colour="risk"),
        knob("level", 0.8 * len(top) + 0.2, r, "y"),
    )
    curves = (
        Guide(whole, vertical=False, dashed=True, colour=4, name="global"),
        Curve(RADII, local.kernel_psi(values, n, RADII), width=3, colour="risk", name="ψ"),
        Dots(radii[:-1], measured[:-1], 8, name="measured"),
        *diagonal(fixed),
        knob("r", r, psi),
    )
    charts = (
        Chart(Scale("rank j"), Scale("", (1e-5, 1.6), log=True), eigenvalues, "Eigenvalues of G/n"),
        Chart(RADIUS, Scale("", (1e-3, 1), log=True), curves, "Average"),
        rates,
    )
    numbers = (
        Number("local", measured[-1], "measured at r"),
        Number("psi", psi, "its bound ψ(r)", "risk"),
        Number("fixed_point", fixed, "fixed point r*", "bayes"),
        Number("global_psi", whole, "global bound ψ(1)", 4),
        Number("global", math.sqrt(values.sum() / n)),  # the trace bound, which lacks ψ's √2
        Number("fixed_point_bound", bound),
    )
    reading = (
        f"The best h is {h}, which bounds r* by {format_number(bound)}. The global bound ψ(1) "
        "ignores σ. Faster decay of the eigenvalues lowers r*, which can then fall nearly as 1/n. "
        "It sets the rate of the excess surrogate risk, and is no bound on the risk itself."
    )
    return Outcome(charts, numbers, reading)
