"""This module lays out the Playground page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from slt_core.lessons.step_controls import TabId
from slt_core.panes import PANES
from slt_gui.canvas.widget import Canvas
from slt_gui.playground.commands import Commands
from slt_gui.playground.dock import Dock
from slt_gui.playground.experiment_links import ExperimentLinks
from slt_gui.playground.pane_switch import PaneSwitch
from slt_gui.playground.panels.data import DataPanel
from slt_gui.playground.panels.learner import LearnerPanel
from slt_gui.playground.panels.risk import RiskPanel
from slt_gui.playground.panels.risk_tiles import RiskReadouts
from slt_gui.playground.panels.side_controls import SideControls
from slt_gui.playground.panes import PANE_BUILDERS, Pane
from slt_gui.playground.toolbar import Toolbar
from slt_gui.plots.subjects import Subject
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, row, rule

_NARROW_DOCK, _NARROWEST_CANVAS = 700, 350
_RISKS_WIDTH, _TUNE_WIDTH = 102, 560
_ROOM_FOR_TWO, _CANVAS_SHARE, _PANE_SHARE = 900, 2, 3


class Playground(QWidget):
    """This page puts the canvas between the data and learner, on the left, and the risks."""

    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self._workspace, self._folds = workspace, commands.folds
        self.toolbar = Toolbar(workspace.store, workspace.tool_state, commands)
        self.switch = PaneSwitch(workspace.store)
        self._header = row(self.switch, self.toolbar, STRETCH, spacing=10)
        self._header.setStretch(1, 1)
        self.header = holder(self._header)
        """The switch between the main pictures, and the tools that go with the chosen one."""
        self.panes: dict[str, Pane] = {}
        self._pane = ""
        self.canvas = Canvas(workspace)
        self.data = DataPanel(workspace.store, workspace.tool_state)
        self.learner = LearnerPanel(workspace.store, workspace.runner)
        self.risk = RiskPanel(workspace)
        self.folded_risks: RiskReadouts | None = None
        """The four risks, which stay in view while the rest of their panel does not."""
        self._left = holder(row(SideControls(self.data, self.learner), _edge(), spacing=0))
        self._right = holder(row(_edge(), self.risk, spacing=0))
        self._tuning, self._risks = row(spacing=0), row(_edge(), spacing=0)
        self._risks_strip = holder(self._risks, "panel")
        self._risks_strip.setFixedWidth(current_theme().px(_RISKS_WIDTH))
        self._tuning.addWidget(_edge())
        self._tuning_place = holder(self._tuning)
        self._hints = column(spacing=0)
        self._pictures = row(spacing=0)
        self._pictures.addWidget(self.canvas, _CANVAS_SHARE)
        self._hints.addLayout(self._pictures, 1)
        self._above_dock = holder(row(self._hints, spacing=0))
        self.dock = Dock(workspace, self._above_dock)
        parts = self._left, self.dock.area, self._tuning_place, self._risks_strip, self._right
        self._whole = row(*parts, spacing=0)
        self._whole.setStretch(1, 1)
        self.setLayout(self._whole)
        self.experiments = ExperimentLinks(workspace, self.learner, self.risk, self.dock)
        self.learner.pin.clicked.connect(self._show_comparison)
        self.dock.opened.connect(self._unfold_chart)
        self.dock.bar.tabBarClicked.connect(self._unfold_chart)
        for signal in (self.dock.opened, self._folds.changed, self.experiments.tuning_changed):
            signal.connect(self._arrange)
        workspace.store.changed.connect(self._follow_pane)
        self._follow_pane()

    def add_hint(self, hint: QWidget) -> None:
        """Puts a hint above the canvas, where it covers nothing."""
        self._hints.insertWidget(0, hint)

    def _unfold_chart(self) -> None:
        if self.isVisible():  # or the page is being built again, for a new theme
            self._folds.chart.setChecked(False)
            if self._is_taken:
                self._workspace.store.set_pane("")
        if self.dock.shows_experiment:  # there is no room for it beside Tune
            self.experiments.stop_tuning()

    def _show_comparison(self) -> None:
        self.dock.open(TabId.COMPARE)

    def figures(self) -> list[Subject]:
        if not self._pane:
            return self.dock.figures()
        return [*self.panes[self._pane].figures(), *(() if self._is_taken else self.dock.figures())]

    @property
    def _is_taken(self) -> bool:
        """Whether a pane has the whole page."""
        return bool(self._pane) and not PANES[self._pane].beside_canvas

    def _follow_pane(self) -> None:
        """Shows the pane that the scene names, and builds it if this is the first time."""
        name = self._workspace.scene.pane
        if name == self._pane:
            return
        if self._pane:
            self.panes[self._pane].hide()
        self._pane = name
        if name and name not in self.panes:
            self.panes[name] = PANE_BUILDERS[name](self._workspace)
            self.panes[name].hide()
            place = self._whole if self._is_taken else self._pictures
            place.addWidget(self.panes[name], _PANE_SHARE)
        self.toolbar.setVisible(not self._is_taken)
        self._arrange()
        if name:
            self.panes[name].show()

    def showEvent(self, _event: QShowEvent) -> None:
        self._folds.set_enabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as when the window is minimised
            self._folds.set_enabled(False)
            self.experiments.stop_tuning()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.experiments.tuning:
            self.experiments.stop_tuning()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Shares the width among the parts that are not folded."""
        px, width, tuning = current_theme().px, self.width(), self.experiments.tuning
        self._left.setFixedWidth(left := min(max(int(width * 0.2), px(268)), px(310)))
        self._right.setFixedWidth(right := min(max(int(width * 0.26), px(300)), px(410)))
        self._tuning_place.setFixedWidth(tune := max(px(_TUNE_WIDTH), int(width * 0.38)))
        # Tune takes the place of the bounds, and in a small window that of the controls too.
        crowded = tuning and width - left - tune - px(_RISKS_WIDTH) < px(_NARROWEST_CANVAS)
        has_left = not (self._folds.left.isChecked() or crowded)
        # A pane beside the canvas takes the place of the bounds too, unless there is room for both.
        squeezed = bool(self._pane) and width - left * has_left - right < px(_ROOM_FOR_TWO)
        has_right = not (self._folds.right.isChecked() or tuning or squeezed)
        has_chart = not self._folds.chart.isChecked()
        middle = (
            width - left * has_left - (right if has_right else px(_RISKS_WIDTH)) - tune * tuning
        )
        experiment = has_chart and self.dock.shows_experiment
        self._spread_dock(experiment and has_right and middle < px(_NARROW_DOCK))
        self._place_risks(above_dock=tuning)
        self._build_what_is_wanted(risks=not has_right)
        wanted = {
            self._left: has_left,
            self._right: has_right,
            self._risks_strip: not has_right,
            self._tuning_place: tuning,
            self.dock: has_chart and not (tuning and experiment),
            self.dock.area: True,
        }
        if self._is_taken:
            wanted = dict.fromkeys(wanted, False)
        for part in sorted(wanted, key=wanted.__getitem__):  # hiding first leaves room for the rest
            part.setVisible(wanted[part])
        has_sides = has_left or has_right or tuning or bool(self._pane)
        self.dock.arrange(middle + px(_RISKS_WIDTH) * tuning, beside=experiment and not has_sides)

    def _spread_dock(self, spreads: bool) -> None:
        """In a small window an experiment spreads over the bound's card, to spare the canvas."""
        home = self._above_dock if spreads else self
        layout = home.layout()
        if self._right.parent() is not home and layout:
            layout.addWidget(self._right)
            self.risk.show_card(not spreads)

    def _place_risks(self, *, above_dock: bool) -> None:
        """Beside Tune the tabs need the width under the risks, or their row would scroll."""
        layout = self._above_dock.layout() if above_dock else self._whole
        if layout and layout.indexOf(self._risks_strip) < 0:
            layout.addWidget(self._risks_strip)

    def _build_what_is_wanted(self, *, risks: bool) -> None:
        if risks and not self.folded_risks:
            workspace = self._workspace
            self.folded_risks = RiskReadouts(workspace.runner, workspace.curtain, columns=1)
            self._risks.addLayout(column(self.folded_risks, STRETCH, margins=(4, 8)))
        if (panel := self.experiments.tune_panel) and not panel.parent():
            self._tuning.addWidget(panel)


def _edge() -> QWidget:
    return rule(vertical=True)
