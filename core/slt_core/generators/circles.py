"""This module defines the generator of two concentric circles."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators.families import BlurredCurves, evenly, polar, spread_setting
from slt_core.spec import number


class Circles(BlurredCurves):
    """This generator scatters one class round an inner ring, and the other round an outer ring."""

    name = "circles"
    title = "Circles"
    synonyms = "rings", "concentric circles"
    about = "One ring inside another."

    spread: float = spread_setting(0.1)
    ratio: float = number(0.4, "Inner radius", "As a share of the outer radius.", (0, 1))

    def centres(self) -> Floats:
        outer = polar(0.68, 2 * np.pi * evenly(128))
        return np.stack([self.ratio * outer, outer])
