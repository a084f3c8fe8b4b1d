"""Code lengths c = ln(1/π(h)), for weights π that sum to at most 1 over a countable class."""

import math


def cost_tree(leaves: int, questions: int, n_classes: int) -> float:
    """(2ℓ−1) ln 2 + (ℓ−1) ln #Q + ℓ ln K (Blanchard, Proposition 3.18)."""
    shape = (2 * leaves - 1) * math.log(2)
    return shape + (leaves - 1) * math.log(questions) + leaves * math.log(n_classes)
