"""This module evaluates and trains a small, fully connected neural network.

`sizes` counts the units of each layer, the two inputs first. `weights` lists, unit by unit, the
incoming weights and then the bias. Activities have a row for each unit and a column for each point.

Training can be chaotic: a difference in the last bit may grow into another fit. So it uses strict
arithmetic in a fixed order, which gives the same bits on every processor.
"""

import math

import numpy as np

from slt_core._jit.cache import compiled, compiled_fused, helper, inlined
from slt_core._jit.elementary import exp
from slt_core.common.arrays import Floats, Ints

TANH, RELU, SIGN = 0, 1, 2
BATCH = 32

_BLOCK = 256


@helper
def _dot(a: Floats, row_a: int, b: Floats, row_b: int, count: int) -> float:
    """Four running sums keep the processor busy, and yet fix the order of the additions."""
    left, right = a[row_a], b[row_b]
    first = second = third = fourth = 0.0
    for quarter in range(count // 4):
        i = 4 * quarter
        first += left[i] * right[i]
        second += left[i + 1] * right[i + 1]
        third += left[i + 2] * right[i + 2]
        fourth += left[i + 3] * right[i + 3]
    for i in range(count - count % 4, count):
        first += left[i] * right[i]
    return (first + second) + (third + fourth)


@inlined
def _forward(
    weights: Floats, sizes: Ints, kind: int, gain: float, activity: Floats, count: int
) -> None:
    at, below = 0, 0
    for layer in range(1, len(sizes)):
        inputs = sizes[layer - 1]
        for unit in range(below + inputs, below + inputs + sizes[layer]):
            values, bias = activity[unit], weights[at + inputs]
            for i in range(count):
                values[i] = bias
            for j in range(inputs):
                weight = weights[at + j]
                for i in range(count):
                    values[i] += weight * activity[below + j, i]
            at += inputs + 1
            if layer == len(sizes) - 1:
                continue
            if kind == TANH:
                for i in range(count):
                    values[i] = 2 / (1 + exp(min(-2 * gain * values[i], 100.0))) - 1
            elif kind == RELU:
                for i in range(count):
                    values[i] = max(values[i], 0.0)
            else:
                for i in range(count):
                    values[i] = 1.0 if values[i] > 0 else -1.0
        below += inputs


@compiled_fused
def evaluate(
    weights: Floats, sizes: Ints, kind: int, gain: float, xs: Floats, ys: Floats, out: Floats
) -> None:
    """Fill `out` with the activities of as many of the last units as it has rows."""
    units = 0
    for size in sizes:
        units += size
    activity = np.zeros((units, _BLOCK))
    for start in range(0, len(xs), _BLOCK):
        count = min(_BLOCK, len(xs) - start)
        block_x, block_y = xs[start : start + count], ys[start : start + count]
        for i in range(count):
            activity[0, i], activity[1, i] = block_x[i], block_y[i]
        _forward(weights, sizes, kind, gain, activity, count)
        for k in range(len(out)):
            target, source = out[k, start : start + count], activity[units - len(out) + k]
            for i in range(count):
                target[i] = source[i]


@compiled
def gradient(
    weights: Floats,
    sizes: Ints,
    kind: int,
    gain: float,
    xy: Floats,
    labels: Ints,
    batch: Ints,
    room: Floats,
    slopes: Floats,
) -> None:
    """Writes the gradient of the batch's mean cross-entropy into `slopes`.

    `room` is scratch space of shape (2, units, BATCH).
    """
    activity, blame, count = room[0], room[1], len(batch)
    for i in range(count):
        activity[0, i], activity[1, i] = xy[batch[i], 0], xy[batch[i], 1]
    _forward(weights, sizes, kind, gain, activity, count)
    blame[:] = 0.0
    units = len(activity)
    above = units - sizes[-1]
    lone = sizes[-1] == 1  # then class 0 scores 0, and the output is the score of class 1
    for i in range(count):
        top = 0.0 if lone else activity[above, i]
        for unit in range(above, units):
            top = max(top, activity[unit, i])
        total = exp(-top) if lone else 0.0
        for unit in range(above, units):
            blame[unit, i] = exp(activity[unit, i] - top)
            total += blame[unit, i]
        for unit in range(above, units):
            blame[unit, i] = (
                blame[unit, i] / total - (labels[batch[i]] == unit - above + lone)
            ) / count
    at = len(weights)
    for layer in range(len(sizes) - 1, 0, -1):
        inputs = sizes[layer - 1]
        below = above - inputs
        for unit in range(above + sizes[layer] - 1, above - 1, -1):
            at -= inputs + 1
            for j in range(inputs):
                slopes[at + j] = _dot(blame, unit, activity, below + j, count)
            for j in range(inputs if layer > 1 else 0):  # the two inputs have nothing to learn
                weight = weights[at + j]
                for i in range(count):
                    blame[below + j, i] += weight * blame[unit, i]
            total = 0.0
            for i in range(count):
                total += blame[unit, i]
            slopes[at + inputs] = total
        for unit in range(below, above):
            for i in range(count):
                value = activity[unit, i]
                blame[unit, i] *= gain * (1 - value * value) if kind == TANH else value > 0
        above = below


@compiled
def run_epoch(
    state: Floats,
    sizes: Ints,
    kind: int,
    gain: float,
    xy: Floats,
    labels: Ints,
    order: Ints,
    penalties: Floats,
    rate: float,
    steps_done: int,
    room: Floats,
) -> None:
    """Trains on the points in `order` by Adam, one batch at a time.

    The rows of `state` are the weights and Adam's two moments.
    """
    weights, mean, square = state[0], state[1], state[2]
    slopes = np.empty(len(weights))
    for start in range(0, len(order), BATCH):
        gradient(weights, sizes, kind, gain, xy, labels, order[start : start + BATCH], room, slopes)
        steps_done += 1
        length = rate * math.sqrt(1 - 0.999**steps_done) / (1 - 0.9**steps_done)
        for i in range(len(weights)):
            slope = slopes[i] + 2 * penalties[i] * weights[i]
            # The tiny terms keep the moments of a dead unit from turning subnormal, and slow.
            mean[i] = 0.9 * mean[i] + 0.1 * slope + 1e-60
            square[i] = 0.999 * square[i] + 0.001 * slope * slope + 1e-60
            weights[i] -= length * mean[i] / (math.sqrt(square[i]) + 1e-8)
