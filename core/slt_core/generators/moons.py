"""This module defines the two-moons generator."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators.families import BlurredCurves, evenly, polar, spread_setting


class Moons(BlurredCurves):
    """This generator scatters two classes round two interleaved half circles."""

    name = "moons"
    title = "Moons"
    synonyms = "two moons", "crescents"
    about = "Two interleaved half circles."

    spread: float = spread_setting(0.115)

    def centres(self) -> Floats:
        upper = polar(0.5, np.pi * evenly(64)) - [0.25, 0.1]
        return np.stack([upper, -upper])
