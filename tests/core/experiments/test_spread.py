import json
from dataclasses import replace

import numpy as np
import pytest

from slt_core import InputError, sources
from slt_core.data.ghost_row import MOST_GHOST_ROWS, MOST_GHOSTS_IN_A_ROW, GhostRow
from slt_core.edits.point_edits import erase_points
from slt_core.edits.resampling import add_ghosts, resample, toggle_ghosts
from slt_core.experiments.spread import spread_of
from slt_core.generators import GENERATORS
from slt_core.io.scene_file import dumps, loads
from slt_core.learners import LEARNERS
from slt_core.lessons.fouls import find_fouls
from slt_core.lessons.quantities import QuantityReader
from slt_core.lessons.recipes import follow
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene

START = follow(Scene(), {"generator": "gaussians", "n": 20, "seed": 1, "learner": "lda"})


def with_n(scene, n):
    return sources.generate(scene, scene.generator, n=n)


def two_rows():
    return resample(with_n(resample(resample(toggle_ghosts(START))), 400))


def test_resample_leaves_a_row_for_each_n_only_when_asked():
    assert resample(START).ghosts is None
    assert two_rows().ghosts == (GhostRow(20, (1, 2, 3)), GhostRow(400, (3, 4)))
    assert toggle_ghosts(two_rows()).ghosts is None


def test_edited_points_leave_no_ghost():
    edited = erase_points(with_n(toggle_ghosts(START), 30), np.arange(3))
    assert resample(edited).ghosts == (GhostRow(20, (1,)), GhostRow(30, (2,)))


def test_the_oldest_seeds_and_rows_make_way():
    scene = add_ghosts(add_ghosts(START, 30), 30)
    assert len(set(scene.ghosts[0].seeds)) == MOST_GHOSTS_IN_A_ROW
    assert scene.sample is START.sample
    for n in range(21, 21 + MOST_GHOST_ROWS):
        scene = resample(with_n(scene, n))
    assert [row.n for row in scene.ghosts] == [21, 22, 23, 24]


@pytest.mark.parametrize(
    "change", [{}, {"learner": "knn"}, {"data.classes": 5}, {"generator": "moons"}]
)
def test_each_dot_is_the_risk_that_the_present_settings_give_on_that_sample(change):
    spread_of(two_rows())  # what is remembered of these must not come back
    scene = follow(two_rows(), change)
    rows = spread_of(scene).rows
    assert [(row.n, len(row.fits)) for row in rows] == [(20, 3), (400, 2)]
    for row in rows:
        for fit in row.fits:
            drawn = sources.generate(scene, scene.generator, n=row.n, seed=fit.seed)
            expected = Pipeline(costly=False).run(drawn).true_risk
            assert fit.true_risk == pytest.approx(expected, abs=1e-3)


def test_older_ghosts_are_fainter_and_the_live_sample_has_none():
    first, second, third, fourth = spread_of(two_rows()).outlines()
    assert first.opacity < second.opacity < third.opacity
    assert first.colour == third.colour != fourth.colour


def test_a_sample_of_one_class_gives_a_dot_without_a_line():
    scene = follow(START, {"data.balance": 0.98, "ghosts": [{"n": 2, "seeds": [1]}]})
    assert len(scene.generator.sample(2, 1).classes()) == 1
    ((fit,),) = (row.fits for row in spread_of(scene).rows)
    assert fit.lines == [] and fit.true_risk == pytest.approx(0.02, abs=1e-3)


def test_a_refused_sample_is_counted_with_its_reason():
    scene = replace(START, learner=LEARNERS.create("svm"), ghosts=(GhostRow(30_000, (1,)),))
    spread = spread_of(scene)
    assert spread.rows == () and "20,000" in spread.refusals[0]


def test_ghosts_need_a_distribution_and_wait_for_one():
    with pytest.raises(InputError, match="need a distribution"):
        toggle_ghosts(Scene())
    again = sources.generate(sources.clear(two_rows()), GENERATORS.create("xor"))
    assert again.ghosts == two_rows().ghosts


def test_a_file_holds_the_sizes_and_seeds():
    content = dumps(two_rows())
    assert loads(content, "a.slt") == two_rows()
    for rows in ([{"n": 1, "seeds": [1]}], [{"n": 5, "seeds": [1]}] * 2, [{"n": 5, "seeds": []}]):
        with pytest.raises(InputError, match=r"damaged.*ghosts"):
            loads(json.dumps(json.loads(content) | {"ghosts": rows}).encode(), "a.slt")


def test_a_lesson_reads_the_row_of_the_present_n():
    scene = with_n(two_rows(), 20)
    risks = spread_of(scene).rows[0].risks
    read = QuantityReader(scene, START).read(["ghosts", "mean_risk", "risk_spread"])
    expected = {"ghosts": 3, "mean_risk": np.mean(risks), "risk_spread": np.std(risks, ddof=1)}
    assert read == pytest.approx(expected)
    assert QuantityReader(START, START).read(["mean_risk"]) == {"mean_risk": None}


def test_ghosts_are_a_foul_unless_the_step_could_have_made_them():
    added = add_ghosts(START, 3)
    assert find_fouls(added, START, ["tab.Spread"]) == ()
    assert find_fouls(added, START, ["n"]) == ("the past fits",)
    assert find_fouls(two_rows(), START, ["n", "resample"]) == ()
    assert find_fouls(with_n(two_rows(), 20), START, ["resample"]) == ("the past fits",)
