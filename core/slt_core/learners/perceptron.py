"""This module defines the perceptron learner."""

from slt_core.kernels import Linear
from slt_core.learners.base import Fit, Task
from slt_core.learners.shared.perceptron_algorithm import (
    PerceptronTrainer,
    margin_setting,
    passes_setting,
)
from slt_core.learners.shared.rounding import Roundable


class Perceptron(Roundable):
    """The perceptron learns a line by turning it towards each point that it gets wrong.

    From w̃ = 0, visit the points in order and add y·(x, 1) whenever y⟨w̃, (x, 1)⟩ ≤ ϵ.
    """

    name = "perceptron"
    title = "Perceptron"
    synonyms = ("Rosenblatt",)
    about = (
        "Visits the points in order and turns towards each one that it gets wrong. "
        "With more than two classes, each is set against the rest."
    )
    objective = r"y_i \langle w, \tilde{x}_i \rangle \le \epsilon \;\Rightarrow\; w \leftarrow w + y_i \tilde{x}_i"  # noqa: E501
    source = "Blanchard, Theorem 2.4 (Novikov)"

    passes: int = passes_setting()
    margin: float = margin_setting()

    def train(self, task: Task) -> Fit:
        return PerceptronTrainer(Linear(), task, self.passes, self.margin).fit()
