"""This module provides the base class and the helpers that the learners with a kernel share."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from slt_core.capacity import BINARY_ONLY, Capacity, Norm, linear_growth
from slt_core.common.arrays import Floats, Ints, floats, place_keys
from slt_core.common.errors import InputError
from slt_core.common.formatting import format_number
from slt_core.common.limits import MAX_KERNEL_POINTS
from slt_core.kernels import KERNELS, Gaussian, Kernel, Linear
from slt_core.learners.base import Fit, Task, unit_notices
from slt_core.learners.shared.rounding import Roundable
from slt_core.rules.functions import Affine, Expansion, Function
from slt_core.rules.ties import may_share_places, net_terms, noise_of_sum
from slt_core.spec import part

_KERNEL = ("the kernel",)


class KernelLearner(Roundable):
    """This is the base of the learners whose score is a weighted sum of kernels.

    It adapts the kernel to the task's box and warns of unsuitable units. A subclass writes
    `train_with`.
    """

    max_points = MAX_KERNEL_POINTS
    free_offset: ClassVar[bool] = False

    kernel: Kernel = part(Gaussian(), "Kernel", "The measure of similarity.", KERNELS)

    @abstractmethod
    def train_with(self, kernel: Kernel, task: Task) -> Fit:
        """Fits the task with this kernel, which has been adapted to the task's box."""

    def gives_half_planes(self) -> bool:
        return isinstance(self.kernel, Linear)

    def train(self, task: Task) -> Fit:
        kernel = self.kernel.on(task.box)
        with np.errstate(over="ignore"):
            if kernel.largest_diagonal(task.box) > 1e150:
                raise InputError("the kernel overflows on coordinates this large; rescale them")
        fit = self.train_with(kernel, task)
        if kernel.domain or kernel.settings() != self.kernel.settings():
            fit = replace(fit, capacity=replace(fit.capacity, relies_on="box"))
        notices = kernel_notices(self.kernel, task, free_offset=self.free_offset)
        return replace(fit, notices=(*fit.notices, *notices))


def kernel_notices(kernel: Kernel, task: Task, *, free_offset: bool = True) -> Iterator[str]:
    for key, value in kernel.on(task.box).settings().items():
        if value != kernel.settings()[key]:
            yield (
                f"{key} was lowered to {format_number(float(value))}: this far from the origin, "
                "a larger one is lost in rounding error."
            )
    reach = kernel.reach()
    if reach is None:
        yield from unit_notices(
            task, small=not kernel.on(task.box).domain, far=not (kernel.shiftable and free_offset)
        )
    elif span := task.span:
        symbol, ratio = reach[0], reach[1] / span
        if not 1e-4 < ratio < 1e3:
            times = format_number(ratio)
            yield f"{symbol} is {times} times the span of the points; use their units."


def kernel_function(kernel: Kernel, xy: Floats, beta: Floats, offset: float = 0.0) -> Function:
    """Returns the function Σ β_i k(x_i, ·) + offset."""
    if isinstance(kernel, Linear):
        return Affine(beta @ xy, offset, np.zeros(2))
    return Expansion(kernel, *net_terms(xy, beta), offset)


def kernel_functions(kernel: Kernel, xy: Floats, betas: Floats) -> list[Function]:
    """Returns the `kernel_function` of each row of `betas`."""
    if isinstance(kernel, Linear) or not betas.all() or may_share_places(xy):
        return [kernel_function(kernel, xy, beta) for beta in betas]
    centres = xy.copy()  # which all of them share
    return [Expansion(kernel, centres, beta, 0.0) for beta in betas]


def kernel_noise(kernel: Kernel, xy: Floats, beta: Floats) -> float:
    """The most that rounding adds to Σ β_i k(x_i, ·) at the points, for any row of `beta`."""
    xs, ys = xy.T
    largest = float(kernel.diagonal(floats([(xs * xs + ys * ys).max()]))[0])
    return noise_of_sum(largest * float(abs(beta).sum(axis=-1).max()))


def squared_norm_of(f: Function) -> float:
    """Finds ‖w‖² from the function itself. A rough solver's own figure is too low for a bound."""
    if isinstance(f, Affine):
        return float(f.w @ f.w)
    assert isinstance(f, Expansion)
    return float(f.weights @ (f.at(f.centres) - f.offset))


def kernel_capacity(
    kernel: Kernel, functions: Sequence[Function], task: Task, squared_norm: float
) -> Capacity:
    """Returns what the bounds need to know about a fit with this kernel.

    `squared_norm` is βᵀGβ of the first function, which for two classes is the only one.
    """
    features, f = kernel.feature_count(), functions[0]
    growth = (
        linear_growth(features, task.possible_classes, _KERNEL, half_planes=kernel.is_affine())
        if features
        else "the VC dimension is infinite"
    )
    if not task.binary:
        return Capacity(growth, norm=BINARY_ONLY)
    length = float(np.hypot(*f.w)) if isinstance(f, Affine) else max(squared_norm, 0) ** 0.5
    offset = f.offset if isinstance(f, Affine | Expansion) else 0.0
    return Capacity(growth, norm=Norm(f, kernel, length, offset, _KERNEL))


def matches(old_xy: Floats, xy: Floats) -> Ints:
    """Finds each point among those of the last fit, for a warm start, or gives −1.

    Points are matched by their position in the list if their number is unchanged or only the end of
    the list has changed, and otherwise by their place in the plane.
    """
    shared, positions = min(len(old_xy), len(xy)), np.arange(len(xy))
    if len(old_xy) == len(xy) or np.array_equal(old_xy[:shared], xy[:shared]):
        return np.where(positions < shared, positions, -1)
    old, new = place_keys(old_xy), place_keys(xy)
    order = np.argsort(old)
    match = order[old[order].searchsorted(new).clip(max=len(old) - 1)]
    return np.where(old[match] == new, match, -1)


def carried(old_values: Floats, found: Ints) -> Floats:
    """Gives each point the value of its match, and 0 if it has none."""
    return np.where(found >= 0, old_values.take(found), 0.0)
