import itertools
import math

import numpy as np
import pytest
from scipy.optimize import linprog

import slt_core
from slt_core.common.errors import Cancelled
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.learners import LEARNERS
from slt_core.theory.codes import cost_histogram
from slt_core.theory.exact_erm import FAMILIES, least_errors
from slt_core.theory.growth import log_growth_ann, log_growth_stump
from support import nodes, reference, sample


def realisable(family, xy, inside):
    if inside.all() or not inside.any():
        return True
    held, rest = xy[inside], xy[~inside]
    if family == "stumps":
        return ((held.max(0) < rest.min(0)) | (held.min(0) > rest.max(0))).any()
    if family == "rectangles":
        return not ((held.min(0) <= rest) & (rest <= held.max(0))).all(axis=1).any()
    rows = np.where(inside, -1, 1)[:, None] * np.column_stack([xy, np.ones(len(xy))])
    return linprog(np.zeros(3), rows, -np.ones(len(xy)), bounds=(None, None)).status == 0


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", range(5))
def test_equals_brute_force_on_collinear_and_repeated_points(family, seed):
    lattice = np.random.default_rng(seed).integers(0, 3 + seed % 2, (7, 2))
    if seed == 4:
        lattice[:, 1] = 3 * lattice[:, 0]
    xy = lattice * 0.1 + [0.3, -0.7]
    every = np.array(list(itertools.product([False, True], repeat=7)))
    rules = np.array([row for row in every if realisable(family, lattice, row)])
    expected = (every[:, None] != rules).sum(axis=2).min(axis=1)
    signs = np.tile(np.where(every, 1, -1), (2, 1))[:200]  # more than one sweep takes
    assert np.array_equal(least_errors(family, xy, signs), np.tile(expected, 2)[:200])
    for labels, errors in zip(every, expected, strict=True):
        fit = slt_core.fit("erm", xy, labels, family=family)
        assert (fit.predict(xy) != labels).sum() == errors


@pytest.mark.parametrize("family", FAMILIES)
def test_the_fit_attains_the_least_errors_on_a_large_sample(family):
    xy, labels = sample(n=700, noise=0.2)
    errors = (slt_core.fit("erm", xy, labels, family=family).predict(xy) != labels).sum()
    assert [errors] == least_errors(family, xy, [2 * labels - 1])


@pytest.mark.parametrize("family", FAMILIES)
def test_a_sweep_can_be_cancelled(family):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        least_errors(family, sample()[0], np.ones((2, 300)), cancel)


def test_histogram_takes_majorities_and_minimises_the_penalised_error():
    xy, labels = sample(n=3000)

    def counts(cells):
        edges = np.linspace(-1, 1, cells + 1)
        return np.array([np.histogram2d(*xy[labels == k].T[::-1], [edges] * 2)[0] for k in (0, 1)])

    fit = slt_core.fit("histogram", xy, labels, cells=7)
    assert np.array_equal(fit.predict_grid(*Box().grid(7)), counts(7).argmax(axis=0))
    values = [
        counts(j).min(axis=0).sum() / 3000 + math.sqrt(cost_histogram(j, 2) / 6000)
        for j in range(1, 40)
    ]
    chosen = LEARNERS.create("histogram", regularised=True).fit(Points(xy, labels), Box())
    assert len(chosen.rule.table) == np.argmin(values) + 1


def test_a_rounded_line_is_on_the_grid_of_its_box_and_near_the_fit():
    (xy, labels), box = sample(), Box(5, -3, 2)
    points, centre = Points(2 * xy + [5, -3], labels), np.array([[5.0, -3.0]])
    plain, rounded = (LEARNERS.create("erm", rounded=on).fit(points, box) for on in (False, True))
    (f,) = rounded.affine
    angle = math.atan2(f.w[1], f.w[0]) * 128 / math.pi
    offset = f.at(centre)[0] / np.hypot(*f.w) * 32
    assert (angle, offset) == pytest.approx((round(angle), round(offset)))
    assert (
        np.mean(plain.predict(2 * nodes() + centre) != rounded.predict(2 * nodes() + centre)) < 0.02
    )
    assert rounded.capacity.code.length == pytest.approx(math.log(256 * 193))


def test_reference_values():
    for inputs, value in reference("cost_histogram"):
        assert cost_histogram(inputs["J"], inputs["K"]) == pytest.approx(value)
    for inputs, value in reference("growth_stump"):
        assert math.exp(log_growth_stump(inputs["m"])) == pytest.approx(value)
    for inputs, value in reference("growth_ann"):
        assert math.exp(log_growth_ann(inputs["m"], inputs["W"])) == pytest.approx(value)
