"""This module defines the kernel ridge regression learner."""

from slt_core.kernels import Kernel
from slt_core.learners.base import Fit, Task, penalty_setting
from slt_core.learners.shared.kernel_learner import KernelLearner
from slt_core.learners.shared.kernel_newton import fit_each_class, squared


class KernelRidge(KernelLearner):
    """This learner fits the labels ±1 by penalised least squares in a kernel's feature space.

    The score is f = Σ β_i k(x_i, ·), with no offset. For the Gram matrix G, β = (G + nλI)⁻¹y.
    """

    name = "kernel_ridge"
    title = "Kernel ridge"
    synonyms = "KRR", "least squares SVM"
    about = (
        "Fits the labels ±1 by least squares in the kernel's feature space, with no offset. "
        "With more than two classes, each is set against the rest."
    )
    objective = r"\min_f\; \frac{1}{n} \sum_i (y_i - f(x_i))^2 + \lambda \|f\|^2"
    source = "Blanchard, section 5.4"

    lam: float = penalty_setting(1e-3)

    def train_with(self, kernel: Kernel, task: Task) -> Fit:
        return fit_each_class(kernel, task, squared, self.lam, full_lead=1.5)
