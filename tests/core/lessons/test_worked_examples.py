"""These tests compute, apart from the app, the worked examples in lessons 10 to 12."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

from slt_core.labs import final_outcome, open_lab
from slt_core.lessons.library import built_in
from slt_core.lessons.quantities import QuantityReader
from slt_core.theory.chaining.dudley import prices_for_any_points


def step_of(lesson, name):
    return built_in()[lesson].steps[built_in()[lesson].position(name)]


def says(step, *numbers):
    return all(number in " ".join(step.sources) for number in numbers)


def rademacher_average(values):
    n = values.shape[1]
    signs = np.array(list(itertools.product([-1, 1], repeat=n)))
    return (signs @ values.T).max(axis=1).mean() / n


def test_each_trade_of_a_loss_for_a_stretched_margin_keeps_or_raises_the_average():
    rng = np.random.default_rng(0)
    for _ in range(100):
        stretched = rng.uniform(-1, 1, (4, 5)) / 0.4
        values = (1 - stretched).clip(0, 1)
        for point in range(5):
            before = rademacher_average(values)
            values[:, point] = stretched[:, point]
            assert rademacher_average(values) >= before - 1e-12


def test_the_totals_before_and_after_one_trade():
    rests, stretched = np.array([2, 2.5]), np.array([0.1, 0.7]) / 0.4
    before, after = (
        (rests + each).max() + (rests - each).max()
        for each in ((1 - stretched).clip(0, 1), stretched)
    )
    assert says(step_of("svm", "why-trade-one-loss-for-a-margin"), f"{before:g}", f"={after:g}")


def test_the_three_terms_of_the_margin_bound():
    step = step_of("svm", "why-put-the-three-claims-together")
    read = QuantityReader(step.scene, step.scene).read(["ramp_slope", "bound.margin_ramp"])
    slope, bound = read.values()
    middle, last = slope * math.sqrt(8 / 1000), math.sqrt(math.log(40 / 0.05) / 2000)
    assert says(step, f"{bound - middle - last:.2f}+{middle:.2f}+{last:.2f}={bound:.2f}")


def test_a_count_of_errors_reaches_its_rounded_mean_half_of_the_time():
    n, risk = np.arange(1, 200)[:, None], np.linspace(0, 1, 401)
    assert stats.binom.sf(np.floor(n * risk) - 1, n, risk).min() >= 0.5
    assert stats.binom.sf(1, 10, 0.217) == pytest.approx(2 / 3, abs=0.02)


def test_the_shaded_rule_has_all_four_gaps():
    scene, sums = step_of("capacity", "why-one-rule-s-gap-is-a-mean-of-coins").scene, []
    for swaps in ((), (0,), (1,), (0, 1)):
        title = final_outcome(open_lab(scene, "chaining", swaps=swaps)).charts[1].title
        rule, ghosts, points = (int(word) for word in title.split() if word.isdigit())
        sums.append((rule, ghosts - points))
    assert sums == [(10, 2), (10, 0), (10, 0), (10, -2)]


def test_the_two_forms_of_the_vc_bound():
    def growth(n):
        return n * n - n + 2

    n, delta = 500, 0.05
    proved = math.sqrt(2 * math.log(2 * growth(2 * n) / delta) / n) + 1 / n
    stated = math.sqrt(2 * math.log(growth(n)) / n) + math.sqrt(math.log(1 / delta) / (2 * n))
    step = step_of("capacity", "why-put-the-moves-together")
    assert says(step, f"adds {proved:.2f} to", f"adds {stated:.2f}.")
    assert math.exp(32 * 0.84**2 / 2) == pytest.approx(80_000, rel=0.01)


def test_the_lucky_share_and_what_it_adds_to_a_windows_gap():
    n, delta, t, cuts = 200, 0.05, 0.16, 2**32
    share = math.exp(-2 * n * t**2) / delta
    assert says(
        step_of("capacity", "why-few-of-the-cuts-are-lucky"), f"one cut in {1 / share:,.0f}"
    )
    assert share * cuts == pytest.approx(3e6, rel=0.03)
    union = math.sqrt(math.log(cuts / delta) / (2 * n))
    step = step_of("capacity", "why-luck-cannot-fill-a-wide-window")
    assert says(step, f"1 in {0.1 / share:.0f} of", f"={t + 10 * share:.3f}", f"allows {union:.3f}")


def test_the_two_costs_of_a_single_cover():
    stand_ins, links = (math.sqrt(2 * math.log(count) / 64) for count in (14, 4034))
    step = step_of("proofs", "one-cover-is-not-enough")
    assert says(step, f"={stand_ins:.2f}$", f"which is {2 * 0.5 * links:.2f} for")
    assert says(step, f"Together that is {stand_ins + links:.2f}.", f"gives {links:.2f},")


def test_where_chaining_overtakes_counting():
    def lead(n):
        return math.sqrt(2 * math.log(n * n - n + 2) / n) - prices_for_any_points(n)

    assert lead(1e53) < 0 < lead(1e54)
    assert 22.1 < prices_for_any_points(1e53) * math.sqrt(1e53) < 22.2
    assert says(step_of("proofs", "what-chaining-gains"), "22.2/", "10^{53}")


def test_the_largest_gap_among_the_cuts_in_the_picture():
    step = step_of("capacity", "why-few-of-the-cuts-are-lucky")
    curves = {layer.name: layer for layer in final_outcome(step.scene).charts[0].layers}
    true, seen = curves["true risk"], curves["training error"]
    gaps = np.interp(seen.x, true.x, true.y) - seen.y
    assert says(step, f"largest gap is {gaps.max():.2f}") and seen.x[gaps.argmax()] < -0.9


def test_no_lesson_calls_a_mark_black_or_white_as_the_dark_theme_swaps_them():
    words = " ".join(" ".join(s.sources) for each in built_in().values() for s in each.steps)
    assert not {"black", "white", "dark"}.intersection(words.lower().split())
