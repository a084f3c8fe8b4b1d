"""This module computes the regression lab's view of bias and variance as one setting varies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Curve, Dots, Layer, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import knob, strokes
from slt_core.labs.inputs import batches
from slt_core.labs.regression.target import ACROSS, PLACES, TargetFunction
from slt_core.spec import Control

_TRIALS, _FAN = 200, 20


@dataclass(frozen=True)
class Tuned:
    """This record holds an estimator, and the one setting of it that the view varies."""

    title: str
    fit: Callable[[Floats, Floats, float], Floats]
    """From x, y and a value of the setting to the fit at `PLACES`."""
    key: str
    control: Control
    value: float


def _sweep(control: Control, present: float) -> Floats:
    """Values of a setting from end to end, and lastly the present one."""
    values = np.geomspace(*control.limits, 12) if control.log else np.linspace(*control.limits, 15)
    return np.append(np.unique(values.round()) if control.whole else values, present)


def bias_and_variance(
    tuned: Tuned, target: TargetFunction, n: int, seed: int, context: Context
) -> Iterator[Outcome]:
    key, control = tuned.key, tuned.control
    sizes, truth = _sweep(control, tuned.value), target.at(PLACES)
    sums = np.zeros((len(sizes), len(PLACES)))
    squares = np.zeros((len(sizes), len(PLACES)))
    count = 0
    shown: list[Floats] = []
    first: list[Layer] = []
    for rng, more in batches(_TRIALS, 6, 16, seed, context):
        for x, y in (target.draw(rng, n) for _ in range(more)):
            context.checkpoint()
            fits = floats([tuned.fit(x, y, size) for size in sizes])
            sums, squares, count = sums + fits, squares + (fits - truth) ** 2, count + 1
            shown += [fits[-1]] * (count <= _FAN)
            first = first or [Dots(x, y, 6, colour="muted", name="one sample")]
        mean = sums / count
        bias = (mean - truth) ** 2
        variance = (squares / count - bias).clip(0)
        biases, variances, errors = (
            each.mean(axis=1) for each in (bias, variance, squares / count)
        )
        picture = target.chart(
            tuned.title,
            *first,
            Curve(*strokes(PLACES, shown), width=1, opacity=0.35, colour="risk", name="fits"),
            Curve(PLACES, mean[-1], width=3, name="mean fit"),
        )
        curves: list[Layer] = [
            Curve(sizes[:-1], biases[:-1], width=2.4, colour=0, name="bias²"),
            Curve(sizes[:-1], variances[:-1], width=2.4, colour=4, name="variance"),
            Curve(sizes[:-1], errors[:-1], width=3, name="sum"),
            knob(key, sizes[-1], min(max(errors[-1], 1e-3), 3), step=1 if control.whole else None),
        ]
        bound = None
        if key == "bins":
            *bounds, bound = target.regressogram_bound(sizes, floats(n)).tolist()
            curves.insert(0, Curve(sizes[:-1], floats(bounds), colour="risk", name="bound"))
        total = bias[-1] + variance[-1]
        local = (
            Band(PLACES, 0 * total, bias[-1], colour=0),
            Band(PLACES, bias[-1], total, colour=4),
            Curve(PLACES, bias[-1], colour=0, name="bias²"),
            Curve(PLACES, total, name="with the variance"),
        )
        across, up = Scale(control.label, log=control.log), Scale("", (6e-4, 5), log=True)
        charts = (
            picture,
            Chart(across, up, tuple(curves), "Error"),
            Chart(ACROSS, Scale(""), local, "Where"),
        )
        best = float(sizes[errors.argmin()])
        numbers = (
            Number("bias", biases[-1], "bias²", 0),
            Number("variance", variances[-1], "variance", 4),
            Number("error", errors[-1], "mean squared error"),
            Number(
                "best",
                best,
                f"best {control.label[0].lower()}{control.label[1:]}",
                "muted",
                format_number(best, 2),
            ),
            Number("regressogram", bound),
        )
        cause = (
            "bias: the fits agree with each other, and miss the target together"
            if biases[-1] > variances[-1]
            else "variance: the mean fit is near the target, but each follows its own sample"
        )
        reading = (
            f"Over {count} samples, most of the error is {cause}. A new point's squared error "
            f"has the noise's σ² = {format_number(target.noise**2)} on top, which nothing can "
            "remove."
        )
        yield Outcome(charts, numbers, reading, progress=count / _TRIALS)
