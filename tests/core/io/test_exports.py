"""These tests check what is exported for other programs."""

import runpy
from dataclasses import replace

import numpy as np
import pytest

from slt_core import sources
from slt_core.data.dataset import Dataset
from slt_core.edits import point_edits
from slt_core.io import exports, tables
from slt_core.io.script import script_of
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene
from support import describe, nodes, sample, scene_of

NAMES = ("<b>x</b>", "=1+1", 'a_b%"""\\\'')
VARIANTS = [variant for _, kind in LEARNERS.items() for variant in kind.variants()]


def table_scene(classes=3):
    xy, labels = sample("gaussians", 90, classes=classes, balance=0.6)
    dataset = Dataset(xy * [50, 1e-3] + [2000, 0], labels, NAMES[:classes], ("=SUM(A1)", "y_1"))
    return sources.use_table(Scene(), dataset, "table")


@pytest.mark.parametrize("suffix", [".csv", ".libsvm"])
def test_points_and_names_survive_export_and_import(tmp_path, suffix):
    scene = table_scene()
    (path := tmp_path / f"points{suffix}").write_bytes(exports.points_file(scene, suffix))
    table = tables.read_table(path)
    again = sources.use_table(
        Scene(), tables.to_dataset(table, tables.choose_columns(table)), "table"
    )
    assert again == scene


def test_the_latex_table_rounds_bounds_up_and_marks_broken_guarantees():
    result = Pipeline().run(point_edits.erase_points(scene_of("tree", holdout=50), np.array([0])))
    text = exports.risks_file(result, ".tex").decode("ascii")
    row = next(
        line for line in text.splitlines() if line.startswith("Hold-out, Clopper--Pearson$^{*}$")
    )
    assert 0 <= float(row.split()[-2]) - result.verdicts[0].value < 0.001
    assert "$^{*}$No guarantee: points placed by hand" in text


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("learner", VARIANTS, ids=describe)
def test_the_script_gives_the_same_predictions(tmp_path, learner, classes):
    scene = replace(table_scene(classes), learner=learner)
    result = Pipeline().run(scene)
    (path := tmp_path / "fit.py").write_text(script_of(result), encoding="utf-8")
    said = runpy.run_path(str(path))["predict"](scene.sample.frame.to_file(nodes()))
    assert np.mean(said != np.array(NAMES)[result.fit.predict(nodes())]) < 3e-4


@pytest.mark.parametrize(
    "name",
    [
        "knn",
        "lda",
        "svm",
        "tree",
        "perceptron",
        "qda",
        "naive_bayes",
        "ridge",
        "logistic",
        "kernel_ridge",
        "adaboost",
        "forest",
    ],
)
def test_the_script_uses_scikit_learn_where_it_can(name):
    assert "slt_core" not in script_of(Pipeline().run(scene_of(name)))


def test_the_risk_table_names_its_learner_after_the_other_columns():
    result = Pipeline().run(scene_of("knn", k=7))
    heading, *rows = exports.risks_file(result, ".csv").decode("utf-8-sig").splitlines()
    assert heading == "quantity,value,target,delta,note,guaranteed,learner"
    assert all(row.endswith(',"k-NN, k = 7"') for row in rows)
    assert "Learner: k-NN, k = 7" in exports.risks_file(result, ".tex").decode("ascii")
