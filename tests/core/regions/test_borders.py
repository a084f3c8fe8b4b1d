"""Borders between classes whose scores jump, as k-NN's do, are drawn without a staircase."""

import numpy as np
import pytest

from slt_core import _jit
from slt_core.data.points import Points
from slt_core.rules.neighbours import NeighbourRule


@pytest.mark.parametrize("degrees", [3, 8, 15, 25, 40, 70, 85])
def test_the_border_between_two_neighbours_is_their_straight_bisector(degrees):
    normal = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    middle, grid = np.array([99.2, 99.3]), np.arange(200.0)
    rule = NeighbourRule(Points(middle + np.outer([-30, 30], normal), np.array([0, 1])), 2, 1)
    field = rule.field(grid, grid)
    vertices, _ = _jit.contours.trace(field.winners, field.lead, rule.continuous)
    vertices = vertices[15:-15]
    errors = (vertices - middle) @ normal
    lengths = np.hypot(*np.diff(vertices, axis=0).T)
    wobble = np.sqrt(np.average((np.diff(errors) / lengths) ** 2, weights=lengths))
    assert errors.std() < 0.1 and wobble < np.radians(3)


def test_a_region_of_one_pixel_keeps_its_border():
    winners = np.zeros((5, 5), np.uint8)
    winners[2, 2] = 1
    vertices, _ = _jit.contours.trace(winners, np.ones((5, 5), np.float32), False)
    assert (
        len(vertices) == 5 and (vertices.min(axis=0) < 2).all() and (vertices.max(axis=0) > 2).all()
    )
