"""The main window: its pages and its menus."""

import logging
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from slt_core.errors import InputError
from slt_core.labs import close_lab
from slt_core.scene import Scene
from slt_gui.about import about_actions
from slt_gui.diagnostics import failure_notice
from slt_gui.export.figures import Figure, side_by_side
from slt_gui.files.importer import local_files
from slt_gui.files.menu import FileMenu
from slt_gui.glossary import Glossary
from slt_gui.guide import Tour, shortcut_sheet
from slt_gui.lessons.menu import LessonsMenu
from slt_gui.pages.book import Book
from slt_gui.pages.labs import LabsPage
from slt_gui.pages.lessons import LessonsPage
from slt_gui.pages.playground import Playground
from slt_gui.pages.projection import Console
from slt_gui.panels.commands import Commands
from slt_gui.panels.toolbar import command_button
from slt_gui.presenter import Presenter
from slt_gui.state.autosave import abandoned_slots
from slt_gui.state.course import Course
from slt_gui.state.jobs import close_jobs
from slt_gui.state.workspace import Workspace
from slt_gui.style.appearance import appearance
from slt_gui.style.sheet import dress
from slt_gui.style.theme import theme
from slt_gui.view_menu import ViewMenu
from slt_gui.widgets.actions import action, fill_menu

log = logging.getLogger(__name__)


class Window(QMainWindow):
    opened: ClassVar[list["Window"]] = []
    """Keeps each window alive until it closes."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        appearance().load()
        self.workspace = Workspace(scene, self)
        self.commands = Commands(self.workspace, self)
        self.files = FileMenu(self.workspace, self, self._plots, lambda: Window(Scene()).show())
        self.course = Course(self.workspace, self.files.document, self)
        self.presenter = Presenter(self.workspace, self.course, self)
        self.course.page_wanted.connect(self._turn_for_course)
        self.lessons_menu = LessonsMenu(self.course, self.files.importer, self, self._shows_lab)
        self.view_menu = ViewMenu(self.workspace, self, self.presenter, self.commands.view_actions)
        self.console: Console | None = None
        self._theme, self._centre = theme(), QStackedWidget()
        self.setCentralWidget(self._centre)
        self.menuBar().addMenu(self.files)
        fill_menu(self.menuBar().addMenu("&Edit"), self.commands.edit_actions)
        self.menuBar().addMenu(self.view_menu)
        self.menuBar().addMenu(self.lessons_menu)
        self.help_menu = fill_menu(self.menuBar().addMenu("&Help"), self._help_actions())
        action(self, "Next page", "Ctrl+Tab", self._turn_page)
        self._build_pages()
        self.setAcceptDrops(True)
        self.workspace.store.changed.connect(self._follow)
        self.files.document.replaced.connect(self._turn_to_scene)
        self.presenter.changed.connect(self._follow_presenter)
        appearance().changed.connect(self._restyle)
        Window.opened.append(self)
        wanted = QSize(1440, 900) * max(theme().zoom, 1)
        frame = QSize(8, 32)  # not yet known, as the window is not on screen
        self.resize(wanted.boundedTo(self.screen().availableSize() - frame))

    def _help_actions(self) -> list[QAction | None]:
        return [
            action(self, "Keys", ["F1", "?"], lambda: shortcut_sheet(self).open()),
            action(self, "Glossary", "Shift+F1", lambda: Glossary(self).show()),
            action(self, "Tour", [], self.show_tour),
            None,
            *about_actions(self, self.workspace),
        ]

    def _build_pages(self) -> None:
        self._theme = theme()
        dress(self, self._theme)
        self.book = Book(command_button(self.view_menu.present, "Full screen, for a class."))
        self.tabs = self.book.tabs
        self.playground = Playground(self.workspace, self.commands)
        self._add_page("Playground", self.playground, self.playground.toolbar)
        self.labs = LabsPage(self.workspace)
        self._add_page("Labs", self.labs, self.labs.toolbar)
        self.lessons = LessonsPage(self.course, self.lessons_menu)
        self._add_page("Lessons", self.lessons, self.lessons.toolbar)
        self._centre.addWidget(self.book)
        self._centre.setCurrentWidget(self.book)
        data, importer = self.playground.data, self.files.importer
        data.gallery.open_chosen.connect(importer.browse)
        data.gallery.table_chosen.connect(importer.open_bundled)
        data.columns_wanted.connect(importer.choose_again)
        self.tabs.currentChanged.connect(self._tell_course)
        self.tabs.currentChanged.connect(self._follow)
        self._follow()
        self.playground.canvas.setFocus()

    def _add_page(self, title: str, page: QWidget, toolbar: QWidget) -> None:
        self.book.add_page(title, page, toolbar)

    def _turn_page(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def _turn_to_scene(self) -> None:
        if not self.course.active:
            self.book.turn_to(self.labs if self.workspace.scene.lab else self.playground)

    def _tell_course(self) -> None:
        self.course.set_in_front(self.book.pages.currentWidget() is self.lessons)

    def _turn_for_course(self, page: str) -> None:
        self.book.turn_to(getattr(self, page))

    def _shows_lab(self) -> bool:
        return self.course.active or self.book.pages.currentWidget() is self.labs

    def _follow(self) -> None:
        if self.workspace.store.dragging:
            return
        self.playground.data.columns.setVisible(self.files.importer.can_choose_again)
        page, lab = self.book.pages.currentWidget(), self.workspace.scene.lab
        staged = self.presenter.active or page is not self.labs
        on_playground = page is self.playground and not self.presenter.active
        self.commands.set_canvas_seen(on_playground or (staged and not lab))

    def _restyle(self) -> None:
        if self.presenter.active:
            self.presenter.refresh()
        elif theme() != self._theme and self in Window.opened:
            self.workspace.store.end()
            page = self.tabs.currentIndex()
            self._remove(self.book)
            self._build_pages()
            self.tabs.setCurrentIndex(page)

    def _remove(self, widget: QWidget) -> None:
        close_jobs(widget)
        self._centre.removeWidget(widget)
        widget.hide()
        widget.deleteLater()

    def _follow_presenter(self) -> None:
        """Only one canvas is on screen at a time, so the pages give way to the console."""
        if self.console:
            self._remove(self.console)
            self.console = None
        if self.presenter.active:
            if self.book.pages.currentWidget() is self.playground and self.workspace.scene.lab:
                self.workspace.store.apply("Close lab", close_lab)
            view, steps = self.view_menu, self.lessons_menu
            commands = steps.previous_step, steps.next_step, view.curtain, view.blank, view.present
            self.console = Console(self.workspace, self.course, commands)
            self._centre.addWidget(self.console)
            self._centre.setCurrentWidget(self.console)
        else:
            self._restyle()
        self._follow()

    def show_tour(self) -> None:
        self.book.turn_to(self.playground)
        if not self.findChild(Tour):
            self.playground.canvas.add_hint(Tour())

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
        if Tour.is_due() and not self.workspace.scene.lab:
            self.show_tour()
        if path:
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        self.files.importer.open_path(path, preview=False)

    def _plots(self) -> Figure | None:
        figures: list[Figure] = getattr(self.book.pages.currentWidget(), "figures", list)()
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
            if self.course.active:  # which brings back the work that may need saving
                self.book.turn_to(self.playground)
            if not self.files.document.may_discard():
                event.ignore()
                return
            Window.opened.remove(self)
            self.presenter.stop()
            self.workspace.close()
