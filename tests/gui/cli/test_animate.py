"""These tests run `slt render --animate`, and read its files back."""

import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

from slt_core.io.scene_file import save_scene
from slt_gui.cli import main
from slt_gui.plots.animation import AnimationFrames
from support import scene_of

pytestmark = pytest.mark.usefixtures("qapp")


def render(path, words):
    return main(["render", *words.split(), "-o", str(path)])


def test_a_gif_has_thirty_different_frames_and_repeats(tmp_path):
    path = tmp_path / "a.gif"
    assert render(path, "moons --n 20 --animate sigma=0.05:1 --dpi 48") == 0
    with Image.open(path) as gif:
        assert gif.size == (450, 320) and gif.info["loop"] == 0
        frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert len({frame.tobytes() for frame in frames}) == len(frames) == 30
    assert all((frame[0, 0] == 255).all() for frame in frames)


@pytest.mark.parametrize(
    ("words", "pages"),
    [
        ("moons --learner tree --animate steps --frames 3", 3),
        ("moons --learner knn --animate k=1:4", 4),
        ("iris --holdout 30 --learner lda --animate seed=0:1", 2),
    ],
)
def test_a_pdf_has_a_page_for_each_frame(tmp_path, words, pages):
    assert render(path := tmp_path / "a.pdf", words) == 0
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == pages


@pytest.mark.parametrize(
    ("name", "words", "cause"),
    [
        ("a.gif", "moons --animate sigma", "NAME=FROM:TO"),
        ("a.gif", "moons --animate sigma=nan:1", "NAME=FROM:TO"),
        ("a.gif", "moons --animate sigma=1:2:3", "NAME=FROM:TO"),
        ("a.gif", "moons --animate sigma=1:1", "two different ends"),
        ("a.gif", "moons --animate sigma=-1:1", "sigma must be between"),
        ("a.gif", "moons --animate kernel=1:2", "can be animated: "),
        ("a.gif", "moons --animate data.sigma=1:2", "can be animated: "),
        ("a.gif", "moons --animate n=2.5:10", "whole number"),
        ("a.gif", "moons --animate n=10:1e9", "n must be between"),
        ("a.gif", "iris --animate n=10:20", "can be animated: "),
        ("a.gif", "moons --learner forest --animate seed=0:3", "learner.seed or data.seed"),
        ("a.gif", "moons --learner lda --animate steps", "no training steps"),
        ("a.gif", "moons --animate steps --frames 1000000000", "between 2 and 300"),
        ("a.gif", "moons", "needs --animate"),
        ("a.pdf", "moons --frames 5", "needs --animate"),
        ("a.png", "moons --animate n=10:20", ".gif, .pdf"),
        ("no/a.gif", "moons --animate n=10:20", "no folder"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(tmp_path, capsys, name, words, cause):
    assert render(tmp_path / name, words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not list(tmp_path.iterdir())


def test_the_input_is_never_written_over(tmp_path):
    save_scene(scene_of(n=20), source := tmp_path / "scene.slt")
    before = source.read_bytes()
    (link := tmp_path / "link.gif").hardlink_to(source)
    assert main(["render", str(source), "--animate", "n=10:20", "-o", str(link)]) == 2
    assert source.read_bytes() == link.read_bytes() == before


@pytest.mark.parametrize("name", ["a.gif", "a.pdf"])
def test_an_interruption_leaves_the_old_file(tmp_path, monkeypatch, name):
    draw = AnimationFrames.figure

    def interrupted(frames, index):
        if index == 2:
            raise KeyboardInterrupt
        return draw(frames, index)

    monkeypatch.setattr(AnimationFrames, "figure", interrupted)
    (path := tmp_path / name).write_text("old")
    assert render(path, "moons --animate n=10:20") == 130
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"
