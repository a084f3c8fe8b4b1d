"""This module builds the rule, the capacity and the arrows of a fit whose scores are linear."""

from collections.abc import Sequence

import numpy as np

from slt_core.capacity import BINARY_ONLY, Capacity, Norm, linear_growth
from slt_core.common.arrays import Floats
from slt_core.data.geometry import Box
from slt_core.kernels import Linear
from slt_core.learners.base import Task
from slt_core.rules.base import Rule
from slt_core.rules.combined import LargestAffineRule, LargestRule, SignRule
from slt_core.rules.functions import Affine, Function
from slt_core.rules.marks import Arrow


def score_rule(functions: Sequence[Function], full_lead: float) -> Rule:
    """Returns the rule for these scores: the sign of a single one, or else the largest of them."""
    if len(functions) == 1:
        return SignRule(functions[0], full_lead)
    lines = [f for f in functions if isinstance(f, Affine)]
    if len(lines) == len(functions):
        return LargestAffineRule(lines, full_lead)
    return LargestRule(functions, full_lead)


def affine_capacity(functions: Sequence[Affine], task: Task) -> Capacity:
    """Returns what the bounds need to know about a fit with these affine scores."""
    f = functions[0]
    norm = Norm(f, Linear(), float(np.hypot(*f.w)), f.offset) if task.binary else BINARY_ONLY
    return Capacity(growth=linear_growth(3, task.possible_classes, half_planes=True), norm=norm)


def normal_arrows(functions: Sequence[Function], box: Box) -> tuple[Arrow, ...]:
    return tuple(
        Arrow("model", "direction of w", _normal(f, box), k if len(functions) > 1 else None)
        for k, f in enumerate(functions)
        if isinstance(f, Affine) and f.w.any()
    )


def _normal(f: Affine, box: Box) -> Floats:
    """An arrow along w, from the point of the line f = 0 that is nearest the box's centre."""
    length, centre = np.hypot(*f.w), np.array([box.x, box.y])
    direction = f.w / length
    foot = centre - direction * np.clip(f.at(centre[None])[0] / length, -box.half, box.half)
    return np.array([foot, foot + 0.35 * box.half * direction])
