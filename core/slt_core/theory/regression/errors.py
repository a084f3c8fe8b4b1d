"""This module splits an estimator's error into bias and variance, and finds its rate in n."""

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, floats
from slt_core.generators.families import evenly
from slt_core.theory.regression.smoothers import regressogram
from slt_core.theory.regression.target import TargetFunction

_FINE = evenly(3000)


def bias_and_variance(fits: Floats, truth: Floats) -> tuple[Floats, Floats]:
    """Returns the squared bias and the variance at each place. Each sample has a row of `fits`."""
    return (fits.mean(axis=0) - truth) ** 2, fits.var(axis=0)


def bins_for(n: ArrayLike, factor: float, exponent: float) -> Floats:
    """Returns the number of bins J, which is factor·n^exponent, rounded and at least 1."""
    return floats(np.maximum(np.rint(factor * floats(n) ** exponent), 1))


def promised_slope(exponent: ArrayLike) -> Floats:
    """Returns the power of n in 1/J² + J/n when J grows like n^exponent: the slower term's."""
    return floats(np.maximum(-2 * floats(exponent), floats(exponent) - 1))


def measured_slope(sizes: Floats, errors: Floats) -> float | None:
    """Returns the slope of the errors against the sizes, on logarithmic axes."""
    return float(np.polyfit(np.log(sizes), np.log(errors), 1)[0]) if errors.min() > 0 else None


def regressogram_error(target: TargetFunction, x: Floats, y: Floats, bins: int) -> float:
    """Returns the mean squared distance from the regressogram of these points to the target."""
    return float(((regressogram(x, y, _FINE, bins) - target.at(_FINE)) ** 2).mean())


def regressogram_errors(
    target: TargetFunction, rng: np.random.Generator, sizes: Floats, bins: Floats
) -> Floats:
    """Returns the regressogram's error on the first n points of one sample, for each size n."""
    x, y = target.draw(rng, int(sizes[-1]))
    pairs = zip(sizes.astype(int).tolist(), bins.astype(int).tolist(), strict=True)
    return floats([regressogram_error(target, x[:n], y[:n], count) for n, count in pairs])
