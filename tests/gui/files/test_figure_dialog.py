"""These tests drive the export preview as a user does."""

import threading
from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QPushButton, QScrollArea

from slt_core.io.scene_file import save_scene
from slt_core.labs import open_lab
from slt_core.learners import LEARNERS
from slt_core.lessons.library import built_in
from slt_core.lessons.step_controls import TabId
from slt_gui.files.figure_dialog import FigureDialog
from slt_gui.plots.subjects import ChartSubject
from slt_gui.preferences import preferences
from slt_gui.widgets.chart_view import ChartView
from support import scene_of


@pytest.fixture
def user(open_window):
    return open_window(scene_of(n=40, holdout=20), (1024, 768))


@pytest.fixture
def save_to(monkeypatch):
    return lambda path: monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(path), "")
    )


def preview(user, keys="Ctrl+E"):
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow)
    user.press(keys)
    (dialog,) = (each for each in user.window.findChildren(FigureDialog) if each.isVisible())
    user.wait(lambda: dialog.isActiveWindow() and not dialog.preview.stale)
    return dialog


def pick(chooser, text):
    chooser.setCurrentIndex(position := chooser.findText(text))
    assert position >= 0, text
    chooser.activated.emit(position)


def pictures(dialog):
    return [dialog.choices.picture.itemText(i) for i in range(dialog.choices.picture.count())]


def test_a_typed_size_is_used_without_enter_and_is_remembered(user, tmp_path, save_to):
    dialog = preview(user)
    user.type(dialog.choices.width_cm, "25,4")
    dialog.choices.height_cm.setFocus()
    dialog.choices.height_cm.selectAll()
    QTest.keyClicks(dialog.choices.height_cm, "12.7")
    save_to(path := tmp_path / "a.png")
    user.click(dialog.save)
    user.wait(path.exists)
    with Image.open(path) as image:
        assert image.size == (1920, 960)
    again = preview(user).choices
    assert (again.preset.value, again.width_cm.value) == ("Typed size", 25.4)


def test_a_figure_is_copied_at_the_chosen_size(user):
    (clipboard := QApplication.clipboard()).clear()
    pick((dialog := preview(user)).choices.preset, "Column")
    user.click(dialog.copy)
    user.wait(lambda: not clipboard.image().isNull())
    assert clipboard.image().size().toTuple() == (648, 720)


def test_bad_choices_are_explained_in_the_dialog(user):
    dialog = preview(user)
    user.type(dialog.choices.text_points, "huge")
    assert dialog.problem.isVisible() and "Text size must be a number" in dialog.problem.text()
    pick(dialog.choices.variable, "The training steps")
    user.wait(dialog.problem.isVisible)
    assert "no training steps" in dialog.problem.text()


def test_each_chart_of_a_lab_is_on_offer(user):
    user.store.reset(open_lab(user.scene, "kernels"))
    user.window.page_tabs.show_page(user.window.labs)
    user.wait(lambda: bool(user.window.labs.figures()))
    titles = [chart.title for chart in user.window.labs.view.runner.outcome.charts]
    dialog = preview(user, "Ctrl+Shift+E")
    assert pictures(dialog) == ["The canvas", *titles, "All the plots together"]
    assert dialog.choices.title.text() == titles[0]


def test_the_compare_table_is_saved_as_text(user, tmp_path, save_to):
    user.store.reset(replace(user.scene, pinned=(LEARNERS.create("lda"),)))
    tab, result = user.page.dock.open(TabId.COMPARE), user.settle()
    user.wait(lambda: tab.table.rowCount() == 2)
    save_to(path := tmp_path / "a.csv")
    user.click(preview(user, "Ctrl+Shift+E").save)
    user.wait(path.exists)
    assert len(lines := path.read_text().splitlines()) == 3 and str(result.true_risk) in lines[1]


def test_the_miss_rates_are_on_offer_unless_the_curtain_hides_them(user):
    tab = user.page.dock.open(TabId.TRIALS)
    tab.run(100)
    user.wait(lambda: not tab.job.running)
    dialog = preview(user)
    assert "The miss rates" in pictures(dialog)
    dialog.reject()
    user.workspace.curtain.set_drawn(True)
    assert not {"The miss rates", "The trials"} & set(pictures(preview(user)))


def test_an_animation_fits_the_dialog_and_can_be_stopped_and_then_saved(user, tmp_path, save_to):
    dialog = preview(user)
    pick(dialog.choices.variable, "Learner: Width σ")
    user.type(dialog.choices.frames, "300")
    user.wait(lambda: not dialog.preview.stale)
    assert dialog.scrubber.maximum() == 299 and dialog.width() <= 1024 and dialog.height() <= 768
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    (folder := tmp_path / "out").mkdir()
    save_to(path := folder / "a.gif")
    user.click(dialog.save)
    user.wait(lambda: dialog.task.dialog is not None and dialog.task.dialog.value() > 0)
    user.click(dialog.task.dialog.findChild(QPushButton))
    assert not dialog.task.busy and not list(folder.iterdir())
    user.type(dialog.choices.frames, "3")
    user.click(dialog.save)
    user.wait(path.exists)
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.size) == (3, (1280, 720))


def test_closing_the_dialog_stops_its_export(user, tmp_path, save_to):
    pick((dialog := preview(user)).choices.variable, "Data: Seed")
    save_to(path := tmp_path / "a.pdf")
    user.click(dialog.save)
    user.wait(lambda: dialog.task.dialog is not None)
    dialog.reject()
    user.wait(lambda: not any(thread.name == "job" for thread in threading.enumerate()))
    assert not path.exists()


def test_the_open_scene_is_not_written_over(user, tmp_path, save_to, questions):
    save_scene(user.scene, source := tmp_path / "scene.slt")
    user.window.open_path(source)
    user.wait(lambda: user.window.files.document.path == source)
    (link := tmp_path / "link.png").hardlink_to(source)
    save_to(link)
    user.click((dialog := preview(user)).save)
    assert "would replace" in questions[-1] and not dialog.task.busy


def test_a_lesson_offers_the_charts_of_its_step_and_no_others(user):
    lessons, offered = user.window.lessons, set()
    for lesson in built_in().values():
        user.window.session.open(lesson)
        user.window.page_tabs.show_page(lessons)
        user.settle()
        if user.scene.lab:
            user.wait(lambda: bool(lessons.figures()))
        shown = [view for view in lessons.findChildren(ChartView) if view.isVisible()]
        charts = [each for each in lessons.figures() if isinstance(each, ChartSubject)]
        assert len(charts) == sum(view.chart is not None for view in shown), lesson.title
        offered.add(bool(charts))
        if len(offered) == 2:
            break
    assert offered == {False, True} and not preview(user).preview.image.isNull()


def choose(user, owner, text):
    """Triggers a menu entry, and returns the preview that it opens, if any."""
    (entry,) = (each for each in owner.actions() if each.text() == text)
    entry.trigger()
    opened = [each for each in user.window.findChildren(FigureDialog) if each.isVisible()]
    user.wait(lambda: not any(each.preview.stale for each in opened))
    return opened[0] if opened else None


def export_from_menu_of(user, view):
    return choose(user, view.findChild(QMenu), "Export…")


def test_the_tables_have_menu_entries_and_a_right_click(user):
    user.store.reset(replace(user.scene, pinned=(LEARNERS.create("lda"),)))
    user.settle()
    dialog = choose(user, user.window, "Export comparison of learners…")
    assert len(dialog.choices.subject.table.rows) == 2
    dialog.reject()
    compare = user.page.dock.current
    assert compare.caption.text.startswith("The best bound is “")
    assert choose(user, user.window, "Export miss rates…") is None
    (trials := user.page.dock.current).run(100)
    user.wait(lambda: not trials.job.running)
    dialog = choose(user, user.window, "Export miss rates…")
    assert dialog.choices.subject.name == "The miss rates"
    dialog.reject()
    for table, name in ((trials.misses, "The miss rates"), (compare.table, "The Compare table")):
        table.customContextMenuRequested.emit(QPoint(5, 5))
        dialog = export_from_menu_of(user, table)
        assert dialog.choices.subject.name == name
        dialog.reject()


def test_a_right_click_exports_a_chart(user):
    user.settle()
    view = user.page.dock.current.view
    QTest.mouseClick(view, Qt.MouseButton.RightButton)
    assert isinstance(export_from_menu_of(user, view).choices.subject, ChartSubject)


@pytest.mark.parametrize(
    "size, width, height", [("Half slide", 16.93, 19.05), ("Typed size", 4, 4)]
)
def test_an_animation_opens_on_a_size_that_fits(user, size, width, height):
    for key, value in {"size": size, "width": width, "height": height, "text": 30}.items():
        preferences().setValue(f"figure/{key}", value)
    dialog = choose(user, user.window, "Export animation…")
    assert dialog.choices.animation_choice and not dialog.preview.image.isNull()
    assert dialog.choices.preset.value == size.replace("Typed size", "Slide")
    assert dialog.save.isEnabled() and not dialog.problem.isVisible()


def test_a_figure_that_does_not_fit_cannot_be_saved(user, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: pytest.fail("asked for a name"))
    dialog = preview(user)
    user.type(dialog.choices.width_cm, "4")
    user.click(dialog.save)
    user.wait(dialog.problem.isVisible)
    assert "too little room" in dialog.problem.text() and dialog.choices.width_cm.value == 4
    assert not dialog.save.isEnabled() and not dialog.copy.isEnabled()
    user.type(dialog.choices.width_cm, "20")
    user.wait(dialog.save.isEnabled)
    assert dialog.copy.isEnabled() and not dialog.problem.isVisible()


def test_saving_begins_in_the_folder_last_used(user, tmp_path, monkeypatch):
    (folder := tmp_path / "slides").mkdir()
    path, starts = folder / "a.png", []

    def name_file(_parent, _title, start, _filters):
        starts.append(start)
        return (str(path) if len(starts) == 1 else ""), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", name_file)
    user.click(preview(user).save)
    user.wait(path.exists)
    user.window.files.document.save_as()
    assert starts[1] == str(folder / "moons.slt")
