"""This module finds each point's nearest neighbours, and the cones of Stone's lemma."""

import numpy as np

from slt_core.common.arrays import Floats, Ints, Mask, ints

CONES = 6


def neighbours_of(xy: Floats, k: int) -> Ints:
    """Each point's k nearest others; shape (n, min(k, n − 1)). Ties go to the earlier point."""
    squares = ((xy[:, None] - xy) ** 2).sum(axis=2)
    np.fill_diagonal(squares, np.inf)
    return ints(squares.argsort(axis=1, kind="stable")[:, : min(k, len(xy) - 1)])


def cone_numbers(centre: Floats, xy: Floats) -> Ints:
    """Returns which of six half-open cones of 60° round the centre each point lies in."""
    dx, dy = (xy - centre).T
    return ints(np.floor(np.arctan2(dy, dx) * CONES / (2 * np.pi)) % CONES)


def nearest_in_cones(centre: Floats, xy: Floats, k: int) -> Mask:
    """The k points nearest the centre in each of the six cones."""
    cones, chosen = cone_numbers(centre, xy), np.zeros(len(xy), bool)
    order = np.hypot(*(xy - centre).T).argsort(kind="stable")
    for cone in range(CONES):
        chosen[order[cones[order] == cone][:k]] = True
    return chosen


def five_clusters(k: int) -> Floats:
    """Returns five clusters of k points each, nearer to the origin than to one another."""
    turns = np.exp(2j * np.pi * np.arange(k) / k) * 0.012 * np.sqrt(k - 1)
    places = (0.8 * np.exp(2j * np.pi * (np.arange(5)[:, None] / 5 + 0.08)) + turns).ravel()
    return np.column_stack([places.real, places.imag])


def most_votes(degrees: Ints) -> Floats:
    """Returns the largest share of all votes that 0, 1, 2, … of the points cast.

    A point's degree is the number of points that have it as a neighbour.
    """
    return np.append(0, np.sort(degrees)[::-1].cumsum() / degrees.sum())
