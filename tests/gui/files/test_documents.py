"""Nothing that a user typed, drew or owns is replaced without a question or a way back."""

import errno
import os
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from slt_core import sources
from slt_core.io import tables
from slt_core.io.files import fingerprint
from slt_core.io.scene_file import load_scene, save_scene
from slt_core.lessons.library import built_in
from slt_gui.files import dialogs
from slt_gui.files.autosave import AutosaveFile, abandoned_slots
from slt_gui.files.dialogs import Button

TABLE = "x,y,class\n0,1,a\n1,0,b\n2,2,a\n"


class Replies:
    """Stands in for the user at message boxes and at the dialog that asks where to save."""

    def __init__(self):
        self.asked, self.suggested = [], []
        self.button, self.file = Button.Cancel, ""

    def ask(self, _parent, text, _buttons):
        self.asked.append(text)
        return self.button

    def choose_file(self, _parent, _title, suggested, _filters):
        self.suggested.append(Path(suggested))
        return str(self.file), ""


@pytest.fixture
def replies(monkeypatch):
    made = Replies()
    monkeypatch.setattr(dialogs, "ask", made.ask)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", made.choose_file)
    return made


@pytest.fixture
def lecture(tmp_path):
    save_scene(with_seed(1), path := tmp_path / "lecture.slt")
    return path


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "table.csv").write_text(TABLE)
    return path


def with_seed(seed):
    return sources.reseed(sources.opening_scene(), seed)


def opened(user, path):
    user.window.open_path(path)
    user.wait(lambda: not user.window.files.importer.progress_task.busy)
    return user.window.files.document


def edit(user, seed):
    user.store.apply("Set seed", lambda scene: sources.reseed(scene, seed))


def test_saving_an_unchanged_file_asks_nothing(user, replies, lecture):
    document = opened(user, lecture)
    for seed in (2, 3):
        edit(user, seed)
        assert document.save()
    assert (load_scene(lecture).seed, replies.asked) == (3, [])


def test_a_file_changed_from_outside_is_replaced_only_on_request(user, replies, lecture):
    opened(user, lecture)
    edit(user, 2)
    save_scene(with_seed(9), lecture)
    user.press("Ctrl+S")
    assert (len(replies.asked), load_scene(lecture).seed) == (1, 9)
    assert user.window.isWindowModified()
    replies.button = Button.Yes
    user.press("Ctrl+S")
    assert load_scene(lecture).seed == 2


def test_two_windows_on_one_file_can_keep_both_versions(open_window, replies, lecture):
    first, second = open_window(), open_window()
    documents = opened(first, lecture), opened(second, lecture)
    edit(first, 2)
    edit(second, 3)
    replies.button, replies.file = Button.No, lecture.with_name("lecture-2.slt")
    assert all(document.save() for document in documents)
    assert replies.suggested == [replies.file]
    assert (load_scene(lecture).seed, load_scene(replies.file).seed) == (2, 3)


def test_a_change_is_not_adopted_by_a_cancelled_opening_or_a_visit_to_a_lesson(
    user, replies, lecture
):
    document = opened(user, lecture)
    edit(user, 2)
    save_scene(with_seed(9), lecture)
    opened(user, lecture)
    user.window.session.open(next(iter(built_in().values())))
    user.window.page_tabs.show_page(user.page)
    assert (user.scene.seed, document.path) == (2, lecture)
    assert not document.save()
    assert load_scene(lecture).seed == 9


def test_the_answers_to_two_steps_do_not_replace_each_other_unasked(user, replies, lecture):
    document, replies.file = user.window.files.document, lecture
    first, second = (replace(with_seed(n), exercise=("homework", f"step-{n}")) for n in (1, 2))
    for scene in (first, second):
        document.take(scene, None)
        document.save_as()
    document.take(first, lecture)
    assert not document.save()
    assert load_scene(lecture).seed == 2


@pytest.mark.parametrize(
    ("changed", "recorded", "questions"), [(False, True, 0), (True, True, 1), (True, False, 1)]
)
def test_recovered_work_asks_if_its_file_may_have_changed(
    user, replies, lecture, changed, recorded, questions
):
    slot = AutosaveFile()
    slot.write(with_seed(2), lecture, fingerprint(lecture) if recorded else "")
    slot.release()
    if changed:
        save_scene(with_seed(9), lecture)
    user.window.start(None)
    user.window.files.document.save()
    assert (len(replies.asked), load_scene(lecture).seed) == (questions, 9 if changed else 2)


def test_the_autosave_records_the_file_as_it_was_read(user, lecture):
    slot = opened(user, lecture).autosave.slot
    edit(user, 2)
    user.wait(lambda: slot.origin_fingerprint() == fingerprint(lecture))


@pytest.mark.parametrize("lock", [b"", b"4242\nslt-explorer\nanother-computer\n"])
def test_an_autosave_is_offered_whatever_its_lock_file_says(user, lecture, lock):
    slot = AutosaveFile()
    slot.write(with_seed(2), lecture, fingerprint(lecture))
    assert not list(abandoned_slots())  # while its window lives
    slot.release()
    slot.file.with_suffix(".lock").write_bytes(lock)
    user.window.start(None)
    document = user.window.files.document
    assert (user.scene.seed, document.path) == (2, lecture)
    assert list(slot.file.parent.glob("*.slt")) == [document.autosave.slot.file] != [slot.file]


def test_a_full_disk_keeps_the_file_and_the_unsaved_work(user, replies, lecture, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    document = opened(user, lecture)
    edit(user, 2)
    replies.button = Button.Save
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert not user.window.close()
    assert "No space left" in replies.asked[-1] and load_scene(lecture).seed == 1
    assert document.save() and len(replies.asked) == 2


def bring_table(user, way, table):
    importer = user.window.files.importer
    if way == "gallery":
        importer.open_bundled(next(iter(tables.BUNDLED)))
    elif way == "paste":
        QApplication.clipboard().setText(TABLE)
        user.press("Ctrl+V")
    else:
        importer.open_path(table, preview=way == "menu")
    user.wait(lambda: not importer.progress_task.busy)
    accept_preview(user)


def accept_preview(user):
    if dialog := user.window.files.importer.dialog:
        user.wait(lambda: bool(dialog.status.text()))
        user.click(dialog.ok)


@pytest.mark.parametrize("way", ["menu", "command line", "paste", "gallery"])
def test_a_table_begins_an_untitled_document(user, replies, lecture, table, way):
    document = opened(user, lecture)
    bring_table(user, way, table)
    assert user.scene.generator is None and user.window.windowTitle().startswith("Untitled")
    assert not document.save()
    assert (len(replies.suggested), replies.asked, load_scene(lecture).seed) == (1, [], 1)


def test_a_table_asks_about_the_unsaved_changes_to_a_file(user, replies, lecture, table):
    document = opened(user, lecture)
    edit(user, 2)
    opened(user, table)
    assert (user.scene.seed, user.scene.table_name, document.path) == (2, "", lecture)
    replies.button = Button.Save
    opened(user, table)
    assert (user.scene.table_name, document.path) == ("table.csv", None)
    assert load_scene(lecture) == with_seed(2)


def test_choosing_the_columns_again_keeps_the_document(user, replies, table, tmp_path):
    document, replies.file = opened(user, table), tmp_path / "scene.slt"
    document.save()
    user.window.files.importer.choose_again()
    accept_preview(user)
    assert document.path == replies.file


def command(window, title):
    return next(each for each in window.findChildren(QAction) if each.text() == title)


def test_choosing_the_columns_again_is_offered_whenever_there_is_a_table(user, table):
    again = command(user.window, "Choose columns again…")
    assert not again.isEnabled()
    opened(user, table)
    assert again.isEnabled()
    user.store.undo()
    assert not again.isEnabled()


def test_a_recent_file_is_listed_by_its_name_however_deep_it_lies(user, tmp_path):
    (folder := tmp_path / ("deep " * 40).strip()).mkdir()
    save_scene(user.scene, folder / "first.slt")
    opened(user, folder / "first.slt")
    (menu,) = (each for each in user.window.findChildren(QMenu) if each.title() == "Open recent")
    menu.aboutToShow.emit()
    assert menu.actions()[0].text().startswith("first.slt, in ") and menu.sizeHint().width() < 600


def test_a_new_window_says_where_the_work_is(user):
    command(user.window, "New window").trigger()
    new = type(user.window).opened[-1]
    said = new.workspace.messages.text
    new.close()
    assert new is not user.window and "still in the other one" in said


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize("typed", ["table.csv", "table"])
def test_no_export_replaces_its_table(open_window, replies, table, typed, reopened):
    user = open_window()
    opened(user, table)
    if reopened:
        save_scene(user.scene, scene_file := table.with_name("scene.slt"))
        opened(user := open_window(), scene_file)
    replies.button, replies.file = Button.Yes, table.with_name(typed)
    exporter = user.window.files.exporter
    exporter.save_points(held=False)
    exporter.save_risks()
    assert [text.startswith("Cannot write") for text in replies.asked] == [True, True]
    assert not exporter.progress_task.busy and table.read_text() == TABLE


def test_no_export_replaces_its_scene(user, replies, lecture):
    replies.file = lecture.rename(lecture.with_suffix(".csv"))
    opened(user, replies.file)
    user.window.files.exporter.save_risks()
    assert replies.asked[0].startswith("Cannot write") and load_scene(replies.file).seed == 1


def test_an_added_suffix_replaces_a_file_only_on_request(user, replies, lecture):
    replies.button, replies.file = Button.No, lecture.with_suffix("")
    assert not user.window.files.document.save()
    assert load_scene(lecture).seed == 1
    replies.button = Button.Yes
    assert user.window.files.document.save()
    assert load_scene(lecture) == user.scene
