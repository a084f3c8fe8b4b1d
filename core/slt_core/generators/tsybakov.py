"""This module defines the generator that meets Tsybakov's noise condition."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators.families import Uniform
from slt_core.spec import number


class Tsybakov(Uniform):
    """This generator labels uniform points, less and less certainly towards the line x₁ = 0.

    2η − 1 = h·sign(x₁)·|x₁|^((1−α)/α), so the Bayes risk is (1 − hα)/2.
    """

    name = "tsybakov"
    title = "Tsybakov"
    synonyms = "noise condition", "Massart"
    about = "Labels grow less certain towards the middle, at a rate that you set."

    h: float = number(
        0.9, "Strength h", "|2η − 1| at the edges of the box.", (0.001, 1), slider=(0.05, 1)
    )
    alpha: float = number(
        0.7,
        "Exponent α",
        "1 is Massart's condition: η jumps at the boundary. Less puts more mass near η = ½.",
        (0.01, 1),
        slider=(0.1, 1),
    )

    def chance(self, x: Floats, y: Floats) -> Floats:
        bias: Floats = self.h * np.sign(x) * np.minimum(abs(x), 1) ** (1 / self.alpha - 1)
        return (1 + bias) / 2
