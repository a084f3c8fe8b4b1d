import math

import numpy as np
import pytest
from scipy import stats

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.labs.union_bound.lab import UnionBoundLab


@pytest.mark.parametrize(("rules", "p"), [(1, 0.5), (20, 0.5), (300, 0.1)])
def test_the_simulated_misses_are_the_exact_ones(rules, p):
    found, errors = readouts_of("union_bound", rules=rules, p=p), np.arange(100)
    for kind, delta in (("single", 0.05), ("union", 0.05 / rules)):
        missing = stats.beta.isf(delta, errors + 1, 100 - errors) < p
        exact = 1 - (1 - stats.binom.pmf(errors[missing], 100, p).sum()) ** rules
        assert found[f"exact_{kind}"] == pytest.approx(exact)
        assert found[f"misses_{kind}"] == pytest.approx(exact, abs=0.035)


def test_the_union_bound_mends_what_selection_breaks():
    outcome = outcome_of("union_bound")
    assert outcome.readouts["misses_single"] > 0.5
    assert layer_of(outcome, "δ/N each").y.max() <= 0.05


def test_every_prior_is_valid_and_only_a_good_one_is_tight():
    actions, found = UnionBoundLab(view="prior").actions(), {}
    for shape in ("lucky", "flat", "unlucky"):
        found[shape] = readouts_of("union_bound", view="prior", **actions[shape].changes)
        assert max(found[shape]["misses"], found[shape]["oracle_misses"]) <= 0.05
    assert found["lucky"]["bound"] < found["flat"]["bound"] < found["unlucky"]["bound"]
    assert found["flat"]["bound"] == pytest.approx(found["flat"]["uniform_bound"])


def test_the_shares_of_delta_add_up_to_delta():
    outcome = outcome_of("union_bound", view="prior")
    widths = layer_of(outcome, "your bound").y - layer_of(outcome, "training error").y
    assert math.fsum(np.exp(-2 * 100 * widths**2)) == pytest.approx(0.05)
