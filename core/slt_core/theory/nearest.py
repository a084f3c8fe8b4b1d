"""This module computes the limit of k-NN's risk as n grows, and the cones of Stone's lemma."""

import numpy as np
from numpy.typing import ArrayLike

from slt_core.common.arrays import Floats, Ints, Mask, floats, ints
from slt_core.generators import Generator
from slt_core.theory.binomial import at_most

CONES = 6


def knn_alpha(k: int, eta: ArrayLike) -> Floats:
    """ηQ + (1−η)(1−Q), with Q = P(Bin(k, η) ≤ k/2): the error of a vote of k coins of bias η."""
    eta = floats(eta)
    votes_against = at_most(k / 2, k, eta)
    return eta * votes_against + (1 - eta) * (1 - votes_against)


def limit_risk(k: int, generator: Generator) -> float:
    """E α_k(η(X)), by quadrature."""
    xs, ys = generator.box.grid(200)
    x, y = xs[None, :], ys[:, None]
    masses = generator.masses(x, y)
    total, etas = masses.sum(axis=0), np.linspace(0, 1, 1001)
    errors = np.interp(masses[1] / np.maximum(total, 1e-300), etas, knn_alpha(k, etas))
    return float((errors * total).sum() / total.sum())


def neighbours_of(xy: Floats, k: int) -> Ints:
    """Each point's k nearest others; shape (n, min(k, n − 1)). Ties go to the earlier point."""
    squares = ((xy[:, None] - xy) ** 2).sum(axis=2)
    np.fill_diagonal(squares, np.inf)
    return ints(squares.argsort(axis=1, kind="stable")[:, : min(k, len(xy) - 1)])


def nearest_in_cones(centre: Floats, xy: Floats, k: int) -> Mask:
    """The k points nearest the centre in each of six half-open cones of 60°."""
    dx, dy = (xy - centre).T
    cones = np.floor(np.arctan2(dy, dx) * CONES / (2 * np.pi)) % CONES
    order, chosen = np.hypot(dx, dy).argsort(kind="stable"), np.zeros(len(xy), bool)
    for cone in range(CONES):
        chosen[order[cones[order] == cone][:k]] = True
    return chosen
