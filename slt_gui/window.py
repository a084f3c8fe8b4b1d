"""The main window: its pages and its menus."""

import logging
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from slt_core.scene import Scene
from slt_gui.diagnostics import failure_notice
from slt_gui.pages.playground import Playground
from slt_gui.state.workspace import Workspace
from slt_gui.style.sheet import dress
from slt_gui.style.theme import theme
from slt_gui.widgets.actions import fill_menu
from slt_gui.widgets.build import column, described, holder, row, rule, with_role

log = logging.getLogger(__name__)


class Window(QMainWindow):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        dress(self, theme())
        self.workspace = Workspace(scene, self)
        self.playground = Playground(self.workspace)
        self.tabs = with_role(described(QTabBar(expanding=False), "Pages", "Pages"), "pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages, self._toolbars = QStackedWidget(), QStackedWidget()
        self._toolbars.setFixedHeight(theme().px(30))
        self._add_page("Playground", self.playground, self.playground.toolbar)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self._toolbars.setCurrentIndex)
        header = row(self.tabs, spacing=12, margins=(8, 0))
        header.addWidget(self._toolbars, 1)
        self.setCentralWidget(holder(column(header, rule(), self._pages, spacing=0), "paper"))
        toolbar = self.playground.toolbar
        fill_menu(self.menuBar().addMenu("&Edit"), toolbar.edit_actions)
        fill_menu(self.menuBar().addMenu("&View"), toolbar.view_actions)
        self.setWindowTitle("SLT Explorer")
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize()))
        self.playground.canvas.setFocus()

    def _add_page(self, title: str, page: QWidget, toolbar: QWidget) -> None:
        self.tabs.addTab(title)
        self._pages.addWidget(page)
        self._toolbars.addWidget(toolbar)

    def start(self, path: Path | None) -> None:
        """Open the file that the app was started with."""

    def report_failure(self, error: BaseException) -> None:
        log.error("Unexpected exception", exc_info=error)
        self.workspace.say(failure_notice(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.close()
        event.accept()
