"""This module lists the values that a sweep tries. They depend on the slider, never the sample."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.learners import Learner
from slt_core.spec import Control

_UNSWEPT = {"seed"}


def sweepable(learner: Learner) -> dict[str, Control]:
    """Return the controls of the learner's settings that are numbers and have an effect."""
    settings, skipped = learner.settings(), learner.idle_settings() | _UNSWEPT
    return {
        key: control
        for key, control in learner.controls().items()
        if not control.options and not isinstance(settings[key], bool) and key not in skipped
    }


def on_log_scale(control: Control) -> bool:
    return control.log and control.slider[0] > 0


def candidates(key: str, control: Control, count: int) -> Floats:
    """Spread at most `count` round values over a setting's slider, in ascending order."""
    low, high = control.slider
    spaced = np.geomspace if on_log_scale(control) else np.linspace
    values = spaced(low, high, count)
    if not control.whole:
        return np.unique([float(f"{value:.2g}") for value in values]).clip(low, high)
    step = 2 if key == "k" else 1  # an even k has ties, and its curve zigzags
    steps = ((values - low) / step).round()
    # Where rounding makes neighbours equal, the later ones move up.
    steps = np.maximum.accumulate(steps - np.arange(count)) + np.arange(count)
    whole: Floats = low + step * steps
    return whole[whole <= high]


def nearest(values: Floats, value: float, *, log: bool) -> int:
    return int(abs(np.log(values / value) if log else values - value).argmin())
