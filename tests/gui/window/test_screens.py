"""What holds for every screen: the keyboard, the share of the room, and work and memory."""

import gc
import subprocess
import sys
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLabel, QWidget

from slt_core import sources
from slt_core.learners import LEARNERS
from slt_core.lessons.step_controls import TabId
from slt_core.pipeline import Pipeline
from slt_core.scene import Scene
from slt_gui.playground.tabs import TABS
from slt_gui.playground.tabs.experiment import ExperimentTab
from slt_gui.plots.export import to_svg
from slt_gui.state.jobs import Job
from slt_gui.style.appearance import appearance
from slt_gui.widgets.keyboard import FocusRing

SMALL = 1016, 736  # what a title bar leaves of 1024×768


def with_learner(name, scene=None):
    return replace(scene or sources.opening_scene(), learner=LEARNERS.create(name))


def use_learner(user, name):
    user.store.apply("Change learner", lambda scene: with_learner(name, scene))
    return user.settle()


def delete_what_waits():
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def tab_round(window):
    """The stops of one round of the Tab key. Each must wear the ring."""
    stops = []
    while True:
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        if (focused := window.focusWidget()) in stops:
            return stops
        rings = [ring for ring in window.findChildren(FocusRing) if ring.isVisible()]
        assert [(ring.parent(), ring.size()) for ring in rings] == [(focused, focused.size())]
        stops.append(focused)


def wanting_focus(window):
    return {
        widget
        for widget in window.findChildren(QWidget)
        if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        and widget.isVisible()
        and widget.isEnabled()
        and widget.window() is window
        and not widget.focusProxy()
    }


def test_tab_reaches_every_control_in_reading_order(open_window):
    user = open_window(with_learner("knn"), SMALL)
    use_learner(user, "svm")  # its controls are now the newest widgets
    for title in ("Compare", TabId.TRIALS):
        user.page.dock.open(title)
        user.qtbot.wait(30)
        user.window.tabs.setFocus()
        stops = tab_round(user.window)
        assert set(stops) == wanting_focus(user.window)
        names = [stop.accessibleName() for stop in stops]
        order = "Point", "Clear", "Undo", "Seed", "Spread", "SVM", "Tune…", "Penalty C", "Canvas"
        assert sorted(order, key=names.index) == list(order)


@pytest.mark.parametrize("entry", ["Keys", "Glossary", "About SLT Explorer"])
def test_a_dialog_fits_the_screen_works_by_keyboard_and_is_freed(user, entry):
    next(each for each in user.window.help_menu.actions() if each.text() == entry).trigger()
    dialog = user.window.findChild(QDialog)
    user.wait(dialog.isActiveWindow)
    assert dialog.size().boundedTo(dialog.screen().availableSize()) == dialog.size()
    assert set(tab_round(dialog)) == wanting_focus(dialog)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    delete_what_waits()
    assert not user.window.findChild(QDialog)


def test_no_tab_leaves_a_small_window_a_small_plane(open_window):
    user = open_window(with_learner("lda"), SMALL)
    usual = user.page.canvas.viewport.side
    for title, kind in [*TABS.items(), ("Margins", TABS["Margins"])]:
        tab = user.page.dock.open(title)
        user.qtbot.wait(30)
        assert user.page.canvas.viewport.side >= 300, title
        with_tabs = user.page.height() - user.page.dock.y()
        assert with_tabs >= min(tab.wanted_height, 280), title
        bars = user.page.risk.list
        assert bars.isVisible() and bars.viewport().height() % bars.sizeHintForRow(0) == 0
        assert user.page.risk.card.isVisible() != kind.is_experiment
    assert user.page.canvas.viewport.side == usual


def test_no_tab_is_blank_without_points(open_window):
    user = open_window(Scene())
    for title in TABS:
        tab = user.page.dock.open(title)
        if isinstance(tab, ExperimentTab):  # its job belongs to the workspace, not to the dock
            user.wait(lambda tab=tab: not tab.job.running)
        user.wait(lambda: not any(job.running for job in user.page.dock.findChildren(Job)))
        words = [each.text() for each in tab.findChildren(QLabel) if each.isVisible()]
        assert any(words) or tab.figures(), title
        assert all(m.currentText() for m in tab.findChildren(QComboBox) if m.isVisible()), title


def test_the_stage_gives_a_sweep_its_height_and_the_staged_setting(user):
    user.window.presenter.start()
    user.window.presenter.projection.stage.set_in_lesson(True)
    user.workspace.staged.choose(["learner.kernel", "learner.C", f"tab.{TabId.SWEEP}"])
    sweep = user.window.presenter.projection.stage.panes.tabs[TabId.SWEEP]
    user.wait(lambda: sweep.height() >= 330)
    assert sweep.keys == ["C"]
    user.workspace.staged.choose(["learner.sigma", f"tab.{TabId.SWEEP}"])
    assert sweep.keys == ["sigma"]


def test_a_hidden_playground_rests_and_then_catches_up(user):
    page = user.page
    figure = page.risk.figures.readouts["true_risk"]
    user.wait(lambda: not page.risk.costly.job.running)
    shown, text = page.risk.costly.result, figure.text
    user.window.page_tabs.show_page(user.window.lessons)
    result = use_learner(user, "lda")
    assert any(verdict.pending for verdict in result.verdicts)
    assert page.risk.costly.result is shown and not page.risk.costly.job.running
    assert figure.text == text and page.learner.buttons["svm"].isChecked()
    user.window.page_tabs.show_page(page)
    assert figure.text == f"{result.true_risk:.3f}" and page.learner.buttons["lda"].isChecked()
    user.wait(lambda: not page.risk.costly.job.running)
    assert page.risk.costly.result.verdicts == Pipeline().run(user.scene).verdicts


def test_a_stage_computes_no_costly_bound_that_it_does_not_show(open_window):
    user = open_window(with_learner("lda"))
    pending = next(v.bound.name for v in user.settle().verdicts if v.pending)
    user.window.presenter.start()
    stage = user.window.presenter.projection.stage
    user.workspace.staged.choose(["bound.compression"])
    stage.set_in_lesson(True)
    bounds = stage.step_bounds
    assert bounds.isVisible() and not bounds.costly.job.running
    user.workspace.staged.choose([f"bound.{pending}"])
    user.wait(lambda: bounds.list.verdicts[0].certificate is not None)


def test_pages_that_are_built_again_are_freed(open_window):
    user = open_window(with_learner("knn"), SMALL)
    window, counts, old = user.window, [], []
    for scheme in ("dark", "light", "dark"):
        for title in TABS:
            user.page.dock.open(title)
        user.page.experiments.tune.click()
        window.presenter.start()
        old += map(weakref.ref, (window.presenter.projection.stage, window.central.notes_screen))
        window.presenter.stop()
        old += map(weakref.ref, (user.page, user.page.canvas, user.page.dock.current))
        appearance().choose_scheme(scheme)
        user.settle()
        delete_what_waits()
        delete_what_waits()
        gc.collect()
        counts.append(len(QApplication.allWidgets()))
    assert counts[1] == counts[2]
    assert [ref() for ref in old if ref()] == []
    assert window.tabs.isVisible() and not window.findChild(FocusRing)


def test_the_exported_canvas_has_what_the_screen_has(open_window):
    user = open_window(with_learner("lda"))

    def exported():
        figures = []
        user.window.files.exporter.with_canvas(figures.append)
        user.wait(lambda: bool(figures))
        return to_svg(figures[0]).decode()

    plain, tab = exported(), user.page.dock.open(TabId.TRIALS)
    tab.run(100)
    user.wait(lambda: not tab.job.running)
    user.workspace.highlights.choose_bound("occam_binomial")
    lit = exported()
    for entry in ("where the first 100 fits differ", "rounded line"):
        assert entry in lit and entry not in plain
    assert lit.count("<polyline") >= plain.count("<polyline") + 40
    user.workspace.curtain.set_drawn(True)
    assert "Bayes boundary" in plain and "Bayes" not in exported()


def test_the_window_opens_without_importing_a_lab():
    code = """if True:
        import sys
        from slt_core import sources
        from slt_gui.app import Window, application
        application(), Window(sources.opening_scene())
        print(*(name for name in sys.modules if name.startswith("slt_core.labs.")))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["slt_core.labs.base"]
