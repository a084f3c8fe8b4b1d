import numpy as np
import pytest
from scipy.spatial import Delaunay

from lab_support import layer_of, outcome_of, readouts_of
from slt_core.common.errors import InputError
from slt_core.data.points import Points
from slt_core.generators.moons import Moons
from slt_core.labs import LABS
from slt_core.theory import covering
from slt_core.theory.chaining.double_sample import DoubleSample
from slt_core.theory.chaining.dudley import CoverChain, prices_for_any_points
from slt_core.theory.chaining.generic import first_luck, uneven_class
from slt_core.theory.chaining.half_planes import SeenClass, places_on, positive_part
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


def test_no_small_cover_holds_every_labelling():
    half, whole = (readouts_of("chaining", any_labels=True, n=n, epsilon=0.4) for n in (32, 64))
    assert whole["distance"] > 0.4
    assert whole["needed"] > max(half["needed"] ** 1.8, covering.haussler(3, 0.4))
    # Hamming's code of 16 words covers 7 bits within one flip, and wastes nothing.
    assert covering.least_cover_of_all_labellings(7, 1) == 16


@pytest.mark.parametrize("place", [(0.9, 0.9), (-1, 0.2), (0.1, -0.7)])
@pytest.mark.parametrize("index", [0, 1])
def test_a_handle_of_the_line_follows_the_mouse_and_the_other_stays(place, index):
    lab = LABS["chaining"]()
    expected = places_on(lab.rule, lab.grips)
    expected[index] = place
    lab = lab.updated(**lab.moved("rule", index, *place))
    assert places_on(lab.rule, lab.grips) == pytest.approx(expected, abs=0.002)


def test_the_shaded_part_holds_just_the_points_that_differ():
    for first, second in PATTERNS.weights(range(0, 1000, 25)).reshape(-1, 2, 3):
        corners = positive_part(first, -second)
        expected = (XY @ first[:2] + first[2] > 0) & (XY @ second[:2] + second[2] < 0)
        inside = Delaunay(corners).find_simplex(XY) >= 0 if len(corners) else False
        assert (inside == expected).all()


def test_each_price_bounds_its_links_over_all_sets_of_signs():
    seen = SeenClass(XY[:12], 0)
    chains = [CoverChain.to(pattern, seen) for pattern in range(len(seen.patterns))]
    values, signs = 2 * seen.patterns.values - 1, np.where(labellings(12), 1, -1)
    rules, first = np.array([chain.rules for chain in chains]), chains[0]
    assert len(set(rules[:, 0])) == 1 and (rules[:, -1] == np.arange(len(rules))).all()
    for j in range(1, first.last + 1):
        links = np.unique(values[rules[:, j]] - values[rules[:, j - 1]], axis=0)
        assert len(links) <= first.sizes[j]
        assert (links != 0).mean(axis=1).max() <= first.radii[j - 1] ** 2
        assert (signs @ links.T).max(axis=1).mean() / 12 <= first.prices[j]
    assert (signs @ values.T).max(axis=1).mean() / 12 <= first.prices.sum()


@pytest.mark.parametrize("n", [2, 5, 64])
def test_dudleys_integral_bounds_the_prices_and_the_average(n):
    outcome = outcome_of("chaining", view="dudley", n=n, start=0, areas=True)
    found, area = outcome.readouts, layer_of(outcome, "the integral")
    assert found["integral"] == pytest.approx(np.trapezoid(area.high, area.x))
    assert found["average"] <= found["chain_bound"] <= 12 / n**0.5 * found["integral"]
    assert found["rademacher"] <= found["finite_class"] < found["best_dudley"] <= found["dudley"]


def test_the_buttons_lead_down_the_chain_to_the_rule():
    lab = LABS["chaining"]()
    found = [readouts_of("chaining", view="dudley", **lab.pressed("level", j)) for j in range(5)]
    assert [each["level"] for each in found] == [0, 1, 2, 3, 4]
    assert found[0]["paid"] == 0 and found[0]["left"] > 0
    assert found[-1]["paid"] == pytest.approx(found[-1]["chain_bound"]) and found[-1]["left"] == 0


def test_the_average_on_show_has_the_scale_of_the_rademacher_lab():
    found = readouts_of("chaining", view="dudley", n=40, start=0.2)
    other = readouts_of("rademacher", view="signs", data="checkerboard", n=40, family="half_planes")
    assert found["average"] == pytest.approx(other["average"], abs=0.02)
    assert found["finite_class_bound"] == pytest.approx(other["finite_class_bound"])
    assert found["dudley_bound"] == pytest.approx(8 * 0.2 + 24 / 40**0.5 * found["integral"])
    # The older readouts keep their meaning, which is for rules with the values 0 and 1.
    assert found["rademacher"] == pytest.approx(found["average"] / 2)
    assert found["dudley"] == pytest.approx(found["dudley_bound"] / 2)


def test_extra_weight_helps_its_rule_and_raises_the_largest_cost():
    even, bet = (
        readouts_of("chaining", view="generic", chained="half_planes", bet=bet) for bet in (0, 0.5)
    )
    assert even["yours"] == pytest.approx(even["functional"]) == pytest.approx(even["even"])
    assert bet["yours"] < even["functional"] < bet["functional"]
    assert even["scaled_rademacher"] < even["functional"]


def test_the_costs_of_the_uneven_class_against_its_distances():
    rules = uneven_class()
    distances = np.sqrt((rules[:, None] != rules).mean(axis=2))
    weights = np.repeat([0.2, 0.44 / 6, 0.36 / 16], [1, 6, 16])
    # A rule's cell on level j is the set of rules within 2^−j of it.
    costs = sum(2.0**-j * np.sqrt(-np.log((distances <= 2.0**-j) @ weights)) for j in range(1, 40))
    found = readouts_of("chaining", view="generic", dividers=(0.2, 0.64))
    assert found["functional"] == pytest.approx(costs.max())
    counts = [len(np.unique(distances <= 2.0**-j, axis=0)) for j in range(1, 40)]
    assert found["even"] == pytest.approx(0.5 ** np.arange(1, 40) @ np.sqrt(np.log(counts)))
    assert (
        found["functional"] < found["even"] < readouts_of("chaining", view="generic")["functional"]
    )


def test_the_dividers_cannot_cross():
    lab = LABS["chaining"]()
    first, second = lab.updated(**lab.moved("dividers", 0, 2, 0)).dividers
    assert 0.6 < first < second == lab.dividers[1]
    with pytest.raises(InputError, match="dividers"):
        lab.updated(dividers=(0.6, 0.5))


def test_swapping_terms_is_the_same_as_swapping_points():
    points, signs = Moons().sample(20, 0), np.array([1, -1] * 5)
    order = np.arange(20) ^ (signs < 0).repeat(2)
    before = DoubleSample.of(points, 0, stumps=False)
    after = DoubleSample.of(Points(points.xy[order], points.labels[order]), 0, stumps=False)
    assert np.sort(before.gaps(signs)) == pytest.approx(np.sort(after.gaps(np.ones(10))))


@pytest.mark.parametrize("family", ["stumps", "half_planes"])
def test_the_transductive_bound_holds(family):
    coarse, fine = (
        readouts_of("chaining", view="ghost", family=family, pairs=32, levels=levels)
        for levels in (4, 1000)
    )
    assert coarse["patterns"] < fine["patterns"] <= fine["growth"]
    assert max(coarse["misses"], fine["misses"]) <= 0.05 and fine["bound"] < 1


def test_fresh_samples_obey_the_bound_unless_the_ghosts_are_unlike_the_points():
    for seed in range(20):
        held, broken = (
            readouts_of("chaining", view="ghost", seed=seed, unlike=each) for each in (False, True)
        )
        assert held["largest_gap"] < held["bound"] and broken["bound"] < broken["largest_gap"]


@pytest.mark.parametrize("n", [5, 24, 64])
def test_the_prices_for_any_points_bound_those_for_these(n):
    found = readouts_of("chaining", view="dudley", n=n)
    assert found["chain_bound"] <= prices_for_any_points(n) < 24 / n**0.5


@pytest.mark.parametrize("weight", [0.02, 0.25, 0.9])
def test_luck_passes_a_ceiling_less_often_than_its_weight(weight):
    luck = first_luck(np.random.default_rng(0), 20_000)
    assert luck.std(axis=0) == pytest.approx(8**-0.5, rel=0.03)
    assert (luck > np.sqrt(-np.log(weight)) / 2).mean(axis=0).max() <= weight


def test_a_chosen_column_shows_its_rule_and_keeps_the_draws():
    lab = LABS["chaining"](view="ghost", draws=5)
    assert lab.updated(**lab.pressed("column", 0)).draws == 5
    title = outcome_of("chaining", view="ghost", column=0).charts[1].title
    rule, ghosts, points = (int(word) for word in title.split() if word.isdigit())
    assert (rule, ghosts - points) == (1, -2)


def test_every_link_of_the_opening_chain_changes_fewer_labels_than_the_last():
    links = [outcome_of("chaining", view="dudley", start=0.5**j) for j in range(1, 5)]
    changed = [
        len(layer_of(each, "matches σᵢ").x) + len(layer_of(each, "misses σᵢ").x) for each in links
    ]
    assert (np.diff([*changed, 0]) < 0).all()


def test_each_cover_is_the_one_that_adding_the_furthest_rule_builds():
    patterns = covering.Patterns.on(np.random.default_rng(0).uniform(-1, 1, (14, 2)))
    apart = (patterns.values[:, None] != patterns.values).sum(axis=2)
    centres, found = [0], covering.covers(patterns)
    for allowed in range(14, 0, -1):
        while (nearest := apart[centres].min(axis=0)).max() > allowed:
            centres.append(int(nearest.argmax()))
        assert np.array_equal(found[allowed], np.array(centres)[apart[centres].argmin(axis=0)])


@pytest.mark.parametrize("draws", [1, 6, 8])
def test_sums_kept_in_bytes_are_exact_even_at_their_extremes(draws):
    rng = np.random.default_rng(draws)
    signs = rng.choice([-1.0, 1.0], (64, draws))
    rows = np.vstack([rng.integers(-1, 2, (50, 64)), signs.T[:2], -signs.T[:1]]).astype(np.float32)
    least, largest = covering.extreme_sums(rows, signs)
    assert (least == (rows @ signs).min(axis=0)).all()
    assert (largest == (rows @ signs).max(axis=0)).all()
