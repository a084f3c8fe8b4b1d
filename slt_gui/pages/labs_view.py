"""The scene's open lab, whichever it is. It needs nothing round it, and rests while hidden."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QTabBar, QWidget

from slt_core.figure import Chart
from slt_core.labs import Lab, Outcome
from slt_gui.export.figures import Figure
from slt_gui.pages.labs_panels import Findings, LabControls, StatementCard, edit_lab
from slt_gui.plots.chart_figure import chart_figure
from slt_gui.plots.chart_view import KEYS_HELP, ChartView
from slt_gui.state.lab_runner import LabRunner
from slt_gui.state.store import Store
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import theme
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
)
from slt_gui.widgets.readout import RIGHT, Readout

_ANY = 2**24 - 1  # Qt's largest size
_NOTHING = Outcome((), (), "")
# Left, top, right and bottom of each chart, in hundredths, by how many there are.
_ARRANGEMENTS = {
    0: [],
    1: [(0, 0, 100, 100)],
    2: [(0, 0, 54, 100), (54, 0, 100, 100)],
    3: [(0, 0, 56, 100), (56, 0, 100, 50), (56, 50, 100, 100)],
    4: [(0, 0, 50, 50), (50, 0, 100, 50), (0, 50, 50, 100), (50, 50, 100, 100)],
}


class Charts(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.views = [self._view(store) for _ in range(max(_ARRANGEMENTS))]
        self._count = 0
        self.notice = label(wrap=True)
        self.notice.setParent(self)
        look = theme()
        self.notice.setStyleSheet(
            f"background: {look.notice}; border: 1px solid {look.line}; border-radius: 5px; "
            f"padding: {look.px(5)}px"
        )
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _view(self, store: Store) -> ChartView:
        view = ChartView()
        view.setParent(self)
        view.hide()
        view.grabbed.connect(lambda: store.begin("Drag"))
        view.dropped.connect(store.end)
        view.moved.connect(
            lambda k, i, x, y: edit_lab(store, "Move", lambda lab: lab.moved(k, i, x, y))
        )
        view.pressed.connect(lambda k, i: edit_lab(store, "Switch", lambda lab: lab.pressed(k, i)))
        view.added.connect(lambda k, x, y: edit_lab(store, "Add", lambda lab: lab.added(k, x, y)))
        view.removed.connect(lambda k, i: edit_lab(store, "Remove", lambda lab: lab.removed(k, i)))
        return view

    def show_charts(self, charts: Sequence[Chart], notice: str, *, stale: bool) -> None:
        for view, chart in zip(self.views, charts, strict=False):
            if chart is not view.chart:
                view.show_chart(chart)
                view.setAccessibleName(chart.title)
                movable = view.focusPolicy() != Qt.FocusPolicy.NoFocus
                view.setAccessibleDescription(KEYS_HELP * movable)
                view.setToolTip(f"<qt>{KEYS_HELP}</qt>" * movable)
            view.set_stale(stale)
        if (len(charts), notice) != (self._count, self.notice.text()):
            self._count = len(charts)
            self.notice.setText(notice)
            self._arrange()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        for view, (left, top, right, bottom) in zip(
            self.views, _ARRANGEMENTS[self._count], strict=False
        ):
            x, y = width * left // 100, height * top // 100
            view.setGeometry(QRect(x, y, width * right // 100 - x, height * bottom // 100 - y))
        for position, view in enumerate(self.views):
            view.setVisible(position < self._count)
        words = self.notice.fontMetrics().horizontalAdvance(self.notice.text()) + theme().px(30)
        wide = min(words, width * 9 // 10)
        top = theme().px(66) if self._count else height // 3
        self.notice.setGeometry((width - wide) // 2, top, wide, self.notice.heightForWidth(wide))
        self.notice.setVisible(bool(self.notice.text()))


class LabView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store, look = workspace, workspace.store, theme()
        self._only: Collection[str] | None = None
        self._lab: Lab | None = None
        self.runner = LabRunner(workspace, self)
        self.controls, self.statement = LabControls(store), StatementCard()
        self.charts, self.findings = Charts(store), Findings()
        self.question = Readout(look.font(19, bold=True), look.ink)
        self.tabs = described(QTabBar(expanding=False), "Views", "The sides of this question.")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(self._choose_view)
        self._status = Readout(look.font(12), look.muted, align=RIGHT)
        self.stop = button(
            "Stop", "Stop the simulation, or run it again.", self.runner.stop_or_restart, "link"
        )
        self.stop.hide()
        self._aside = column(self.controls, self.statement, spacing=12, margins=(12, 10))
        self._side = scrolling(holder(column(self._aside, STRETCH), "panel"))
        bar = holder(row(self.tabs, self._status, self.stop, margins=(5, 0)))
        bar.setFixedHeight(look.px(32))
        main = column(
            row(self.question, margins=(12, 0)),
            bar,
            self.charts,
            self.findings,
            spacing=3,
            margins=(0, 8),
        )
        self._rule = rule(upright=True)
        self._whole = row(self._side, self._rule, holder(main, "paper"), spacing=0)
        self.setLayout(self._whole)
        store.changed.connect(self._follow)
        workspace.status_changed.connect(self._show_outcome)
        self.runner.changed.connect(self._show_outcome)

    def show_only(self, keys: Collection[str] | None) -> None:
        """Which settings and buttons get a control; "view" is the tabs. None shows them all."""
        self._only, self._lab = keys, None
        self._follow()

    def figures(self) -> list[Figure]:
        outcome = self.runner.outcome if self._workspace.scene.lab else None
        return [chart_figure(chart, 640, 480) for chart in outcome.charts] if outcome else []

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow()
        self._show_outcome()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.runner.rest()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """Beside a lesson's text there is no room for a third column, so the controls go on top."""
        px, ways = theme().px, QBoxLayout.Direction
        on_top = self.width() < px(860)
        self._whole.setDirection(ways.TopToBottom if on_top else ways.LeftToRight)
        self._aside.setDirection(ways.LeftToRight if on_top else ways.TopToBottom)
        self._aside.setAlignment(self.controls, Qt.AlignmentFlag.AlignTop)
        for position, share in enumerate((2, 3)):
            self._aside.setStretch(position, share * on_top)
        self._rule.setHidden(on_top)
        width = min(max(int(self.width() * 0.24), px(264)), px(360))
        self._side.setMinimumWidth(0 if on_top else width)
        self._side.setMaximumSize(*((_ANY, self.height() // 4) if on_top else (width, _ANY)))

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
        self.controls.show_lab(lab, self._only)
        self.statement.show_view(lab.current)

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
        notice = self._workspace.message or runner.failure or outcome.notice
        self.charts.show_charts(outcome.charts, notice, stale=runner.stale)
        self.findings.show_findings(outcome.numbers, outcome.reading, stale=runner.stale)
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
