"""This module computes exp and other elementary functions in a form that vectorises.

numba's own versions call the C library once per element.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from slt_core._jit.cache import inlined


def _bit_cast(source: Any, target: Any) -> Any:
    def typer(_typing: Any, _value: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(target))

        return target(source), generate

    cast = intrinsic(typer)
    as_source, as_target = np.dtype(source.name).type, np.dtype(target.name)
    cast.py_func = lambda value: as_source(value).view(as_target)  # for the interpreter
    return cast


bits_of: Callable[[float], int] = _bit_cast(types.float64, types.int64)
from_bits: Callable[[int], float] = _bit_cast(types.int64, types.float64)

_LOG2_E = 1 / math.log(2)
_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
_ROUNDER = 1.5 * 2**52  # adding it leaves the nearest integer in the low bits
_TAYLOR = tuple(1 / math.factorial(power) for power in range(13))
_UNDERFLOW = -650.0  # well short of the subnormal numbers, which are slow


@inlined
def exp(x: float) -> float:
    """e^x for x < 709, to a relative error of 4e-16. Needs arithmetic in the written order."""
    shifted = x * _LOG2_E + _ROUNDER
    twos = shifted - _ROUNDER
    r = x - twos * _LN2_HIGH - twos * _LN2_LOW
    c, r2 = _TAYLOR, r * r
    r4 = r2 * r2
    low = (c[1] + c[2] * r) + (c[3] + c[4] * r) * r2
    middle = (c[5] + c[6] * r) + (c[7] + c[8] * r) * r2
    high = (c[9] + c[10] * r) + (c[11] + c[12] * r) * r2
    series = 1.0 + r * (low + (middle + high * r4) * r4)
    value = series * from_bits((bits_of(shifted) + 1023) << 52)
    return value if x > _UNDERFLOW else 0.0


_TANH_ABOVE = tuple(
    np.float32(each) for each in (1, 0.13403215, 3.5219386e-3, 2.104376e-5, 1.39620795e-8)
)
_TANH_BELOW = tuple(
    np.float32(each) for each in (1, 0.46736538, 2.5977226e-2, 3.3287567e-4, 8.0238937e-7)
)
_TANH_REACH = np.float32(8.7)  # beyond this, tanh is 1 in single precision


@inlined
def rough_tanh(x: Any) -> Any:
    """tanh x within 4e-7 and in the precision of x.

    The coefficients make the fraction's largest relative error least, up to `_TANH_REACH`.
    """
    held = min(max(x, -_TANH_REACH), _TANH_REACH)
    a, b, z = _TANH_ABOVE, _TANH_BELOW, held * held
    above = a[0] + z * (a[1] + z * (a[2] + z * (a[3] + z * a[4])))
    return held * above / (b[0] + z * (b[1] + z * (b[2] + z * (b[3] + z * b[4]))))


_REACH, _STEPS = 8.0, 4096
_NORMAL_TAIL = np.array(
    [0.5 * math.erfc(z / math.sqrt(2)) for z in np.linspace(-_REACH, _REACH, _STEPS + 1)] + [0.0]
)


@inlined
def rough_normal_tail(z: float) -> float:
    """Φ(−z) within 1e-6, from a table."""
    position = (min(max(z, -_REACH), _REACH) + _REACH) * (_STEPS / (2 * _REACH))
    cell = np.uint32(position)
    left, right = _NORMAL_TAIL[cell], _NORMAL_TAIL[cell + np.uint32(1)]
    tail: float = left + (position - cell) * (right - left)
    return tail


_NORMAL_DENSITY = np.array(
    [
        math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
        for z in np.linspace(-_REACH, _REACH, _STEPS + 1)
    ]
)


@inlined
def normal_tail(z: float) -> float:
    """Φ(−z) within 1e-15, by Taylor's series about the nearest entry of the table."""
    step, held = 2 * _REACH / _STEPS, min(max(z, -_REACH), _REACH)
    cell = np.uint32((held + _REACH) / step + 0.5)
    node = cell * step - _REACH
    gap, square = held - node, node * node
    rest = (square - 1) / 6 - gap * node * (square - 3) / 24
    fall = gap * (1 + gap * (gap * rest - node / 2))
    tail: float = _NORMAL_TAIL[cell] - _NORMAL_DENSITY[cell] * fall
    return tail


_COSINE = tuple((-1) ** j / math.factorial(2 * j) for j in range(11))
_SINE = tuple((-1) ** j / math.factorial(2 * j + 1) for j in range(11))


@inlined
def _series(c: tuple[float, ...], z: float) -> float:
    high = c[5] + z * (c[6] + z * (c[7] + z * (c[8] + z * (c[9] + z * c[10]))))
    return c[0] + z * (c[1] + z * (c[2] + z * (c[3] + z * (c[4] + z * high))))


@inlined
def cos_sin(x: float) -> tuple[float, float]:
    """Within 1e-15·(1 + |x|), and bounded for any x."""
    turns = x * (1 / (2 * math.pi))
    half = math.pi * min(max(turns - np.rint(turns), -0.5), 0.5)
    cos, sin = _series(_COSINE, half * half), half * _series(_SINE, half * half)
    return cos * cos - sin * sin, 2 * sin * cos


_ARTANH = tuple(1 / (2 * j + 1) for j in range(11))


@inlined
def log_near_one(x: float) -> float:
    """ln x to rounding error for x in [½, 2], as 4 artanh((√x − 1)/(√x + 1))."""
    root = math.sqrt(x)
    ratio = (root - 1) / (root + 1)
    return 4 * ratio * _series(_ARTANH, ratio * ratio)
