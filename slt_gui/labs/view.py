"""These widgets show the scene's open lab, whichever it is. They rest while they are hidden."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from slt_core.curtain.outcomes import visible_findings
from slt_core.labs import Lab, Outcome, lab_of
from slt_gui.labs.charts import Charts
from slt_gui.labs.panels import DrawPanel, Findings, LabControls, edit_lab
from slt_gui.labs.runner import LabRunner
from slt_gui.labs.statement import StatementCard, chart_help
from slt_gui.plots.subjects import ChartSubject, Subject
from slt_gui.state.scene_job import READING_SECONDS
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
from slt_gui.widgets.formula import Formula
from slt_gui.widgets.readout import RIGHT, Readout

_NOTHING = Outcome((), (), "")


class LabPane(QWidget):
    """It shows a lab's charts and findings, with the theorem behind a button."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store, theme = workspace, workspace.store, current_theme()
        self._lab: Lab | None = None
        self.runner = LabRunner(store, workspace.lab_readouts, workspace.jobs, self)
        self._shown: tuple[Outcome | None, bool] = None, False
        """The outcome that was last shown in full, and whether it was stale."""
        self._shown_at = 0.0
        self._catch_up = QTimer(self, singleShot=True, interval=int(2000 * READING_SECONDS))
        self._catch_up.timeout.connect(self._show_outcome)
        self.statement = StatementCard()
        self.charts, self.findings = Charts(store), Findings()
        for view in self.charts.views:
            # A handle with few positions starts few runs. The lulls between them must not pass for
            # the pause at which a full collection stops the window.
            view.moved.connect(workspace.jobs.gc_policy.expect_garbage)
        self.draws, self.headline = DrawPanel(store), Formula(16)
        self.hint = label(wrap=True)
        """It says what to touch, or which hypothesis is broken."""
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
        self._bar = row(self.tabs, self._status, self.stop, self.theorem, margins=(5, 0))
        self._bar.addStrut(theme.px(30))
        self._bar.setStretchFactor(self._status, 1)
        self._status.setMinimumWidth(theme.px(100))
        self._under_tabs = row(self.hint, margins=(10, 0))
        below = row(self.findings, self.draws, spacing=0)
        parts = self._bar, self._under_tabs, self.headline, self._middle, below
        main = column(*parts, spacing=2, margins=(0, 2))
        main.setStretchFactor(self._middle, 1)
        self.setLayout(self._lay_out(main))
        with_role(self, "paper").setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        store.changed.connect(self._follow)
        workspace.messages.changed.connect(self._show_outcome)
        workspace.curtain.changed.connect(self._show_outcome)
        workspace.curtain.changed.connect(self._arrange)
        self.runner.changed.connect(self._follow_runner)

    def _lay_out(self, main: QVBoxLayout) -> QLayout:
        """Finds a place for the theorem, and returns the whole layout."""
        sheet = column(self.statement, STRETCH, margins=(40, 10))
        self._middle.addWidget(scrolling(holder(sheet, "paper")))
        return main

    def offer_views(self, offered: bool) -> None:
        """A lesson's step keeps to one view. The hint then takes the place of the views' tabs."""
        self.tabs.setVisible(offered)
        place = self._under_tabs if offered else self._bar
        if place.indexOf(self.hint) < 0:
            (self._bar if offered else self._under_tabs).removeWidget(self.hint)
            place.insertWidget(0, self.hint, stretch=100)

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
        has_headline = bool(self._lab and self._lab.current.headline)
        self.headline.setVisible(has_headline and not self._workspace.curtain.drawn)
        self.theorem.setVisible(offered)
        stated = offered and self.theorem.isChecked()
        self._middle.setCurrentIndex(stated)
        self.theorem.setText("Back to the charts" if stated else "Show the theorem")
        if self._lab:
            help = self._chart_help(self._lab)
            for view in self.charts.views:
                view.setToolTip(help)

    def _chart_help(self, lab: Lab) -> str:
        return chart_help(lab.current, stated=not self._workspace.curtain.drawn)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        lab = self.runner.follow()
        if self._catch_up.isActive() and not self._workspace.store.dragging:
            self._show_outcome()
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
        theme, headline = current_theme(), lab.current.headline
        if (hint := lab.warning or lab.current.hint) != self.hint.text():
            self.hint.setText(hint)
            self.hint.setStyleSheet(f"color: {theme.error if lab.warning else theme.risk}")
        self.headline.show_latex((headline,) if headline else ())
        self.draws.show_lab(lab)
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

    def _findings_of(self, outcome: Outcome) -> Outcome:
        return visible_findings(outcome, self._workspace.curtain.hidden)

    def _follow_runner(self) -> None:
        """In a quick drag one chart shows every outcome, and the rest of the pane skips some."""
        outcome, (shown, was_stale) = self.runner.outcome, self._shown
        if not (self._workspace.store.dragging and outcome and shown) or self.runner.stale:
            self._show_outcome()
        elif outcome is not shown:
            if was_stale or time.monotonic() - self._shown_at >= READING_SECONDS:
                self._show_outcome()
            else:
                self.charts.show_watched_chart(outcome.charts)
                self._catch_up.start()

    def _show_outcome(self) -> None:
        self._catch_up.stop()
        if not self.isVisible():
            return
        runner, outcome = self.runner, self.runner.outcome or _NOTHING
        self._shown, self._shown_at = (runner.outcome, runner.stale), time.monotonic()
        notice = self._workspace.messages.text or runner.failure or outcome.notice
        lab = lab_of(self._workspace.scene)
        wide = bool(lab and lab.current.wide)
        self.charts.show_charts(outcome.charts, notice, stale=runner.stale, wide=wide)
        shown = self._findings_of(outcome)
        self.findings.show_findings(shown.numbers, shown.reading, stale=runner.stale)
        if outcome.reading:
            self.findings.leave_room_for_reading(bool(shown.reading))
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
        self.question = Readout(current_theme().font(17, bold=True), current_theme().ink)
        main.insertLayout(0, row(self.question, margins=(10, 0)))
        # Titles of several words would run together at the usual distance.
        self.tabs.setStyleSheet(f"QTabBar::tab {{ margin-right: {current_theme().px(9)}px }}")
        aside = column(self.controls, self.statement, STRETCH, spacing=8, margins=(9, 6))
        self._side = scrolling(holder(aside, "panel"))
        return row(self._side, rule(vertical=True), main, spacing=0)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px = current_theme().px
        self._side.setFixedWidth(min(max(int(self.width() * 0.26), px(296)), px(400)))

    def _show_lab(self, lab: Lab) -> None:
        super()._show_lab(lab)
        self.question.show_text(lab.question)
        self.controls.show_lab(lab)
