"""An experiment's results outlast the widgets that show them, and so do its choices."""

import pytest

from slt_core import sources
from slt_core.data.dataset import Dataset
from slt_core.lessons.library import built_in
from slt_core.lessons.step_controls import TabId
from slt_gui.state.staged_controls import TUNE
from slt_gui.style.appearance import appearance
from support import sample, scene_of


@pytest.fixture
def user(open_window):
    return open_window(scene_of(n=30))


@pytest.fixture
def change_theme(user):
    before = appearance().scheme

    def change():
        page = user.page
        appearance().choose_scheme("contrast")
        assert user.page is not page

    yield change
    appearance().choose_scheme(before)


def finish(user, tab):
    user.wait(lambda: not tab.job.running)
    return tab


def pick(user, tab, value):
    """Sweeps another setting, and returns the outcome."""
    assert tab.setting.value != value
    tab.setting.setCurrentIndex(tab.setting.findData(value))
    tab.setting.activated.emit(tab.setting.currentIndex())
    return finish(user, tab).outcome


def on_stage(user, projection, tab_id):
    user.window.show_chart(tab_id)
    return projection.stage.panes.tabs[tab_id]


def test_trials_pass_between_the_window_and_the_projector(user, project):
    in_window = user.page.dock.open(TabId.TRIALS)
    projected = on_stage(user, project(), TabId.TRIALS)
    projected.run(100)
    trials = finish(user, projected).trials
    user.window.presenter.stop()
    assert in_window.trials is trials and in_window.view.isVisible()
    assert user.workspace.highlights.ghosts.ghosts is trials.ghosts
    assert on_stage(user, project(), TabId.TRIALS).trials is trials


def test_trials_under_way_go_on(user, project, change_theme):
    user.page.dock.open(TabId.TRIALS).run(1000)
    assert on_stage(user, project(), TabId.TRIALS).start.text() == "Stop"
    user.window.presenter.stop()
    change_theme()
    assert len(finish(user, user.page.dock.current).trials) == 1000


def test_the_trials_boundaries_are_painted_again_for_a_new_theme(user, change_theme):
    tab, highlights = user.page.dock.open(TabId.TRIALS), user.workspace.highlights
    tab.run(100)
    finish(user, tab)
    before = highlights.ghosts
    change_theme()
    assert highlights.ghosts.ghosts is before.ghosts
    assert (highlights.ghosts.pixels != before.pixels).any()


def test_two_copies_of_the_tab_start_one_run_on_a_new_distribution(user, project):
    table = sources.use_table(scene_of("knn"), Dataset(*sample(n=40), ("a", "b")), "table")
    user.store.apply("Import", lambda _: table)
    user.page.dock.open(TabId.TRIALS)
    tab = on_stage(user, project(), TabId.TRIALS)
    tab.count.choose(100)
    user.click(tab.convert)
    user.wait(lambda: user.scene.generator is not None)
    assert len(finish(user, tab).trials) == 100


def test_a_sweep_behind_another_tab_reaches_the_projector(user, project):
    outcome = pick(user, user.page.dock.open(TabId.SWEEP), "C")
    user.page.dock.open(TabId.MARGINS)
    project()
    user.window.presenter.stop()  # its copy was never shown, and must not lose the choice
    tab = on_stage(user, project(), TabId.SWEEP)
    assert tab.current and tab.outcome is outcome


def test_a_sweep_and_tune_outlast_a_change_of_theme(user, change_theme):
    swept = pick(user, user.page.dock.open(TabId.SWEEP), "C")
    user.page.experiments.start_tuning()
    tuned = pick(user, user.page.experiments.tune_panel.tuner, "C")
    change_theme()
    tuner, dock = user.page.experiments.tune_panel.tuner, user.page.dock
    assert tuner.isVisible() and tuner.current and tuner.outcome is tuned
    assert dock.open(TabId.SWEEP).current and dock.current.outcome is swept
    assert dock.bar.tabText(dock.bar.currentIndex()) == "Risk vs C"


def test_tune_comes_back_from_the_projector(user, project):
    outcome = pick(user, on_stage(user, project(), TUNE), "C")
    user.window.presenter.stop()
    tuner = user.page.experiments.tune_panel.tuner
    assert tuner.isVisible() and tuner.current and tuner.outcome is outcome


def test_a_lessons_sweep_is_kept_too(user, project, change_theme):
    lesson = built_in()["svm"]
    position = next(k for k, step in enumerate(lesson.steps) if step.title == "Sweep C")
    user.window.session.open(lesson, position)
    outcome = pick(user, project().stage.panes.tabs[TabId.SWEEP], "sigma")
    for change in (user.window.presenter.stop, change_theme):
        change()
        tab = user.window.lessons.view.stage.panes.tabs[TabId.SWEEP]
        assert tab.isVisible() and tab.current and tab.outcome is outcome
    assert project().stage.panes.tabs[TabId.SWEEP].setting.value == "sigma"
