"""One draw before a thousand."""

import numpy as np
import pytest

from lab_support import layer_of, outcome_of
from slt_core.figure import Guide, Labels, Scale
from slt_core.labs import LABS, Context
from slt_core.labs.base import MOST_DRAWS
from slt_core.labs.draws import Tally, draw_stream, draws_chart, measured_draws
from slt_core.scene import Scene

GHOST = LABS["rademacher"](view="ghost")


def pressed(lab, *buttons):
    for key in buttons:
        lab = lab.updated(**lab.draw_actions()[key].changes)
    return lab


def rows_of(lab, key):
    def measure(streams):
        return np.array([rng.random() for rng in streams])

    *_, (rows, progress) = measured_draws(lab, key, measure, Context(Scene()), at_once=7)
    assert progress == 1
    return rows.tolist()


def test_the_draws_follow_from_the_settings_and_end_with_the_one_on_show():
    few, many = pressed(GHOST, "once", "once"), pressed(GHOST, "once", "many")
    assert rows_of(GHOST, "a") == []
    assert rows_of(few, "a") == rows_of(many, "a")[:2] == rows_of(few, "a")
    assert rows_of(many, "a") == rows_of(many, "b")
    assert rows_of(many, "a")[-1] == draw_stream(many).random()


def test_a_new_experiment_keeps_the_picture_but_counts_only_fresh_draws():
    drawn = pressed(GHOST, "many")
    swapped = drawn.updated(swaps=(1,))
    assert swapped.draws == 0 and draw_stream(swapped).random() == draw_stream(drawn).random()
    assert not set(rows_of(pressed(swapped, "many"), "c")) & set(rows_of(drawn, "c"))
    assert drawn.updated(n=drawn.n) == drawn
    assert drawn.updated(n=5, draws=30).draws == 30


def test_the_buttons_stop_at_the_limit():
    full = pressed(GHOST.updated(draws=MOST_DRAWS - 1), "many")
    assert full.draws == MOST_DRAWS and not full.draw_actions()["once"].changes


def test_every_draw_is_in_the_histogram():
    outcome = outcome_of("rademacher", view="ghost", move="swap", draws=250, peek=True, n=100)
    assert layer_of(outcome, "after swaps").tops.sum() == 250


@pytest.mark.parametrize(
    ("values", "text"), [([], "–"), ([2], "2"), ([1, 1], "1"), ([-1, -3], "−2 ± 2")]
)
def test_the_mean_comes_with_two_standard_errors(values, text):
    assert Tally("", np.array(values, float), 0).mean_text == text


def test_the_note_in_an_empty_histogram_keeps_clear_of_its_lines():
    tally = Tally("", np.empty(0), 0.1)
    chart = draws_chart("", Scale("gap"), np.linspace(0, 1, 11), [tally], [Guide(0.9)])
    (note,) = (layer for layer in chart.layers if isinstance(layer, Labels))
    assert note.x == pytest.approx([0.5])


def test_equal_draws_of_two_tallies_are_marked_at_their_common_value():
    outcome = outcome_of("rademacher", view="ghost", move="swap")
    first, second = (each for each in outcome.charts[1].layers if each.name == "this draw")
    assert first.x == second.x == pytest.approx(outcome.readouts["gap_after"])
    assert first.size > second.size


@pytest.mark.parametrize(("value", "place"), [(0.28, 0.28), (-3, 0), (7, 1)])
def test_the_draw_on_show_is_marked_at_its_value_and_not_at_the_middle_of_its_bin(value, place):
    chart = draws_chart("", Scale("gap"), np.linspace(0, 1, 5), [Tally("", np.empty(0), value)])
    (mark,) = (each for each in chart.layers if each.name == "this draw")
    assert mark.x == pytest.approx([place])
