"""The canvas or the open lab, with large figures and only the controls that are staged."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from slt_core.lessons import step_controls
from slt_gui.canvas.widget import Canvas
from slt_gui.playground.dock import Dock
from slt_gui.playground.panels.data import DataPanel
from slt_gui.playground.panels.learner import LearnerPanel
from slt_gui.playground.panels.risk import reveal_button
from slt_gui.playground.panels.risk_tiles import RiskReadouts
from slt_gui.playground.panels.staged_bounds import StagedBounds
from slt_gui.playground.toolbar import Tools
from slt_gui.plots.subjects import Subject
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, row, rule, scrolling

if TYPE_CHECKING:
    from slt_gui.labs.view import LabView


class Stage(QWidget):
    def __init__(self, workspace: Workspace, *, with_controls: bool = True) -> None:
        """Without controls, it is for a projector whose presenter has them on another screen."""
        super().__init__()
        self._workspace, self._with_controls = workspace, with_controls
        self.lab: LabView | None = None
        self.tools, self.canvas = Tools(workspace.store, workspace.tool_state), Canvas(workspace)
        self.dock = Dock(workspace, self.canvas, share=0.36)
        self.figures_panel = RiskReadouts(workspace.runner, workspace.curtain, 26, columns=2)
        self.bounds = StagedBounds(workspace)
        self.data = DataPanel(workspace.store, workspace.tool_state)
        self.learner = LearnerPanel(workspace.store, workspace.runner)
        self.reveal = reveal_button(workspace.curtain)
        side = self.figures_panel, self.reveal, self.data, self.learner, self.bounds, STRETCH
        self._side = scrolling(holder(column(*side, spacing=8, margins=(10, 10)), "panel"))
        self._tools_row = holder(column(row(self.tools, margins=(8, 5)), rule(), spacing=0))
        below = row(self.dock.splitter, rule(vertical=True), self._side, spacing=0)
        whole = column(self._tools_row, below, spacing=0)
        whole.setStretch(1, 1)
        self._plane = holder(whole, "paper")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._plane)
        workspace.staged.changed.connect(self._show_controls)
        workspace.curtain.changed.connect(self._show_curtain)
        workspace.store.changed.connect(self._show_scene)
        self._show_scene()
        self._show_controls()

    def figures(self) -> list[Subject]:
        if self.lab and self._workspace.scene.lab:
            return self.lab.figures()
        return self.dock.figures()

    def take_focus(self) -> None:
        (self.lab if self.lab and self._workspace.scene.lab else self.canvas).setFocus()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = current_theme().px
        self._side.setFixedWidth(min(max(int(self.width() * 0.28), px(250)), px(330)))

    def _show_scene(self) -> None:
        if self._workspace.scene.lab and not self.lab:
            from slt_gui.labs.view import LabView

            self.lab = LabView(self._workspace)
            self._stack.addWidget(self.lab)
            self._show_controls()
        self._stack.setCurrentWidget(
            self.lab if self.lab and self._workspace.scene.lab else self._plane
        )

    def _show_controls(self) -> None:
        staged = self._workspace.staged.names
        controls = staged if self._with_controls else ()
        self._tools_row.setVisible("tools" in staged)
        self.data.show_only(controls)
        self.learner.show_only(controls)
        self.bounds.show_only(staged)
        self.dock.show_only(staged)
        if self.lab:
            self.lab.show_only(step_controls.settings(staged, "lab"))
        self._show_curtain()

    def _show_curtain(self) -> None:
        self.reveal.setVisible(self._workspace.curtain.drawn and self._with_controls)
