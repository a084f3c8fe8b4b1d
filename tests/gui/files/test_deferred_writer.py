import pytest

from slt_core import sources
from slt_core.common.errors import InputError
from slt_gui.files.autosave import Autosave, AutosaveFile
from slt_gui.files.deferred_writer import DeferredWriter
from slt_gui.state.store import Store


@pytest.fixture
def writer(qapp, tmp_path):
    made = DeferredWriter("test", qapp, tmp_path / "test.lock")
    yield made
    made.close()


def test_the_last_version_of_each_key_is_written_in_order_under_the_lock(writer, tmp_path):
    written = []

    def write(text):
        return lambda: written.append((text, (tmp_path / "test.lock").exists()))

    for key, text in (("a", "old"), ("b", "other"), ("a", "new"), ("c", "cancelled")):
        writer.schedule(key, write(text), "")
    writer.cancel("c")
    assert writer.unwritten == {"a", "b"}
    writer.flush()
    assert written == [("new", True), ("other", True)] and not writer.unwritten


def test_a_prepared_write_sees_the_latest_state(qtbot, writer):
    state, written = ["early"], []

    def prepare():
        seen = state[-1]
        writer.schedule("key", lambda: written.append(seen), "")

    writer.before_next_round(prepare)
    state.append("late")
    qtbot.waitUntil(lambda: written == ["late"])


def test_a_failing_autosave_is_reported_once(qtbot, monkeypatch):
    attempts, notices = [], []

    def fail(*_):
        attempts.append(1)
        raise InputError("the disk is full")

    monkeypatch.setattr(AutosaveFile, "write", fail)
    store = Store(sources.opening_scene())
    autosave = Autosave(store, store)
    autosave.failed.connect(notices.append)
    for seed in (1, 2):
        store.apply("Reseed", lambda scene, seed=seed: sources.reseed(scene, seed))
        qtbot.waitUntil(lambda seed=seed: len(attempts) == seed)
    autosave.close()
    qtbot.wait(10)
    assert notices == ["Autosave is not working, so save your work: the disk is full"]
