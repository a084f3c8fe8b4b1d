"""This module gives the code lengths of rules, which Occam's bound charges for.

A rule h has length c = ln(1/π(h)), for weights π that sum to at most 1 over a countable class.
"""

import math

ANGLES, OFFSETS_PER_UNIT, LAST_OFFSET = 256, 64, 96
COST_HALF_PLANE = math.log(ANGLES * (2 * LAST_OFFSET + 1))
"""The code length of a line whose direction and offset are both rounded."""


def cost_tree(leaves: int, questions: int, n_classes: int) -> float:
    """(2ℓ−1) ln 2 + (ℓ−1) ln #Q + ℓ ln K (Blanchard, Proposition 3.18)."""
    shape = (2 * leaves - 1) * math.log(2)
    return shape + (leaves - 1) * math.log(questions) + leaves * math.log(n_classes)


def cost_histogram(cells: int, n_classes: int) -> float:
    """J² ln K + ln(J(J+1)), for J × J cells. The second term pays for choosing J."""
    return cells**2 * math.log(n_classes) + math.log(cells * (cells + 1))
