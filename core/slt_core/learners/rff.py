"""This module defines the learner on random Fourier features."""

import math

import numpy as np

from slt_core.capacity import BINARY_ONLY, Capacity, Norm, linear_growth
from slt_core.common.arrays import Floats
from slt_core.common.formatting import counted
from slt_core.common.limits import MAX_KERNEL_POINTS
from slt_core.kernels import Gaussian, Kernel, Laplace
from slt_core.learners.affine import score_rule
from slt_core.learners.base import Fit, Learner, Task, penalty_setting, seed_setting
from slt_core.learners.ridge import least_squares
from slt_core.learners.shared.kernel_learner import kernel_notices
from slt_core.rules.ties import penalised_noise, with_exact_ties
from slt_core.rules.waves import Waves, waves_at
from slt_core.spec import Registry, number, part

_FIXED = ("the kernel", "p", "the learner's seed")


class RandomFeatures(Learner):
    """This learner approximates kernel ridge with p random waves from the kernel's spectrum.

    It does ridge regression on z(x) = (cos⟨ω_j, x⟩, sin⟨ω_j, x⟩)_{j ≤ p} / √p.
    """

    name = "rff"
    title = "Random Fourier features"
    synonyms = "RFF", "random kitchen sinks"
    about = (
        "Draws p waves from the kernel's spectrum and fits the labels by least squares on them. "
        "As p grows, it approaches kernel ridge with an offset."
    )
    objective = r"f(x) = \sum_{j \le p} a_j \cos \omega_j^\top x + b_j \sin \omega_j^\top x + c"
    source = "Blanchard, section 5.6"
    max_points = MAX_KERNEL_POINTS

    kernel: Gaussian | Laplace = part(
        Gaussian(),
        "Kernel",
        "The kernel that the features imitate.",
        Registry[Kernel]("kernel for rff", [Gaussian, Laplace]),
    )
    features: int = number(
        50, "Waves p", "Each gives a cosine and a sine.", (1, 500), slider=(1, 300), log=True
    )
    lam: float = penalty_setting(1e-3)
    seed: int = seed_setting("the waves")

    def frequencies(self) -> Floats:
        """Draws the frequencies ω_j; shape (p, 2). Raising p keeps the earlier ones."""
        normal = np.random.default_rng(self.seed).normal(size=(self.features, 3))
        if isinstance(self.kernel, Gaussian):
            return normal[:, :2] / self.kernel.sigma
        return self.kernel.a * normal[:, :2] / abs(normal[:, 2:])

    def train(self, task: Task) -> Fit:
        # Moving the origin only rotates each pair of features, and keeps timestamps precise.
        frequencies, origin = self.frequencies(), np.array([task.box.x, task.box.y])
        features, root = waves_at(frequencies, task.xy - origin), math.sqrt(self.features)
        task.checkpoint()
        weights, offsets = least_squares(features, task, self.lam * self.features)
        functions = [
            Waves(frequencies, w.copy(), float(b), origin)
            for w, b in zip(weights, offsets, strict=True)
        ]
        span = min(task.span * float(abs(frequencies).max()), 1.0)  # about that of the features
        functions = with_exact_ties(functions, task.xy, penalised_noise(span, self.lam))
        # ‖z(x)‖ = 1 = k(x, x), which is all that the bounds ask of the kernel.
        length = root * float(np.linalg.norm(weights[0]))
        norm = Norm(functions[0], self.kernel, length, functions[0].offset, _FIXED)
        return Fit(
            score_rule(functions, full_lead=1.5),
            counted(2 * self.features, "random feature"),
            Capacity(
                linear_growth(2 * self.features + 1, task.possible_classes, _FIXED),
                norm=norm if task.binary else BINARY_ONLY,
                relies_on="scale",
            ),
            notices=tuple(kernel_notices(self.kernel, task)),
        )
