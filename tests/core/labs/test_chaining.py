import numpy as np
import pytest

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.theory import covering
from slt_core.theory.covering import Patterns
from slt_core.theory.exact_erm import least_errors
from slt_core.theory.separation import labellings

XY = np.random.default_rng(0).uniform(-1, 1, (64, 2))
PATTERNS = Patterns.on(XY[:34])
APART = (PATTERNS.values[:, None] != PATTERNS.values).sum(axis=2)


def test_points_in_general_position_reach_the_growth_function():
    assert len(Patterns.on(XY)) == 64 * 63 + 2
    weights = PATTERNS.weights(range(len(PATTERNS)))
    assert ((weights[:, :2] @ PATTERNS.xy.T + weights[:, 2:] > 0) == PATTERNS.values).all()


@pytest.mark.parametrize("family", ["stumps", "half_planes"])
@pytest.mark.parametrize("seed", range(4))
def test_repeated_and_collinear_points_against_exact_erm(family, seed):
    xy = np.random.default_rng(seed).integers(-2, 3, (10, 2)) * 0.3
    realised = least_errors(family, xy, np.where(labellings(10), 1, -1)) == 0
    assert len(Patterns.on(xy, stumps=family == "stumps")) == realised.sum()


def test_each_cover_is_a_cover_and_a_packing():
    for h, owners in enumerate(covering.covers(PATTERNS)):
        centres = np.unique(owners)
        assert APART[np.arange(len(owners)), owners].max() <= h
        assert (APART[np.ix_(centres, centres)] <= h).sum() == len(centres)


def test_the_partitions_are_nested_and_narrow():
    rows = covering.nested_partitions(PATTERNS)
    together = rows[:, :, None] == rows[:, None]
    assert len(rows) == 3
    assert (together[1:] <= together[:-1]).all()
    for j, same in enumerate(together, 1):
        assert np.sqrt(APART[same].max() / 34) <= 2.0**-j


@pytest.mark.parametrize("epsilon", [0.05, 0.3, 0.7, 1.0])
def test_the_cover_obeys_haussler(epsilon):
    found = readouts_of("chaining", epsilon=epsilon)
    assert found["distance"] <= epsilon
    assert 1 <= found["cover"] <= min(found["haussler"], found["patterns"])


@pytest.mark.parametrize("n", [5, 64])
def test_dudleys_integral_bounds_the_average(n):
    outcome = outcome_of("chaining", view="dudley", n=n)
    found, area = outcome.readouts, layer_of(outcome, "the integral")
    assert found["integral"] == pytest.approx(np.trapezoid(area.high, area.x))
    assert found["rademacher"] <= found["finite_class"] < found["best_dudley"] <= found["dudley"]


def test_the_average_on_show_has_the_scale_of_the_rademacher_lab():
    outcome = outcome_of("chaining", view="dudley")
    shown = {number.key: number.value for number in outcome.numbers if number.label}
    other = readouts_of("rademacher", view="signs", data="checkerboard")
    assert shown["average"] == pytest.approx(other["average"], abs=0.02)
    assert shown["finite_class_bound"] == pytest.approx(other["finite_class_bound"])
    assert shown["dudley_bound"] == pytest.approx(8 * 0.2 + 24 / 40**0.5 * shown["integral"])
    # The older readouts keep their meaning, which is for rules with the values 0 and 1.
    assert outcome.readouts["rademacher"] == pytest.approx(shown["average"] / 2)
    assert outcome.readouts["dudley"] == pytest.approx(shown["dudley_bound"] / 2)


def test_a_bet_helps_its_rule_and_raises_the_supremum():
    even, bet = (readouts_of("chaining", view="generic", bet=bet) for bet in (0.0, 0.5))
    assert even["yours"] == pytest.approx(even["functional"])
    assert bet["yours"] < even["functional"] < bet["functional"]
    assert even["scaled_rademacher"] < even["functional"]


@pytest.mark.parametrize("family", ["stumps", "half_planes"])
def test_the_transductive_bound_holds(family):
    coarse, fine = (
        readouts_of("chaining", view="ghost", family=family, levels=levels) for levels in (4, 1000)
    )
    assert coarse["patterns"] < fine["patterns"] <= fine["growth"]
    assert max(coarse["misses"], fine["misses"]) <= 0.05
