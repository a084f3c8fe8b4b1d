"""This module defines the kernel perceptron learner."""

from slt_core.kernels import Kernel
from slt_core.learners.base import Fit, Task
from slt_core.learners.shared.kernel_learner import KernelLearner
from slt_core.learners.shared.perceptron_algorithm import (
    PerceptronTrainer,
    margin_setting,
    passes_setting,
)


class KernelPerceptron(KernelLearner):
    """This learner runs the perceptron in the feature space of the kernel k + 1.

    The score is f = Σ β_i (k(x_i, ·) + 1), and y_i is added to β_i whenever y_i f(x_i) ≤ ϵ.
    """

    name = "kernel_perceptron"
    title = "Kernel perceptron"
    about = (
        "The perceptron in the feature space of the kernel k + 1: each point that it gets wrong "
        "joins the score. With more than two classes, each is set against the rest."
    )
    objective = r"y_i f(x_i) \le \epsilon \;\Rightarrow\; \beta_i \leftarrow \beta_i + y_i"
    source = "Blanchard, section 5.4"

    passes: int = passes_setting()
    margin: float = margin_setting()

    def train_with(self, kernel: Kernel, task: Task) -> Fit:
        return PerceptronTrainer(kernel, task, self.passes, self.margin).fit()
