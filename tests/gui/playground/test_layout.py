"""The playground's parts share the window: they fold, keep still and never cover one another."""

import itertools
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QToolButton

from slt_core import sources
from slt_core.generators import GENERATORS
from slt_core.learners import LEARNERS
from slt_core.lessons import step_controls
from slt_core.lessons.step_controls import TabId
from slt_gui.help.first_run_tour import FirstRunTour
from slt_gui.plots.legend import Legend
from slt_gui.plots.view import ItemPool
from slt_gui.state.scene_settings import settings_of
from slt_gui.state.tool_state import Tool
from slt_gui.style.theme import current_theme
from support import scene_of

SMALL, LAPTOP, LARGE = (1016, 736), (1272, 768), (1432, 868)  # what a title bar leaves of a screen
LONG_NOTICE = " ".join(["“Age” and “Fare” were guessed as the axes, and not “Ticket”."] * 7)


def quick_scene():
    return replace(sources.opening_scene(), learner=LEARNERS.create("lda"))


def lay_out(user):
    user.settle()
    user.qtbot.wait(30)


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def wholly_seen(widget):
    outer = widget
    while not outer.isWindow():
        outer = outer.parentWidget()
        if not place(outer).contains(place(widget)):
            return False
    return widget.isVisible()


def test_folding_gives_the_plane_two_fifths_of_a_small_screen(open_window):
    user = open_window(size=SMALL)
    usual = user.page.canvas.viewport.side
    for key in ("F6", "F7", "F8"):
        user.press(key)
    lay_out(user)
    assert user.page.canvas.viewport.side**2 >= 0.4 * 1024 * 768
    risks, result = user.page.folded_risks, user.settle()
    assert len(risks.readouts) == 5
    for name, readout in risks.readouts.items():
        assert wholly_seen(readout) and readout.text == f"{getattr(result, name):.3f}"
    assert all(each.width() >= each.sizeHint().width() for each in risks.findChildren(QLabel))
    for each in user.page.toolbar.findChildren(QToolButton):
        if each.defaultAction() in user.window.commands.folds.commands:
            assert wholly_seen(each)
            user.click(each)
    lay_out(user)
    assert user.page.canvas.viewport.side == usual and not risks.isVisible()


def test_folding_gives_an_experiment_300_pixels_of_height(open_window):
    user = open_window(quick_scene(), SMALL)
    user.press("F6")
    user.press("F8")
    for tab_id in (TabId.CURVES, TabId.SWEEP, TabId.TRIALS):
        tab = user.page.dock.open(tab_id)
        if tab_id == TabId.TRIALS:
            tab.run(100)
        user.wait(lambda tab=tab: tab.view.isVisible() and tab.view.chart is not None)
        lay_out(user)
        assert tab.view.height() >= 300 and wholly_seen(tab.view), tab_id
        assert user.page.canvas.viewport.side >= 280, tab_id


def test_folds_are_remembered_and_a_tab_unfolds_its_chart(open_window):
    first = open_window(quick_scene(), SMALL)
    first.press("F6")
    first.press("F7")
    user = open_window(quick_scene(), SMALL)
    page = user.page
    assert not page.data.isVisible() and not page.dock.isVisible() and page.risk.isVisible()
    user.click(page.dock.bar, page.dock.bar.tabRect(0).center())
    assert page.dock.current.isVisible()


@pytest.mark.parametrize("size", [SMALL, LAPTOP])
def test_tune_stands_beside_the_canvas(open_window, size):
    user = open_window(quick_scene(), size)
    page = user.page
    for tab in (TabId.TRIALS, TabId.MARGINS):  # the first is wider than the room beside Tune
        page.dock.open(tab)
        lay_out(user)
    user.click(page.experiments.tune)
    lay_out(user)
    panel = page.experiments.tune_panel
    assert not place(panel).intersects(place(page.folded_risks))
    assert not panel.isWindow() and wholly_seen(panel) and wholly_seen(page.canvas)
    assert not place(panel).intersects(place(page.canvas)) and page.canvas.viewport.side >= 280
    assert page.folded_risks.isVisible() and user.window.size().toTuple() == size
    user.press("Esc")
    assert not panel.isVisible() and page.learner.isVisible() and page.risk.isVisible()


def test_controls_keep_still_whatever_is_chosen(open_window):
    user = open_window(size=LAPTOP)
    page, data, learner = user.page, user.page.data, user.page.learner
    controls = [
        *page.toolbar.buttons.values(),
        page.toolbar.chips,
        *data.gallery.tiles.values(),
        *(data.resample, data.seed, data.holdout.box, data.holdout.track),
        *learner.buttons.values(),
        *(learner.more, learner.pin, page.experiments.tune, page.risk.delta),
    ]
    lay_out(user)
    places = [place(each) for each in controls]
    tabs = place(page.dock.bar).topLeft()

    def check(change):
        user.qtbot.wait(5)
        assert [place(each) for each in controls] == places, change
        assert all(map(wholly_seen, controls)) and place(page.dock.bar).topLeft() == tabs, change

    kernels = learner.form.widget("kernel").findChild(QComboBox)
    before = place(kernels)
    for _ in range(kernels.count()):
        QTest.keyClick(kernels, Qt.Key.Key_Down)
        check(kernels.currentText())
        assert place(kernels) == before
    for name in GENERATORS:
        user.click(data.gallery.tiles[name])
        check(name)
    user.workspace.messages.show(LONG_NOTICE)
    check("a notice")
    user.press("C")
    check("Clear")
    page.dock.open(TabId.TRIALS)
    check("an experiment")
    for name in LEARNERS:
        learner.choose(name)
        user.qtbot.wait(5)
        assert [place(each) for each in controls] == places, name


def test_tools_have_icons_and_generators_have_captions(open_window):
    user = open_window(quick_scene(), SMALL)
    for tool in Tool:
        each = user.page.toolbar.buttons[tool]
        assert not each.icon().isNull() and f"{tool.title} ({tool.key})" in each.toolTip()
    metrics = QFontMetrics(current_theme().font(11))
    for name, tile in user.page.data.gallery.tiles.items():
        assert metrics.horizontalAdvance(tile.text()) <= tile.width() - 2, name
        if name in GENERATORS:
            title = GENERATORS[name].title
            assert tile.accessibleName() == title
            assert tile.text() == ("Checkers" if title == "Checkerboard" else title)


@pytest.mark.parametrize(("size", "folded"), [(SMALL, False), (SMALL, True), (LARGE, False)])
def test_notices_and_the_tour_cover_nothing(open_window, size, folded):
    user = open_window(replace(quick_scene(), learner=LEARNERS.create("knn").updated(k=999)), size)
    canvas = user.page.canvas
    for command in user.window.commands.folds.commands:
        command.setChecked(folded)
    user.window.show_tour()
    lay_out(user)
    assert not place(user.window.findChild(FirstRunTour)).intersects(place(canvas))
    plane = canvas.viewport
    for text in ("Points go inside the box.", LONG_NOTICE):
        user.workspace.messages.show(text)
        lay_out(user)
        placed = canvas.placed_notices()
        assert [banner.text for banner, _ in placed][:1] == [text] and len(placed) == 2
        rects = [canvas.viewport.rect, *(rect for _, rect in placed)]
        assert all(QRectF(canvas.rect()).contains(rect) for rect in rects)
        assert not any(a.intersects(b) for a, b in itertools.combinations(rects, 2))
        assert text == LONG_NOTICE or canvas.viewport == plane


@pytest.mark.parametrize("case", ["tour", "tall tab", "side by side", "wide"])
def test_a_fits_warning_leaves_the_legend_in_view(open_window, monkeypatch, case):
    scene = replace(quick_scene(), learner=LEARNERS.create("perceptron"))
    if case == "side by side":
        scene = replace(scene, pinned=(quick_scene().learner,), side_by_side=True)
    user = open_window(scene, SMALL)
    canvas, drawn, draw = user.page.canvas, [], ItemPool.panel
    if case != "tall tab":
        user.window.show_tour()
    if case != "tour":
        user.page.dock.open(TabId.ROC)
    if case in ("wide", "side by side"):
        user.press("F6")
    lay_out(user)

    def record(pool, panel, corner, *rest):
        if isinstance(panel, Legend) and any(e.text == "Bayes boundary" for e in panel.entries):
            drawn.append(QRectF(corner, panel.size))
        draw(pool, panel, corner, *rest)

    monkeypatch.setattr(ItemPool, "panel", record)
    canvas.redraw()
    canvas.grab()
    ((warning, rect),) = canvas.placed_notices()
    assert "not converged" in warning.text and QRectF(canvas.rect()).contains(drawn[-1])
    assert not drawn[-1].intersects(rect) and not drawn[-1].intersects(canvas.viewport.rect)


def test_the_plane_keeps_still_while_a_warning_comes_and_goes(open_window):
    user = open_window(replace(quick_scene(), learner=LEARNERS.create("knn")), SMALL)
    user.page.dock.open(TabId.ROC)
    sides = []
    for learner in (*(user.scene.learner.updated(k=k) for k in (5, 999, 5)), quick_scene().learner):
        user.store.apply("Learner", partial(replace, learner=learner))
        lay_out(user)
        sides.append(user.page.canvas.viewport.side)
    assert sides[1] == sides[2] < sides[0] == sides[3]


def test_no_tab_shares_its_name_with_a_setting_and_lessons_keep_their_ids(user):
    bar = user.page.dock.bar
    titles = {bar.tabText(position) for position in range(bar.count())}
    assert titles.isdisjoint(control.label for _, control, _ in settings_of(user.scene))
    step_controls.check_names(["tab.Spread"])
    user.page.dock.open("Spread")
    assert bar.tabText(bar.currentIndex()) == "Variation"


@pytest.mark.parametrize("tuning", [False, True])
def test_the_row_of_tabs_never_scrolls(open_window, tuning):
    user = open_window(scene_of("lda", n=20), SMALL)
    page, bar = user.page, user.page.dock.bar
    for name in LEARNERS:
        page.learner.choose(name)
        if tuning and page.experiments.tune.isEnabled():
            page.experiments.start_tuning()
        user.qtbot.wait(10)
        assert not any(arrow.isVisible() for arrow in bar.findChildren(QToolButton)), name
        assert bar.tabRect(bar.count() - 1).right() < bar.width(), name
    assert not tuning or all(map(wholly_seen, page.folded_risks.findChildren(QLabel)))


def test_the_sweeps_tab_has_its_listed_title_when_there_is_no_setting(user):
    user.page.learner.choose("by_hand")
    bar = user.page.dock.bar
    user.page.dock.open(TabId.SWEEP)
    assert bar.tabText(bar.currentIndex()) == step_controls.TABS[TabId.SWEEP]
