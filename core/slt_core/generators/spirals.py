"""This module defines the two-spirals generator."""

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators.families import BlurredCurves, evenly, polar, spread_setting
from slt_core.spec import number


class Spirals(BlurredCurves):
    """This generator scatters two classes round two spiral arms that wind round each other."""

    name = "spirals"
    title = "Spirals"
    about = "Two arms wound round each other."

    spread: float = spread_setting(0.05)
    turns: float = number(1.5, "Turns", "How often each arm goes round.", (0.25, 3))

    def centres(self) -> Floats:
        # The square root spaces the centres about evenly along the arm.
        along = np.sqrt(evenly(int(32 + 72 * self.turns)))
        arm = polar(0.86 * along, 2 * np.pi * self.turns * along)
        return np.stack([arm, -arm])
