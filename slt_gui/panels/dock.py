"""The tabs below the canvas. Only the one in front is kept up to date."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QStackedWidget, QTabBar, QWidget

from slt_gui.export.figures import Figure
from slt_gui.plots.chart_figure import chart_figure
from slt_gui.plots.chart_view import ChartView
from slt_gui.state.frames import Frame
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import STALE_OPACITY
from slt_gui.widgets.build import STRETCH, column, described, row, with_role

_TELLING = ("Risk vs n", "Risk vs …", "Trials")


class Tab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.runner.finished.connect(self._refresh)
        workspace.runner.stale_changed.connect(self._dim)

    def show_frame(self, frame: Frame) -> None:
        raise NotImplementedError

    def figures(self) -> list[Figure]:
        """What exporting this tab writes."""
        views = [view for view in self.findChildren(ChartView) if view.isVisibleTo(self)]
        return [chart_figure(view.chart) for view in views if view.chart]

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.workspace.frame and self.isVisible():
            self.show_frame(self.workspace.frame)

    def _dim(self, stale: bool) -> None:
        effect = QGraphicsOpacityEffect(self, opacity=STALE_OPACITY) if stale else None
        self.setGraphicsEffect(effect)  # type: ignore[arg-type]


class Dock(QWidget):
    def __init__(
        self, workspace: Workspace, tabs: Mapping[str, Callable[[Workspace], Tab]]
    ) -> None:
        """A tab is built when it is first opened."""
        super().__init__()
        self._workspace, self._makers = workspace, tabs
        self._built: dict[str, Tab] = {}
        self.bar = described(QTabBar(expanding=False), "Views", "Other views of the same fit.")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.bar.setUsesScrollButtons(False)
        self._stack = QStackedWidget()
        for title in tabs:
            self.bar.addTab(title)
        self.setLayout(column(row(self.bar, STRETCH, margins=(4, 0)), self._stack, spacing=0))
        with_role(self, "paper")
        self.bar.currentChanged.connect(lambda position: self.open(list(tabs)[position]))
        self._staged: Sequence[str] = list(tabs)
        self.open(next(iter(tabs)))
        workspace.status_changed.connect(self._offer)

    def show_only(self, titles: Sequence[str]) -> None:
        self._staged = titles
        self.setVisible(bool(titles))
        self._offer()
        self.open(titles[0] if titles else next(iter(self._makers)))

    def _offer(self) -> None:
        """Behind the curtain, the experiments would give the truth away."""
        for position, title in enumerate(self._makers):
            allowed = not self._workspace.curtain or title not in _TELLING
            if self.bar.isTabEnabled(position) != allowed:
                self.bar.setTabEnabled(position, allowed)
            if self.bar.isTabVisible(position) != (title in self._staged):
                self.bar.setTabVisible(position, title in self._staged)
        self._stack.setHidden(not self.bar.isTabEnabled(self.bar.currentIndex()))

    @property
    def current(self) -> Tab:
        return self._built[list(self._makers)[self.bar.currentIndex()]]

    def open(self, title: str) -> Tab:
        if title not in self._built:
            self._built[title] = self._makers[title](self._workspace)
            self._stack.addWidget(self._built[title])
        self._stack.setCurrentWidget(self._built[title])
        self.bar.setCurrentIndex(list(self._makers).index(title))
        return self._built[title]
