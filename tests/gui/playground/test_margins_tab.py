"""The margins' chart names its classes and its lines wherever it has room."""

from slt_core.lessons.step_controls import TabId
from slt_gui.plots.export import to_svg
from slt_gui.plots.legend import Legend
from slt_gui.plots.page import FigureStyle

KEY = ["class −1", "class +1", "boundary", "margin"]


def legend_of(view):
    legends = [panel for panel, _ in view.chart_layout.panels if isinstance(panel, Legend)]
    return [entry.text for legend in legends for entry in legend.entries]


def test_the_enlarged_chart_has_a_legend_and_the_small_one_keeps_its_room(open_window):
    view = open_window(size=(1024, 768)).page.dock.current.view
    view.toggle_enlarged()
    assert legend_of(view.enlargement.view) == KEY and not legend_of(view)


def test_the_exported_chart_has_a_legend_unless_it_is_turned_off(user):
    (subject,) = user.page.dock.figures()
    for legend in (True, False):
        svg = to_svg(subject.figure(FigureStyle(legend=legend))).decode()
        assert ("class +1" in svg) == ("boundary" in svg) == legend


def test_alone_on_the_projector_it_has_a_legend_below_the_geometry(user):
    user.window.presenter.start()
    user.workspace.staged.show_panes(TabId.MARGINS)
    tab = user.window.presenter.projection.stage.panes.tabs[TabId.MARGINS]
    user.wait(lambda: legend_of(tab.view) == KEY and tab.view.y() > 0)
    assert tab.geometry_line.isVisible() and tab.geometry_line.geometry().bottom() < tab.view.y()
