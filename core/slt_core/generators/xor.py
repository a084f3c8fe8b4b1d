"""This module defines the exclusive-or generator."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators.families import Uniform


class Xor(Uniform):
    """This generator labels uniform points +1 where exactly one of the coordinates is positive."""

    name = "xor"
    title = "XOR"
    synonyms = ("exclusive or",)
    about = "Opposite quadrants share a class, so no line does well."

    def chance(self, x: Floats, y: Floats) -> Floats:
        return np.asarray((x > 0) != (y > 0), float)
