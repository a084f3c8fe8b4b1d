"""These widgets show the scene's open lab, whichever it is. They rest while they are hidden."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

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
    label,
    row,
    rule,
    scrolling,
    with_role,
)
from slt_gui.widgets.readout import RIGHT, Readout

_NOTHING = Outcome((), (), "")


class LabPane(QWidget):
    """It shows a lab's charts and findings, with the theorem behind a button."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store, theme = workspace, workspace.store, current_theme()
        self._lab: Lab | None = None
        self.runner = LabRunner(store, workspace.lab_readouts, workspace.jobs, self)
        self.statement = StatementCard()
        self.charts, self.findings = Charts(store), Findings()
        self.hint = label(role="muted", wrap=True)
        self.hint.hide()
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
        self._middle = QStackedWidget()
        self._middle.addWidget(self.charts)
        self._bar = row(self.tabs, self.hint, self._status, self.stop, self.theorem, margins=(5, 0))
        self._bar.addStrut(theme.px(32))
        self._bar.setStretchFactor(self.hint, 100)
        self._bar.setStretchFactor(self._status, 1)
        self._status.setMinimumWidth(theme.px(100))
        main = column(self._bar, self._middle, self.findings, spacing=3, margins=(0, 3))
        main.setStretch(1, 1)
        self.setLayout(self._lay_out(main))
        with_role(self, "paper").setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        store.changed.connect(self._follow)
        workspace.messages.changed.connect(self._show_outcome)
        workspace.curtain.changed.connect(self._show_outcome)
        workspace.curtain.changed.connect(self._arrange)
        self.runner.changed.connect(self._show_outcome)

    def _lay_out(self, main: QVBoxLayout) -> QLayout:
        """Finds a place for the theorem, and returns the whole layout."""
        sheet = column(self.statement, STRETCH, margins=(40, 10))
        self._middle.addWidget(scrolling(holder(sheet, "paper")))
        return main

    def offer_views(self, offered: bool) -> None:
        """A lesson's step keeps to one view. The hint then takes the place of the views' tabs."""
        self.tabs.setVisible(offered)
        self.hint.setVisible(not offered)

    def figures(self) -> list[Subject]:
        outcome = self.runner.outcome if self._workspace.scene.lab else None
        shown = zip(outcome.charts if outcome else (), self.charts.views, strict=False)
        return [ChartSubject(view.chart, view.state) for _, view in shown if view.chart]

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow()
        self._show_outcome()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.runner.pause()

    def _arrange(self) -> None:
        offered = self._middle.count() > 1 and not self._workspace.curtain.drawn
        self.statement.setHidden(self._workspace.curtain.drawn)
        self.theorem.setVisible(offered)
        stated = offered and self.theorem.isChecked()
        self._middle.setCurrentIndex(stated)
        self.theorem.setText("Back to the charts" if stated else "Show the theorem")

    def _follow(self) -> None:
        if not self.isVisible():
            return
        lab = self.runner.follow()
        if not lab or lab == self._lab:
            return
        last, self._lab = self._lab, None  # so that setting the tabs is not taken for a choice
        if type(lab) is not type(last):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for view in lab.views.values():
                self.tabs.addTab(view.title)
        self.tabs.setCurrentIndex(list(lab.views).index(lab.view))
        self._lab = lab
        if not last or last.current is not lab.current:
            self.findings.forget_room()
        self._show_lab(lab)

    def _show_lab(self, lab: Lab) -> None:
        self.hint.setText(lab.current.hint)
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


class LabView(LabPane):
    """On the page of labs, the question heads the pane, with the controls and theorem beside it."""

    def _lay_out(self, main: QVBoxLayout) -> QLayout:
        self.controls = LabControls(self._workspace.store)
        self.question = Readout(current_theme().font(19, bold=True), current_theme().ink)
        main.insertLayout(0, row(self.question, margins=(12, 2)))
        aside = column(self.controls, self.statement, STRETCH, spacing=12, margins=(12, 10))
        self._side = scrolling(holder(aside, "panel"))
        return row(self._side, rule(vertical=True), main, spacing=0)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = current_theme().px
        self._side.setFixedWidth(min(max(int(self.width() * 0.24), px(264)), px(360)))

    def _show_lab(self, lab: Lab) -> None:
        super()._show_lab(lab)
        self.question.show_text(lab.question)
        self.controls.show_lab(lab)
