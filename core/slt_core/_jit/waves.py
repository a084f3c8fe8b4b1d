"""This module computes the cosines and sines of ⟨ω, x⟩, for random Fourier features.

`frequencies` has one row ω for each pair of a cosine and a sine.
"""

import numpy as np

from slt_core._jit.cache import compiled_fused
from slt_core._jit.elementary import cos_sin
from slt_core.common.arrays import Floats


@compiled_fused
def _wave(frequency: Floats, xs: Floats, ys: Floats, cosines: Floats, sines: Floats) -> None:
    u, v = frequency[0], frequency[1]
    for i in range(len(xs)):
        cosines[i], sines[i] = cos_sin(u * xs[i] + v * ys[i])


@compiled_fused
def features(frequencies: Floats, xs: Floats, ys: Floats) -> Floats:
    """Shape (2p, m): the cosines, then the sines."""
    count = len(frequencies)
    out = np.empty((2 * count, len(xs)))
    for j in range(count):
        _wave(frequencies[j], xs, ys, out[j], out[count + j])
    return out


@compiled_fused
def total(frequencies: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
    """weights @ features, without storing the features."""
    out, cosines, sines = np.zeros(len(xs)), np.empty(len(xs)), np.empty(len(xs))
    for j in range(len(frequencies)):
        _wave(frequencies[j], xs, ys, cosines, sines)
        a, b = weights[j], weights[len(frequencies) + j]
        for i in range(len(xs)):
            out[i] += a * cosines[i] + b * sines[i]
    return out
