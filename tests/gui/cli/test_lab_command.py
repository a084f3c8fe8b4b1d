import json
import subprocess
import sys

import pytest

from slt_core.io.scene_file import save_scene
from slt_core.labs import LABS, open_lab
from slt_core.scene import Scene
from slt_gui.cli import main


def printed(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_the_labs_are_listed(capsys):
    assert printed(capsys, "list")["labs"] == list(LABS)


@pytest.mark.parametrize("name", LABS)
def test_each_lab_prints_readouts_and_series(capsys, name):
    document = printed(capsys, "lab", name)
    assert document["readouts"] and document["series"]
    assert all(len(series["x"]) == len(series["y"]) for series in document["series"].values())


def test_settings_come_from_options_or_a_scene(capsys, tmp_path):
    line = "points=[[0,0],[0.5,0],[1,0]]"
    assert printed(capsys, "lab", "shattering", "--set", line)["readouts"]["realised"] == 6
    save_scene(open_lab(Scene(), "shattering", family="discs"), path := tmp_path / "saved.slt")
    assert printed(capsys, "lab", str(path), "--set", line)["readouts"]["realised"] == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nothing"], "unknown lab"),
        (["missing.slt"], "cannot read missing.slt: it does not exist"),
        (["losses", "--set", "loss=absolute"], "loss must be one of"),
        (["concentration", "--set", "n=0"], "n = '0'"),
        (["concentration", "--set", "colour=red"], "no setting 'colour'"),
        (["shattering", "--set", "points=[[0,"], "JSON list"),
        (["shattering", "--set", "points=[[0,7]]"], "points"),
        (["losses", "-o", "figure.bmp"], "must end in"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert main(["lab", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_window_opens_without_importing_any_lab():
    code = "import sys, slt_gui.window; sys.exit('slt_core.labs.registry' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
