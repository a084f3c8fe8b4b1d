"""This module bounds growth functions, and gives each result as a logarithm.

The growth function Γ(m) of a class is the most ways in which it can label m points.
"""

import math

from slt_core.theory.tails import log_choose


def log_growth_sauer(m: int, vc_dimension: int) -> float:
    """Σ_{i ≤ V} C(m, i) (Blanchard, Theorem 6.19)."""
    total, term = 0, 1
    for i in range(min(m, vc_dimension) + 1):
        total, term = total + term, term * (m - i) // (i + 1)
    return math.log(total)


def log_growth_cover(m: int, features: int) -> float:
    """2 Σ_{i < D} C(m−1, i) for signs of linear functions of D features (Cover, 1965).

    Half-planes have D = 3, which gives m² − m + 2.
    """
    return math.log(2) + log_growth_sauer(m - 1, features - 1)


def log_growth_tree(m: int, leaves: int, n_classes: int) -> float:
    """C(2ℓ−2, ℓ−1)/ℓ · (2m+2)^(ℓ−1) · K^ℓ: the shapes, the cuts and the leaves' labels."""
    shapes = log_choose(2 * leaves - 2, leaves - 1) - math.log(leaves)
    return shapes + (leaves - 1) * math.log(2 * m + 2) + leaves * math.log(n_classes)


def log_growth_stump(m: int) -> float:
    """4m − 2: on each axis m − 1 cuts either way round, and the two constants."""
    return math.log(4 * m - 2)


def log_growth_ann(m: int, weights: int) -> float:
    """(m+1)^W for a network of sign units with W weights, counting the biases."""
    return weights * math.log(m + 1)
