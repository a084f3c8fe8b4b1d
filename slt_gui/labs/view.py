"""The scene's open lab, whichever it is. It needs nothing round it, and rests while hidden."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from slt_core.curtain.outcomes import visible_findings
from slt_core.labs import Lab, Outcome
from slt_gui.labs.charts import Charts
from slt_gui.labs.panels import Findings, LabControls, StatementCard, edit_lab
from slt_gui.labs.runner import LabRunner
from slt_gui.plots.subjects import ChartSubject, Subject
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    described,
    holder,
    row,
    rule,
    scrolling,
)
from slt_gui.widgets.readout import RIGHT, Readout

_SIDE_BY_SIDE_FROM = 860
_NOTHING = Outcome((), (), "")


class LabView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store, theme = workspace, workspace.store, current_theme()
        self._only: Collection[str] | None = None
        self._lab: Lab | None = None
        self.runner = LabRunner(store, workspace.lab_readouts, workspace.jobs, self)
        self.controls, self.statement = LabControls(store), StatementCard()
        self.charts, self.findings = Charts(store), Findings()
        self.question = Readout(theme.font(19, bold=True), theme.ink)
        self.tabs = described(QTabBar(expanding=False), "Views", "The sides of this question.")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(self._choose_view)
        self._status = Readout(theme.font(12), theme.muted, align=RIGHT)
        self.stop = button(
            "Stop", "Stop the simulation, or run it again.", self.runner.stop_or_restart, "link"
        )
        self.stop.hide()
        help = "Show the theorem in place of the charts, or put it away."
        self.theorem = button("Show the theorem", help, self._arrange, "link")
        self.theorem.setCheckable(True)
        self._aside, self._top = (
            column(STRETCH, spacing=12, margins=(12, 10)),
            column(margins=(12, 8)),
        )
        self._side = holder(
            row(scrolling(holder(self._aside, "panel")), rule(vertical=True), spacing=0)
        )
        self._strip = holder(column(self._top, rule(), spacing=0), "panel")
        self._sheet = column(STRETCH, margins=(60, 10))
        self._middle = QStackedWidget()
        self._middle.addWidget(self.charts)
        self._middle.addWidget(scrolling(holder(self._sheet, "paper")))
        self._heading = holder(row(self.question, margins=(12, 0)))
        bar = holder(row(self.tabs, self._status, self.stop, self.theorem, margins=(5, 0)))
        bar.setFixedHeight(theme.px(32))
        main = column(self._heading, bar, self._middle, self.findings, spacing=3, margins=(0, 6))
        main.setStretch(2, 1)
        right = column(self._strip, holder(main, "paper"), spacing=0)
        right.setStretch(1, 1)
        self.setLayout(row(self._side, right, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._narrow = False
        self._place_panels()
        store.changed.connect(self._follow)
        workspace.messages.changed.connect(self._show_outcome)
        workspace.curtain.changed.connect(self._show_outcome)
        workspace.curtain.changed.connect(self._arrange)
        self.runner.changed.connect(self._show_outcome)

    def show_only(self, keys: Collection[str] | None) -> None:
        """Which settings and buttons get a control; "view" is the tabs. None shows them all."""
        self._only, self._lab = keys, None
        self._follow()

    def figures(self) -> list[Subject]:
        outcome = self.runner.outcome if self._workspace.scene.lab else None
        shown = zip(outcome.charts if outcome else (), self.charts.views, strict=False)
        return [ChartSubject(view.chart, view.state) for _, view in shown if view.chart]

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow()
        self._show_outcome()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.runner.pause()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = current_theme().px
        self._side.setFixedWidth(min(max(int(self.width() * 0.24), px(264)), px(360)))
        if (narrow := self.width() < px(_SIDE_BY_SIDE_FROM)) != self._narrow:
            self._narrow, self._lab = narrow, None
            self._place_panels()
            self._follow()

    def _place_panels(self) -> None:
        """Beside a lesson's text there is no room for a third column.

        The controls then go on top, and the theorem behind a button.
        """
        (self._sheet if self._narrow else self._aside).insertWidget(0, self.statement)
        (self._top if self._narrow else self._aside).insertWidget(0, self.controls)
        self._side.setHidden(self._narrow)
        self._strip.setVisible(self._narrow)

    def _arrange(self) -> None:
        curtain, narrow = self._workspace.curtain.drawn, self._narrow
        self.statement.setHidden(curtain)
        self.theorem.setVisible(narrow and not curtain)
        stated = narrow and not curtain and self.theorem.isChecked()
        self._middle.setCurrentIndex(stated)
        self.theorem.setText("Back to the charts" if stated else "Show the theorem")
        self._heading.setHidden(narrow and self._workspace.scene.exercise is not None)

    def _follow(self) -> None:
        if not self.isVisible() or not (lab := self.runner.follow()) or lab == self._lab:
            return
        last, self._lab = self._lab, None  # so that setting the tabs is not taken for a choice
        if type(lab) is not type(last):
            self.question.show_text(lab.question)
            while self.tabs.count():
                self.tabs.removeTab(0)
            for view in lab.views.values():
                self.tabs.addTab(view.title)
            self.tabs.setVisible(self._only is None or "view" in self._only)
        self.tabs.setCurrentIndex(list(lab.views).index(lab.view))
        self._lab = lab
        self.controls.show_lab(lab, self._only, strip=self._narrow)
        self.statement.show_view(lab.current)
        self.theorem.setChecked(False)
        self._arrange()

    def _choose_view(self, position: int) -> None:
        if self._lab:
            edit_lab(
                self._workspace.store,
                "Change view",
                lambda lab: {"view": list(lab.views)[position]},
            )

    def _show_outcome(self) -> None:
        if not self.isVisible():
            return
        runner, outcome = self.runner, self.runner.outcome or _NOTHING
        notice = self._workspace.messages.text or runner.failure or outcome.notice
        self.charts.show_charts(outcome.charts, notice, stale=runner.stale)
        shown = visible_findings(outcome, self._workspace.curtain.hidden)
        self.findings.show_findings(shown.numbers, shown.reading, stale=runner.stale)
        status = ""
        if runner.stopped:
            status = "Stopped"
        elif runner.stale:
            status = "Computing…"
        elif outcome.progress < 1:
            status = f"Simulating: {outcome.progress:.0%}"
        self._status.show_text(status)
        self.stop.setText("Run" if runner.stopped else "Stop")
        self.stop.setVisible(bool(status))
