"""What the learners with one affine score per class have in common."""

from collections.abc import Sequence

import numpy as np

from slt_core.capacity import BINARY_ONLY, Capacity, Norm, linear_growth
from slt_core.kernels import Linear
from slt_core.learners.base import Task
from slt_core.rules.base import Rule
from slt_core.rules.combined import LargestAffineRule, SignRule
from slt_core.rules.functions import Affine


def affine_rule(functions: Sequence[Affine], full_lead: float) -> Rule:
    """One function is the binary score f; more are one score per class."""
    if len(functions) == 1:
        return SignRule(functions[0], full_lead)
    return LargestAffineRule(functions, full_lead)


def affine_capacity(functions: Sequence[Affine], task: Task) -> Capacity:
    f = functions[0]
    norm = Norm(f, Linear(), float(np.hypot(*f.w)), f.offset) if task.binary else BINARY_ONLY
    return Capacity(growth=linear_growth(3, task.possible_classes), norm=norm)
