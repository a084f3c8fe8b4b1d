"""The menu of bounds takes only the clicks that begin in it."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gui_support import LEFT
from slt_gui.playground.tabs.bounds_menu import BoundsMenu
from slt_gui.widgets.chart_view import ChartView


def test_the_click_that_opens_the_menu_ticks_nothing(user, qtbot):
    view, highlights = ChartView(), user.workspace.highlights
    qtbot.addWidget(view)
    menu = BoundsMenu(view, highlights)
    menu.offer({verdict.bound: np.ones(2) for verdict in user.workspace.frame.result.verdicts})
    for _ in range(2):
        highlights.tick_bounds(None)
        menu.popup(QPoint(0, 0))
        spot = menu.actionGeometry(menu.actions()[1]).center()
        QTest.mouseRelease(menu, LEFT, pos=spot)
        assert highlights.ticked_bounds is None and menu.isVisible()
        QTest.mouseClick(menu, LEFT, pos=spot)
        assert highlights.ticked_bounds is not None and menu.isVisible()
        menu.close()
