"""These functions carry what was chosen in a tab over to another copy of that tab."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox

from slt_gui.playground.tabs.base import Tab
from slt_gui.plots.charts.state import ChartState
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.chooser import Chooser


@dataclass(frozen=True)
class TabChoices:
    """These are a tab's menus, its tick boxes, and the zoom and hidden curves of its charts."""

    menus: tuple[tuple[object, ...], ...]
    ticks: tuple[bool, ...]
    charts: tuple[ChartState, ...]


def choices_in(tabs: Mapping[str, Tab]) -> dict[str, TabChoices]:
    return {tab_id: _choices_in(tab) for tab_id, tab in tabs.items()}


def _choices_in(tab: Tab) -> TabChoices:
    return TabChoices(
        tuple(menu.wanted for menu in tab.findChildren(Chooser)),
        tuple(box.isChecked() for box in tab.findChildren(QCheckBox)),
        tuple(view.state for view in tab.findChildren(ChartView)),
    )


def take_choices(tab: Tab, choices: TabChoices) -> None:
    """A tab that is still hidden then starts its work only once, with these choices."""
    for menu, wanted in zip(tab.findChildren(Chooser), choices.menus, strict=True):
        menu.choose(*wanted)
    for box, ticked in zip(tab.findChildren(QCheckBox), choices.ticks, strict=True):
        box.setChecked(ticked)
    for view, state in zip(tab.findChildren(ChartView), choices.charts, strict=True):
        view.set_state(state)
    tab.follow()
