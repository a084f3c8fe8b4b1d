"""Data and learner on the left, the canvas in the middle, risks and bounds on the right."""

from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from slt_core.lessons.step_controls import TabId
from slt_gui.canvas.widget import Canvas
from slt_gui.playground.commands import Commands
from slt_gui.playground.dock import Dock
from slt_gui.playground.experiment_links import ExperimentLinks
from slt_gui.playground.panels.data import DataPanel
from slt_gui.playground.panels.learner import LearnerPanel
from slt_gui.playground.panels.risk import RiskPanel
from slt_gui.playground.toolbar import Toolbar
from slt_gui.plots.subjects import Subject
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, row, rule, scrolling

_NARROW_DOCK = 700


class Playground(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self.toolbar = Toolbar(workspace.store, workspace.tool_state, commands)
        self.canvas = Canvas(workspace)
        self.data = DataPanel(workspace.store, workspace.tool_state)
        self.learner = LearnerPanel(workspace.store, workspace.runner)
        self.risk = RiskPanel(workspace)
        controls = column(self.data, self.learner, STRETCH, spacing=10, margins=(12, 10))
        self._left = scrolling(holder(controls, "panel"))
        self._right = holder(row(rule(vertical=True), self.risk, spacing=0))
        self._above_dock = holder(row(self.canvas, spacing=0))
        self.dock = Dock(workspace, self._above_dock, share=0.25)
        parts = self._left, rule(vertical=True), self.dock.splitter, self._right
        self.setLayout(row(*parts, spacing=0))
        self.experiments = ExperimentLinks(workspace, self.learner, self.risk, self.dock)
        self.learner.pin.clicked.connect(self._show_comparison)
        self.dock.opened.connect(self._arrange)

    def _show_comparison(self) -> None:
        self.dock.open(TabId.COMPARE)

    def figures(self) -> list[Subject]:
        return self.dock.figures()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as when the window is minimised
            self.experiments.close_dialog()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """In a small window an experiment spreads over the bound's card, to spare the canvas."""
        px, width = current_theme().px, self.width()
        self._left.setFixedWidth(left := min(max(int(width * 0.2), px(262)), px(310)))
        self._right.setFixedWidth(right := min(max(int(width * 0.26), px(300)), px(410)))
        spreads = self.dock.shows_experiment and width - left - right < px(_NARROW_DOCK)
        home = self._above_dock if spreads else self
        if self._right.parent() is not home and (layout := home.layout()):
            layout.addWidget(self._right)
            self._right.show()
            self.risk.show_card(not spreads)
