import threading

import pytest

from slt_core.scene import Scene
from slt_gui.state.scene_job import SceneJob
from slt_gui.state.workspace import Workspace


@pytest.fixture
def workspace(qapp):
    made = Workspace(Scene())
    yield made
    made.close()


def endless(checkpoint):
    while True:
        checkpoint()
        threading.Event().wait(0.005)


def test_a_pause_forgets_only_unfinished_work(qtbot, workspace):
    job = SceneJob(workspace.jobs, workspace)
    with qtbot.waitSignal(job.finished):
        job.start_for("first", lambda _: [1])
    job.pause()
    assert job.is_for("first") and not job.is_for("second")
    job.start_for("second", endless)
    job.pause()
    assert not job.running and not job.is_for("second")


def test_work_that_the_user_stopped_is_not_due_again(workspace):
    job = SceneJob(workspace.jobs, workspace)
    job.start_for("inputs", endless)
    job.cancel()
    assert job.is_for("inputs")
    job.reset()
    assert not job.is_for("inputs")


def test_an_overdue_result_is_stale_until_it_is_marked_fresh(qtbot, workspace):
    job = SceneJob(workspace.jobs, workspace)
    with qtbot.waitSignal(job.went_stale):
        job.expect_result()
        assert not job.stale
    assert job.stale
    job.mark_fresh()
    assert not job.stale
