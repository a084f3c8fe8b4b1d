"""This module defines the kernel logistic regression learner."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.kernels import Kernel
from slt_core.learners.base import Fit, Task, penalty_setting
from slt_core.learners.shared.kernel_learner import KernelLearner
from slt_core.learners.shared.kernel_newton import fit_each_class, logistic
from slt_core.rules.explanation import softmax


class KernelLogistic(KernelLearner):
    """This learner does logistic regression in a kernel's feature space, with no offset.

    It minimises (1/n) Σ ln(1 + exp(−y_i f(x_i))) + λ‖f‖².
    """

    name = "kernel_logistic"
    title = "Kernel logistic"
    about = (
        "Logistic regression in the kernel's feature space, with no offset. "
        "With more than two classes, each is set against the rest."
    )
    objective = r"\min_f\; \frac{1}{n} \sum_i \ln(1 + e^{-y_i f(x_i)}) + \lambda \|f\|^2"
    source = "Blanchard, section 5.4"

    lam: float = penalty_setting(1e-4)

    def train_with(self, kernel: Kernel, task: Task) -> Fit:
        link = softmax if task.n_classes == 2 else _normalised_sigmoids
        return fit_each_class(kernel, task, logistic, self.lam, full_lead=6.0, link=link)


def _normalised_sigmoids(scores: Floats) -> Floats:
    return softmax(-np.logaddexp(0, -scores))
