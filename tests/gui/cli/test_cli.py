import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

from slt_core.io.scene_file import save_scene
from slt_core.labs import open_lab
from slt_core.scene import Scene
from slt_gui.cli import main
from support import public_file, sample


@pytest.fixture
def slt(capsys, qapp):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def write_table(path, n, seed=0, names=("<b>x</b>", "=1+1")):
    rows = [
        f"{x},{y},{names[label]}" for (x, y), label in zip(*sample(n=n, seed=seed), strict=True)
    ]
    path.write_text("\n".join(["a&b,up,kind", *rows]))
    return path


def test_list_names_everything(slt):
    listing = slt("list")
    assert set(listing) == {"generators", "learners", "kernels", "bounds", "labs", "lessons"}
    assert {"knn", "lda", "svm", "tree", "perceptron"} <= set(listing["learners"])


def test_report_of_a_generator(slt):
    report = slt(
        "report",
        "gaussians",
        "--data",
        "distance=2",
        "--n",
        500,
        "--holdout",
        100,
        "--learner",
        "lda",
    )
    assert (report["n"], report["classes"], report["skipped_rows"]) == (500, ["-1", "+1"], 0)
    assert report["bayes_risk"] == pytest.approx(0.1587, abs=0.001)
    assert report["test_error"] * 100 == pytest.approx(round(report["test_error"] * 100))
    assert all((bound["value"] is None) == bool(bound["reason"]) for bound in report["bounds"])


def test_a_saved_scene_reports_the_same(slt, tmp_path):
    options = "--set", "kernel=polynomial", "--set", "degree=2", "--seed", 4, "--delta", 0.01
    assert slt("report", "circles", *options, "--save", tmp_path / "s.slt") == slt(
        "report", tmp_path / "s.slt"
    )


def test_a_test_file_is_scored_by_class_name(slt, tmp_path):
    train, test = write_table(tmp_path / "a.csv", 200), write_table(tmp_path / "b.csv", 50, 1)
    report = slt("report", train, "--test", test, "--learner", "knn", "--set", "k=1")
    (xy, labels), (places, truth) = sample(n=200), sample(n=50, seed=1)
    nearest = ((places[:, None] - xy) ** 2).sum(axis=2).argmin(axis=1)
    assert report["test_error"] == np.mean(labels[nearest] != truth)
    assert (report["n"], report["true_risk"]) == (200, None)
    assert slt("report", train, "--holdout", 50)["n"] == 150


def test_the_books_example_keeps_its_units(slt):
    report = slt(
        "report", public_file("mixture_train.csv"), "--set", "sigma=0.70710678", "--set", "C=1"
    )
    assert report["training_error"] == 0.16


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "required"),
        ("report mons", "neither a file nor a generator"),
        ("report moons --learner svn", "unknown learner"),
        ("report moons --set C", "NAME=VALUE"),
        ("report moons --set C=nan", "C = 'nan'"),
        ("report moons --data wobble=1", "no setting 'wobble'"),
        ("report moons --n 1", "between 2 and 100,000"),
        ("report moons --n ten", "--n"),
        ("report moons --n 20001", "at most 20,000"),
        ("report moons --delta 1", "--delta"),
        ("report moons --x a", "for tables"),
        ("report moons --test iris --scale fit", "--scale is for tables"),
        ("report iris --n 5", "need a generator"),
        ("report iris --holdout 150", "hold-out"),
        ("render moons -o figure.jpg", "must end in"),
    ],
)
def test_bad_input_exits_with_one_line(capsys, words, cause):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_render_keeps_names_as_text(qapp, tmp_path):
    table, svg, png = write_table(tmp_path / "a.csv", 40), tmp_path / "a.svg", tmp_path / "a.png"
    assert main(["render", str(table), "-o", str(svg)]) == 0
    assert {"<b>x</b>", "=1+1", "a&b"} <= {
        (e.text or "").strip() for e in ElementTree.parse(svg).iter()
    }
    assert main(["render", str(table), "-o", str(png), "--dpi", "48"]) == 0
    assert QImage(png).height() == 285


def test_report_loads_neither_qt_nor_scikit_learn():
    code = (
        "import sys; from slt_gui.cli import main; main(['report', 'moons']);"
        "sys.exit(any(name in sys.modules for name in ('PySide6', 'sklearn')))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_a_test_file_takes_the_label_column_of_the_training_file(slt, tmp_path):
    train, test = tmp_path / "a.csv", tmp_path / "b.csv"
    train.write_text("x,y,p,q\n0,0,1,0\n1,1,0,1\n0,1,1,0\n1,0,0,1\n")
    test.write_text("x,y,q,p\n0.1,0,0,1\n0.9,1,1,0\n")
    report = slt("report", train, "--test", test)
    assert report["test_error"] == 0
    assert sum("label is guessed" in notice for notice in report["notices"]) == 1
    assert all("guessed" in notice for notice in report["notices"])


def test_a_doubtful_test_file_gets_a_notice(slt, tmp_path):
    train, test = write_table(tmp_path / "a.csv", 20), tmp_path / "b.csv"
    test.write_text(train.read_text().replace("a&b,up", "u,v"))
    report = slt("report", train, "--test", test)
    renamed, repeated, objection = report["notices"]
    assert "u and v stand for a&b and up" in renamed
    assert repeated == "20 of the 20 hold-out rows repeat a training row."
    assert objection.startswith("No guarantee") and not report["bounds"][0]["guaranteed"]


def test_copies_can_be_confirmed_as_separate_observations(slt, tmp_path, capsys):
    path = write_table(tmp_path / "a.csv", 20)
    header, *rows = path.read_text().splitlines()
    path.write_text("\n".join([header, *rows * 5]))
    assert not slt("report", path, "--holdout", 30)["best_guarantee"]["guaranteed"]
    confirmed = slt("report", path, "--holdout", 30, "--independent-copies")
    assert confirmed["best_guarantee"]["guaranteed"]
    assert main(["report", str(path), "--holdout", "30"]) == 0
    text = capsys.readouterr().out
    for words in ("i.i.d.", "of the 30 hold-out rows repeat", "exact copy", "--independent-copies"):
        assert words in text


def test_no_command_writes_over_a_file_that_it_reads(tmp_path, capsys, qapp):
    train, test = write_table(tmp_path / "a.svg", 20), write_table(tmp_path / "b.csv", 20, seed=1)
    scene, link = tmp_path / "lab.png", tmp_path / "link.slt"
    save_scene(open_lab(Scene(), "concentration"), scene)
    link.hardlink_to(train)
    before = [path.read_bytes() for path in (train, test, scene)]
    for words in (
        ["report", train, "--save", train],
        ["report", train, "--save", link],
        ["report", train, "--test", test, "--save", test],
        ["report", scene, "--save", scene],
        ["render", train, "-o", train],
        ["lab", scene, "-o", scene],
    ):
        assert main(list(map(str, words))) == 2
        assert "would replace" in capsys.readouterr().err
    assert before == [path.read_bytes() for path in (train, test, scene)]


def test_an_idle_setting_gets_a_notice(slt):
    (notice,) = slt("report", "moons", "--set", "rounded=true")["notices"]
    assert "rounded has no effect" in notice


def test_the_text_report_has_the_best_guarantee(slt, capsys):
    best = slt("report", "moons")["best_guarantee"]
    assert main(["report", "moons"]) == 0
    (line,) = [row for row in capsys.readouterr().out.splitlines() if "Best guarantee" in row]
    assert 0 <= float(line.split()[2]) - best["value"] < 0.001
    assert f"{best['id']}, the least of {best['among']}" in line
    assert best["guaranteed"]


def test_a_label_that_looks_like_a_gap_can_be_kept(slt, tmp_path):
    path = write_table(tmp_path / "a.csv", 20, names=("EU", "NA"))
    assert slt("report", path)["classes"] == ["EU"]
    assert slt("report", path, "--keep-label", "NA")["classes"] == ["EU", "NA"]
