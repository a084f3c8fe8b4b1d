"""The main window: its pages and its menus."""

import logging
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from slt_core.errors import InputError
from slt_core.scene import Scene
from slt_gui.diagnostics import failure_notice
from slt_gui.export.figures import Figure, side_by_side
from slt_gui.files.importer import local_files
from slt_gui.files.menu import FileMenu
from slt_gui.pages.labs import LabsPage
from slt_gui.pages.playground import Playground
from slt_gui.state.autosave import abandoned_slots
from slt_gui.state.workspace import Workspace
from slt_gui.style.sheet import dress
from slt_gui.style.theme import theme
from slt_gui.widgets.actions import fill_menu
from slt_gui.widgets.build import column, described, holder, row, rule, with_role

log = logging.getLogger(__name__)


class Window(QMainWindow):
    opened: ClassVar[list["Window"]] = []
    """Keeps each window alive until it closes."""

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
        self.labs = LabsPage(self.workspace)
        self._add_page("Labs", self.labs, self.labs.toolbar)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self._toolbars.setCurrentIndex)
        header = row(self.tabs, spacing=12, margins=(8, 0))
        header.addWidget(self._toolbars, 1)
        self.setCentralWidget(holder(column(header, rule(), self._pages, spacing=0), "paper"))
        toolbar = self.playground.toolbar
        self.files = FileMenu(self.workspace, self, self._plots, lambda: Window(Scene()).show())
        self.menuBar().addMenu(self.files)
        fill_menu(self.menuBar().addMenu("&Edit"), toolbar.edit_actions)
        fill_menu(self.menuBar().addMenu("&View"), toolbar.view_actions)
        self.setAcceptDrops(True)
        self._wire_files()
        Window.opened.append(self)
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize()))
        self.playground.canvas.setFocus()

    def _add_page(self, title: str, page: QWidget, toolbar: QWidget) -> None:
        self.tabs.addTab(title)
        self._pages.addWidget(page)
        self._toolbars.addWidget(toolbar)

    def start(self, path: Path | None) -> None:
        """Bring back what a crash left unsaved, and open the file that the app was started with."""
        target = None if path else self
        for slot in abandoned_slots():
            try:
                recovered = slot.read()
            except InputError as error:
                self.workspace.say(f"Unsaved work in {slot.file.parent} cannot be read: {error}")
                slot.release()
                continue
            window, target = target or Window(Scene()), None
            window.files.document.recover(slot, *recovered)
            window.show()
        if path:
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        self.files.importer.open_path(path, preview=False)

    def _wire_files(self) -> None:
        data, importer = self.playground.data, self.files.importer
        data.gallery.open_chosen.connect(importer.browse)
        data.gallery.table_chosen.connect(importer.open_bundled)
        data.columns_wanted.connect(importer.choose_again)
        self.workspace.store.changed.connect(self._offer_columns)
        self._offer_columns()

    def _offer_columns(self) -> None:
        self.playground.data.columns.setVisible(self.files.importer.can_choose_again)

    def _plots(self) -> Figure | None:
        figures: list[Figure] = getattr(self._pages.currentWidget(), "figures", list)()
        return side_by_side(figures) if figures else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(bool(local_files(data)) or (data.hasText() and not data.hasUrls()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete it
        event.accept()
        self.files.importer.open_data(event.mimeData())

    def report_failure(self, error: BaseException) -> None:
        log.error("Unexpected exception", exc_info=error)
        self.workspace.say(failure_notice(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self in Window.opened:
            if not self.files.document.may_discard():
                event.ignore()
                return
            Window.opened.remove(self)
            self.workspace.close()
