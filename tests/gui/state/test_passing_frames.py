"""In a quick drag, frames that nobody could read go without their true risk and bounds."""

import itertools
import time

import numpy as np
import pytest

from gui_support import PATIENCE
from slt_gui.plots.plane.frames import FrameMaker, Request
from slt_gui.state.runner import Runner
from slt_gui.style.theme import current_theme
from support import scene_of


def dragged(seed):
    return Request(scene_of("lda", seed=seed, holdout=50), True, 200, 1.0, current_theme())


def test_a_frame_without_numbers_has_the_same_picture_and_errors(qapp):
    frames = []
    for is_read in (True, False):
        maker = FrameMaker()
        frames.append(maker.make(dragged(1), will_be_read=lambda is_read=is_read: is_read))
        maker.close()
    whole, passing = frames
    assert passing.picture_only and not passing.result.verdicts and whole.result.verdicts
    assert np.array_equal(passing.pixels, whole.pixels)
    assert np.array_equal(passing.result.performance.wrong, whole.result.performance.wrong)
    assert passing.result.geometry == whole.result.geometry


@pytest.fixture
def runner(qapp):
    runner = Runner()
    yield runner
    runner.close()


def test_a_drag_that_pauses_shows_the_numbers_of_its_last_scene(runner, qtbot, monkeypatch):
    monkeypatch.setattr("slt_gui.state.runner.READING_SECONDS", 1e12)
    requests, make, made, read = [dragged(seed) for seed in range(4)], FrameMaker.make, [], []
    following = dict(itertools.pairwise(requests))

    def overtaken(maker, request, *rest):
        if request in following:
            moves.append(following[request])
            while following[request] in moves:  # the window's thread submits it
                time.sleep(0.001)
        made.append(make(maker, request, *rest))
        return made[-1]

    def is_over():
        if moves:
            runner.submit(moves[0])
            del moves[0]
        return runner.idle and len(made) == len(requests)

    moves = [requests[0]]
    monkeypatch.setattr(FrameMaker, "make", overtaken)
    runner.finished.connect(read.append)
    qtbot.waitUntil(is_over, timeout=PATIENCE)
    assert [frame.picture_only for frame in made] == [True, True, True, False]
    assert read == [made[-1]] and runner.frame is runner.pictured_frame is made[-1]
    assert runner.frame.result.true_risk is not None
