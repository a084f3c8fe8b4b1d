"""This module defines the ridge learner, and the least-squares solver that it shares."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.common.formatting import format_number
from slt_core.learners.affine import affine_capacity, normal_arrows, score_rule
from slt_core.learners.base import Fit, Task, penalty_setting, unit_notices
from slt_core.learners.shared.rounding import Roundable
from slt_core.rules.functions import Affine
from slt_core.rules.ties import penalised_noise, with_exact_ties
from slt_core.theory.linalg import solve_symmetric


class Ridge(Roundable):
    """This learner fits a linear score f(x) = ⟨w, x⟩ + b to the labels as if they were numbers.

    It minimises (1/n) Σ (y_i − f(x_i))² + λ‖w‖².
    """

    name = "ridge"
    title = "Least squares (ridge)"
    synonyms = "linear regression", "Tikhonov"
    about = (
        "Fits the labels ±1 as if they were numbers. With more than two classes it fits each "
        "one's indicator, and a class that lies between two others can be masked altogether."
    )
    objective = r"\min_{w,b}\; \frac{1}{n} \sum_i (y_i - f(x_i))^2 + \lambda \|w\|^2"
    source = "Blanchard, sections 2.4 and 2.7"

    lam: float = penalty_setting(1e-3)

    def train(self, task: Task) -> Fit:
        origin = task.xy[0]  # an actual point makes a constant column exactly zero
        weights, values = least_squares((task.xy - origin).T.copy(), task, self.lam)
        functions = [Affine(w, float(b), origin) for w, b in zip(weights, values, strict=True)]
        functions = with_exact_ties(functions, task.xy, penalised_noise(task.span, self.lam))
        rule, notices = score_rule(functions, full_lead=1.5), []
        if task.n_classes > 2 and len(set(rule.scores(task.xy).argmax(axis=1))) < task.n_classes:
            notices.append("A class is masked: its score is not the highest at any of the points.")
        return Fit(
            rule,
            f"‖w‖ = {format_number(float(np.hypot.reduce(weights.ravel())))}",
            affine_capacity(functions, task),
            marks=normal_arrows(functions, task.box),
            notices=(*notices, *unit_notices(task, small=self.lam > 0)),
        )


def least_squares(features: Floats, task: Task, lam: float) -> tuple[Floats, Floats]:
    """Returns the ridge weights and unpenalised offsets for `features`, of shape (D, n).

    The features are centred in place.

    The targets are ±1 for two classes, and otherwise each class's indicator.
    """
    targets = np.array(task.each_against_the_rest())
    if task.n_classes > 2:
        targets = (targets + 1) / 2
    means = features.mean(axis=1)
    features -= means[:, None]
    system = features @ features.T + len(task.xy) * lam * np.eye(len(features))
    weights = solve_symmetric(system, features @ targets.T).T
    return weights, targets.mean(axis=1) - weights @ means
