"""These tests compare the bounds' formulas with the reference numbers and with scipy."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

from bound_cases import NAMED
from slt_core import _jit
from slt_core.bounds import BOUNDS
from slt_core.theory import codes, growth, tails
from support import reference


def margins_of(i):
    return np.repeat(i["margins"], i["counts"]).astype(float)


def deterministic(i):
    gibbs = _jit.margins.gibbs_error(margins_of(i) / math.sqrt(i["k_tilde_diag"]), float(i["mu"]))
    return 2 * BOUNDS["pac_bayes_kl"].value(gibbs, i["mu"] ** 2 / 2, sum(i["counts"]), i["delta"])


def in_order(name):
    return lambda inputs: BOUNDS[name].value(*inputs.values())


def with_log_growth(name, key):
    return lambda i: BOUNDS[name].value(i["e"], i["n"], math.log(i[key]), i["delta"])


FORMULAS = {
    **{
        name: in_order(name)
        for name in [
            "holdout_clopper_pearson",
            "holdout_chernoff_kl",
            "holdout_hoeffding",
            "holdout_bernstein",
            "occam_binomial",
            "tree_textbook",
            "pac_bayes_mcallester",
            "pac_bayes_kl",
            "compression",
            "compression_stable",
            "knn_loo",
            "knn_loo_stone",
            "occam_hoeffding",
            "rademacher_mc",
            "dudley_vc",
        ]
    },
    "vc_growth": with_log_growth("vc_growth", "growth_n"),
    "finite_class": with_log_growth("finite_class", "N"),
    "local_rademacher_vc": with_log_growth("local_rademacher_vc", "growth_n"),
    "vc_relative": with_log_growth("vc_relative", "growth_2n"),
    "margin_ramp": lambda i: BOUNDS["margin_ramp"].best(
        margins_of(i), math.sqrt(i["kappa_sq"]), i["delta"]
    )[0],
    "pac_bayes_deterministic": deterministic,
    "cost_tree": lambda i: codes.cost_tree(*i.values()),
    "growth_sauer": lambda i: math.exp(growth.log_growth_sauer(*i.values())),
    "growth_halfplane": lambda i: math.exp(growth.log_growth_cover(i["m"], 3)),
    "growth_cover": lambda i: math.exp(growth.log_growth_cover(*i.values())),
    "growth_tree": lambda i: math.exp(growth.log_growth_tree(*i.values())),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_matches_the_reference_values(name):
    for inputs, value in reference(name):
        assert FORMULAS[name](inputs) == pytest.approx(value, rel=1e-9)


def test_every_bound_has_a_reference_value():
    assert NAMED - set(FORMULAS) == {"margin_ramp_trace"}  # which is computed directly


def test_binomial_inverse_is_a_beta_quantile():
    for n, share, delta in itertools.product([1, 7, 100_000], [0, 0.3, 0.99], [1e-12, 0.05, 0.999]):
        e = int(share * n)
        expected = stats.beta.isf(delta, e + 1, n - e)
        assert tails.binomial_inverse(e, n, math.log(delta)) == pytest.approx(expected, abs=1e-9)


def test_clopper_pearson_is_the_tightest_hold_out_bound():
    for m, share in itertools.product([1, 20, 5000], [0, 0.1, 0.5, 1]):
        values = [BOUNDS[b].value(int(share * m), m, 0.05) for b in BOUNDS if "holdout" in b]
        assert values[0] <= min(values) + 1e-12
