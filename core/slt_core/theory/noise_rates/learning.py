"""This module runs ERM, which picks the cut with the fewest training errors, on many samples.

The Bayes rule is the cut at 0. A class whose `lowest` cut lies above 0 therefore leaves it out.
"""

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.generators.tsybakov import Tsybakov
from slt_core.theory import cuts

SIZES = floats(2 ** np.arange(4, 13))
FITTED = SIZES >= 128
"""The slope is measured at these of the `SIZES`."""
RULES = 2001


def finite_class(lowest: float) -> Floats:
    return floats(np.linspace(lowest, 1, RULES))


def best_of_finite_class(samples: cuts.Samples, lowest: float) -> Floats:
    thetas = finite_class(lowest)
    return floats(thetas[samples.errors_at(thetas).argmin(axis=1)])


def measured_slope(means: Floats) -> float:
    """Returns the slope on log axes of mean excess risks, of which there is one for each size."""
    return float(np.polyfit(np.log(SIZES[FITTED]), np.log(means[FITTED]), 1)[0])


def training_excess(sample: cuts.Samples, thetas: Floats) -> Floats:
    """Returns the training error of each cut on one sample, less that of the Bayes rule."""
    errors = sample.errors_at(np.append(thetas, 0))[0]
    return floats(errors[:-1] - errors[-1])


def allowance(noise: Tsybakov, thetas: Floats, n: int, delta: float) -> Floats:
    """Returns the most that chance hides of each cut's excess risk, except with chance δ."""
    u = float(np.log(RULES / delta)) / n
    return cuts.chance_allowance(noise, cuts.excess_risk(noise, thetas), u)
