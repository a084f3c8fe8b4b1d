"""This module fits a lab into a part of the stage."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from slt_core.curtain.parts import READING
from slt_core.labs import Lab, Outcome
from slt_gui.labs.statement import chart_help
from slt_gui.labs.view import LabPane
from slt_gui.stage.buttons import MenuButton
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.actions import add_choice

_NARROW_BELOW = 490


class StagedLab(LabPane):
    """Where it is too narrow for all its charts, it shows one, and has menus in place of tabs."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._views_offered, self._position = True, 0
        self.view_menu = MenuButton("View", "Choose the lab's view.", self._list_views)
        help = "There is room for one of the lab's charts here. Choose which."
        self.chart_menu = MenuButton("Lab's chart", help, self._list_charts)
        self._bar.insertWidget(0, self.view_menu)
        self._bar.insertWidget(self._bar.indexOf(self._status), self.chart_menu)
        self._status.setMinimumWidth(0)
        self.tabs.currentChanged.connect(lambda: self._show_chart(0))
        self.runner.changed.connect(self._fit)
        workspace.staged.changed.connect(self._show_outcome)
        workspace.staged.changed.connect(self._arrange)

    def offer_views(self, offered: bool) -> None:
        super().offer_views(offered)
        self._views_offered = offered
        self._fit()

    def _arrange(self) -> None:
        """A step may withhold the theorem, as when it would give a prediction away."""
        withheld = not self._workspace.staged.offers_theorem
        if withheld:
            self.theorem.setChecked(False)
        super()._arrange()
        if withheld:
            self.theorem.hide()

    def _chart_help(self, lab: Lab) -> str:
        """The claim waits for a prediction, and the hint gives way to a step's own instruction."""
        staged = self._workspace.staged
        stated = staged.offers_theorem and not self._workspace.curtain.drawn
        return chart_help(lab.current, stated=stated, hinted=not staged.instructs)

    def _findings_of(self, outcome: Outcome) -> Outcome:
        """Shows just the numbers and the reading that a step names, even one without a tile."""
        shown, tiles = super()._findings_of(outcome), self._workspace.staged.tiles
        if tiles is None:
            return shown
        named = (each for each in shown.numbers if f"lab.{each.key}" in tiles)
        numbers = tuple(replace(each, label=each.label or each.meaning) for each in named)
        return replace(shown, numbers=numbers, reading=shown.reading if READING in tiles else "")

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        narrow = self.width() < current_theme().px(_NARROW_BELOW)
        count = len(self.runner.outcome.charts) if self.runner.outcome else 0
        position = self._position if self._position < count else 0
        staged = self._workspace.staged
        chosen = staged.chart - 1 if staged.chart and staged.chart <= count else None
        self.hint.setVisible(not staged.instructs or bool(self._lab and self._lab.warning))
        self.findings.setVisible(staged.tiles != ())
        self.tabs.setVisible(self._views_offered and not narrow)
        self.view_menu.setVisible(self._views_offered and narrow)
        self.view_menu.show_choice(self.tabs.tabText(self.tabs.currentIndex()))
        self.chart_menu.setVisible(narrow and count > 1 and chosen is None)
        self.chart_menu.show_choice(f"Chart {position + 1} of {count}")
        self.charts.show_only(position if narrow and chosen is None else chosen)

    def _show_chart(self, position: int) -> None:
        self._position = position
        self._fit()

    def _list_views(self, menu: QMenu) -> None:
        tabs = self.tabs
        for position in range(tabs.count()):
            choose = partial(tabs.setCurrentIndex, position)
            add_choice(menu, tabs.tabText(position), position == tabs.currentIndex(), choose)

    def _list_charts(self, menu: QMenu) -> None:
        """The titles come from the views, since the curtain may have taken one away."""
        count = len(self.runner.outcome.charts) if self.runner.outcome else 0
        for position, view in enumerate(self.charts.views[:count]):
            title = (view.chart and view.chart.title) or f"Chart {position + 1}"
            add_choice(menu, title, view.isVisible(), partial(self._show_chart, position))
