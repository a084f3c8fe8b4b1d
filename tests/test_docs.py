"""The documented commands and examples are run as they stand."""

import re
import shlex
from dataclasses import replace

import pytest
from sklearn.neighbors import NearestCentroid

import slt_core
import slt_gui
from slt_core.bounds import BOUNDS
from slt_core.generators import GENERATORS
from slt_core.io.scene_file import scene_to_json
from slt_core.learners import LEARNERS
from slt_core.pipeline import Pipeline
from slt_gui.cli import main
from support import ROOT, nodes, sample, scene_of

PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md")}
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def test_the_commands_run(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks("scripting.md", "sh")[0].splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_examples_run(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "penguins.csv").write_text("species,bill,body_mass_g\na,40,3500\nb,45,5000\n")
    monkeypatch.setattr(slt_gui, "explore", lambda X, y, estimator: estimator.fit(X, y))
    names = dict(zip("Xy", sample(), strict=True), slt_core=slt_core)
    for block in blocks(page, "python"):
        exec(block, names)
    assert len(names) > 4


def test_the_example_of_a_new_lab_gives_an_outcome():
    exec(blocks("labs.md", "python")[1], names := {})
    (outcome,) = names["Coins"](n=10_000).run(None)
    assert outcome.readouts["heads"] == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_example_of_a_new_learner_agrees_with_scikit_learn(classes):
    exec(blocks("learners.md", "python")[-1], names := {})
    scene = scene_of(generator="gaussians", data={"classes": classes})
    result = Pipeline().run(replace(scene, learner=names["NearestCentre"]()))
    expected = NearestCentroid().fit(scene.sample.training.xy, scene.sample.training.labels)
    assert result.fit.predict(nodes()).tolist() == expected.predict(nodes()).tolist()
    assert result.true_risk < result.best.value < 1


def test_the_example_of_a_new_bound_gives_a_verdict():
    exec(blocks("bounds.md", "python")[0], names := {})
    result = Pipeline().run(scene_of(holdout=500))
    verdict = names["Chebyshev"]().judge(result.evidence, 0.05)
    assert verdict.value == pytest.approx(result.holdout_error + 0.1)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("playground.md", GENERATORS),
        ("learners.md", LEARNERS),
        ("bounds.md", BOUNDS),
        ("files.md", scene_to_json(scene_of())),
    ],
)
def test_everything_is_listed(page, names):
    missing = [name for name in names if f"`{name}`" not in PAGES[page]]
    assert not missing, f"add a row to docs/{page}"


def test_links_lead_somewhere_and_every_page_is_linked():
    for folder, text in [(ROOT, README), *((ROOT / "docs", text) for text in PAGES.values())]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (folder / target).exists(), target
    assert all(f"docs/{page}" in README for page in PAGES)


def test_the_architecture_names_every_folder():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    for package in (ROOT / "core" / "slt_core", ROOT / "slt_gui"):
        folders = [path.parent.relative_to(package) for path in package.glob("*/**/__init__.py")]
        names = [f"{folder.as_posix()}/" for folder in folders if folder.parent.name != "labs"]
        names += [path.name for path in package.glob("[a-z]*.py")]
        assert [name for name in names if f"`{name}`" not in text] == []
