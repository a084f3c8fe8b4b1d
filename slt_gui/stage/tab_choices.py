"""These functions carry what was chosen in a tab over to another copy of that tab."""

from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox

from slt_gui.playground.tabs.base import Tab
from slt_gui.plots.charts.state import ChartState
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.chooser import Chooser


@dataclass(frozen=True)
class TabChoices:
    """These are a tab's menus, its tick boxes, and the zoom and hidden curves of its charts."""

    menus: tuple[object, ...]
    ticks: tuple[bool, ...]
    charts: tuple[ChartState, ...]


def choices_in(tab: Tab) -> TabChoices:
    return TabChoices(
        tuple(menu.value for menu in tab.findChildren(Chooser)),
        tuple(box.isChecked() for box in tab.findChildren(QCheckBox)),
        tuple(view.state for view in tab.findChildren(ChartView)),
    )


def take_choices(tab: Tab, choices: TabChoices) -> None:
    """The tab must be hidden, so that it starts its work only once, with these choices."""
    for menu, value in zip(tab.findChildren(Chooser), choices.menus, strict=True):
        menu.choose(value)
    for box, ticked in zip(tab.findChildren(QCheckBox), choices.ticks, strict=True):
        box.setChecked(ticked)
    for view, state in zip(tab.findChildren(ChartView), choices.charts, strict=True):
        view.set_state(state)
