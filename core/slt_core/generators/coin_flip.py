"""This module defines the generator whose labels are pure noise."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators.families import Uniform


class CoinFlip(Uniform):
    """This generator labels uniform points by a fair coin, so η = ½ everywhere."""

    name = "coin_flip"
    title = "Coin flip"
    synonyms = "pure noise", "random labels"
    about = "Labels owe nothing to the place, so every rule has risk ½."

    def chance(self, x: Floats, y: Floats) -> Floats:
        return np.full_like(x, 0.5)
