"""Data and learner on the left, the canvas in the middle, risks and bounds on the right."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from slt_gui.export.figures import Figure
from slt_gui.panels.commands import Commands
from slt_gui.panels.data import DataPanel
from slt_gui.panels.dock import Dock
from slt_gui.panels.learner import LearnerPanel
from slt_gui.panels.risk import RiskPanel
from slt_gui.panels.toolbar import Toolbar
from slt_gui.plots.canvas import Canvas
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import theme
from slt_gui.tabs import TABS
from slt_gui.tabs.links import ExperimentLinks
from slt_gui.widgets.build import STRETCH, column, holder, row, rule, scrolling


class Playground(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self.toolbar, self.canvas = Toolbar(workspace, commands), Canvas(workspace)
        self.data, self.learner = DataPanel(workspace), LearnerPanel(workspace)
        self.risk, self.dock = RiskPanel(workspace), Dock(workspace, TABS)
        controls = column(self.data, self.learner, STRETCH, spacing=10, margins=(12, 10))
        self._left = scrolling(holder(controls, "panel"))
        self.splitter = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        for position, (widget, height) in enumerate([(self.canvas, 3), (self.dock, 1)]):
            self.splitter.addWidget(widget)
            self.splitter.setStretchFactor(position, height)
        self.splitter.setCollapsible(0, False)
        self.splitter.setSizes([7500, 2500])
        parts = self._left, rule(upright=True), self.splitter, rule(upright=True), self.risk
        self.setLayout(row(*parts, spacing=0))
        self.experiments = ExperimentLinks(
            workspace, self.canvas, self.learner, self.risk, self.dock, self.splitter
        )
        self.data.distribution_wanted.connect(commands.to_distribution.trigger)
        self.learner.pin.clicked.connect(self._show_comparison)

    def _show_comparison(self) -> None:
        self.dock.open("Compare")

    def figures(self) -> list[Figure]:
        return self.dock.current.figures()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = theme().px
        self._left.setFixedWidth(min(max(int(self.width() * 0.2), px(262)), px(310)))
        self.risk.setFixedWidth(min(max(int(self.width() * 0.26), px(300)), px(410)))
