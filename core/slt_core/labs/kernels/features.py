"""This module runs the view `kernels/features`, in which random waves add up to a kernel."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve, Dots, Guide, Handles, Layer, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import UNIT_BOX, dot, extent_of, knob, plane, strokes, text
from slt_core.labs.draws import (
    Tally,
    above_bars,
    draw_stream,
    draws_chart,
    measured_draws,
    with_layers,
)
from slt_core.labs.kernels import fit_text, marks
from slt_core.rules.waves import Waves
from slt_core.theory.kernels.fourier import WaveSource, error_slope, rff_error

if TYPE_CHECKING:
    from slt_core.labs.kernels.lab import KernelsLab

_STEPS, _MOST_SHOWN = np.linspace(-1.45, 1.45, 121), 12


def direction_of(probe: Floats) -> Floats:
    """Returns the unit vector from the origin towards the probe; shape (1, 2)."""
    return probe / np.hypot(*probe[0]) if probe.any() else floats([[1, 0]])


def _section(frequencies: Floats, source: WaveSource, probe: Floats, bound: float) -> Chart:
    """Draws the latest waves, the mean of all and the kernel, along the line through x and y."""
    steps, distance = np.linspace(-1.45, 1.45, 291), float(np.hypot(*probe[0]))
    waves = np.cos(frequencies @ direction_of(probe).T * np.append(steps, distance))
    shown, mean = waves[-_MOST_SHOWN:], waves.mean(axis=0)
    exact = source.exact(probe).item()
    reach = bound if bound < 2 else 0.0
    bottom, top = -max(1, reach) - 0.3, 1.15 + reach
    name = "waves" if len(waves) <= _MOST_SHOWN else f"last {_MOST_SHOWN} waves"
    layers: list[Layer] = [
        Curve(*strokes(steps, shown[:, :-1]), width=1, opacity=0.35, colour="muted", name=name),
        Curve(steps, shown[-1, :-1], width=1.6, colour="holdout", name="newest"),
        Curve(
            steps, source.exact(steps[:, None] * floats([1, 0])), width=3, colour="bayes", name="k"
        ),
        Curve(steps, mean[:-1], width=3, colour="risk", name="K"),
        Guide(distance, dashed=True, colour="muted"),
        Dots(np.full(len(shown), distance), shown[:, -1], 5, colour="muted"),
    ]
    if reach:
        xs = distance + floats([0.06, -0.06, 0, 0, 0.06, -0.06])
        layers.append(Curve(xs, exact + reach * floats([1, 1, 1, -1, -1, -1]), name="± bound"))
    layers += [
        dot(distance, mean[-1], "risk"),
        text(0, bottom + 0.15, "x", bold=True),
        text(distance + 0.16, bottom + 0.15, "y", bold=True),
        knob("distance", distance, bottom + 0.15),
    ]
    scales = (
        Scale("place on the line through x and y", (-1.45, 1.45)),
        Scale("value", (bottom, top)),
    )
    return Chart(*scales, tuple(layers), "Random waves, and their mean K")


def _plane(imitation: Waves, probe: Floats) -> Chart:
    x, y = probe[0]
    layers = (
        marks.shading(imitation.on(*UNIT_BOX.grid(96)), extent_of(UNIT_BOX), 1.0),
        Curve(
            _STEPS[[0, -1]] * direction_of(probe)[0, 0],
            _STEPS[[0, -1]] * direction_of(probe)[0, 1],
            dashed=True,
            width=1.2,
        ),
        dot(x, y, size=7),
        text(0, 0, "x", bold=True, box="solid"),
        text(x, y, "y", bold=True, shift=(-20 if x > 0.5 else 20, 0)),
        Handles("probe", *probe.T),
    )
    return plane("K over the whole plane", layers)


def _histogram(tally: Tally, bound: float) -> Chart:
    reach = min(max(1.25 * bound, abs(tally.values).max(initial=abs(tally.latest))), 2)

    scale = Scale("error K − k at y", (-1.05 * reach, 1.05 * reach))
    chart = draws_chart("The error in many draws", scale, np.linspace(-reach, reach, 22), [tally])
    posts = strokes([[bound], [-bound]], [0, above_bars(chart, 0.6)])
    return with_layers(chart, Curve(*posts, name="± bound")) if bound < 2 else chart


def outcomes(lab: KernelsLab, context: Context) -> Iterator[Outcome]:
    source = WaveSource(lab.imitated == "gaussian", lab.width, lab.same_wave)
    p, probe, fixed = lab.features, floats(lab.probe), source.fixed_draws(lab.seed)
    # Until the user draws, the picture shows the first of the fixed draws.
    shown = (source.draw([draw_stream(lab)]) if lab.draws + lab.earlier_draws else fixed)[:1, :p]
    error, bound = float(source.errors(shown, probe)[0, -1]), rff_error(p, lab.delta).item()
    imitation = Waves(floats(shown[0]), np.repeat([1 / p, 0], p), 0.0, np.zeros(2))
    pictures = _section(shown[0], source, probe, bound), _plane(imitation, probe)
    line, errors = _STEPS[:, None] * direction_of(probe), source.errors(fixed, probe)
    worst = abs(imitation.at(line) - source.exact(line)).max()
    unlabelled = (
        Number(
            "misses",
            float(np.mean(abs(errors[:, p - 1]) > bound)),
            meaning="share beyond the bound",
        ),
        Number("slope", error_slope(errors), meaning="slope of the error against p"),
        Number("largest_error", worst, meaning="largest error along the line"),
        Number("union_bound", rff_error(p, lab.delta / len(line)).item(), meaning="its bound"),
    )

    def measure(streams: list[np.random.Generator]) -> Floats:
        return source.errors(source.draw(streams)[:, :p], probe)[:, -1]

    reading = fit_text.features_reading(p, abs(error), bound, same_wave=lab.same_wave)
    for values, progress in measured_draws(lab, (source, p, lab.probe), measure, context):
        beyond = float(np.mean(abs(values) > bound)) if len(values) else None
        share = "" if beyond is None else f"{beyond:.1%}"
        numbers = (
            Number("error", abs(error), "error |K − k| at y", "risk"),
            Number("rff_error", bound, "its bound"),
            Number("draws_beyond", beyond, "your draws beyond it", "error", share),
            *unlabelled,
        )
        histogram = _histogram(Tally("draws", values, error), bound)
        yield Outcome((*pictures, histogram), numbers, reading, progress=progress)
