"""This test checks that a plot is drawn however its widget came to be shown."""

from PySide6.QtWidgets import QWidget

import slt_gui.plots.view  # noqa: F401  (once this is loaded, a view is built at the first resize)
from slt_gui.widgets.chart_view import ChartView


def test_a_plot_that_was_hidden_while_its_window_was_rendered_is_still_drawn(qtbot):
    window, view = QWidget(), ChartView()
    qtbot.addWidget(window)
    view.setParent(window)
    view.hide()
    window.show()
    window.grab()  # dimming a stale tab renders the window in the same way
    view.show()
    qtbot.waitUntil(lambda: view.plot_view is not None)
    assert view.plot_view.updatesEnabled()
