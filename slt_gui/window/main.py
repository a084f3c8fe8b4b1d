"""This module holds the main window, and looks after it from opening to closing."""

import logging
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QTabBar, QWidget

from slt_core.common.errors import InputError
from slt_core.labs import lab_of
from slt_core.scene import Scene
from slt_gui.clicker.clicker import Clicker
from slt_gui.clicker.curtain_actions import CurtainActions
from slt_gui.clicker.keys import ClickerKeys
from slt_gui.diagnostics import failure_notice
from slt_gui.files.autosave import abandoned_slots
from slt_gui.files.importer import local_files
from slt_gui.files.menu import FileMenu
from slt_gui.help.first_run_tour import FirstRunTour
from slt_gui.help.menu import help_menu
from slt_gui.ink.tools import InkTools
from slt_gui.labs.page import LabsPage
from slt_gui.lessons.closing import may_close
from slt_gui.lessons.menu import LessonsMenu
from slt_gui.lessons.page import LessonsPage
from slt_gui.lessons.session.session import LessonSession
from slt_gui.playground.commands import Commands
from slt_gui.playground.page import Playground
from slt_gui.plots.subjects import Subject
from slt_gui.presenter.controller import Presenter
from slt_gui.state.workspace import Workspace
from slt_gui.style.appearance import appearance
from slt_gui.style.theme import current_theme
from slt_gui.widgets.actions import NEXT_PAGE, action, fill_menu
from slt_gui.widgets.covers import hang_curtain
from slt_gui.widgets.keyboard import move_focus
from slt_gui.window.central_widget import CentralWidget, WindowServices
from slt_gui.window.finding import find_action
from slt_gui.window.page_tabs import PageTabs
from slt_gui.window.view_menu import ViewMenu

log = logging.getLogger(__name__)


def _open_new_window() -> None:
    """On a small display it covers the other window, whose work then seems to be gone."""
    window = Window(Scene())
    window.show()
    window.workspace.messages.show("This is a new window. Your work is still in the other one.")


class Window(QMainWindow):
    """A window joins one workspace to its menus, its pages and its lesson session."""

    opened: ClassVar[list["Window"]] = []
    """Keeps each window alive until it closes."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        appearance().load()
        self.workspace = workspace = Workspace(scene, self)
        self.commands = Commands(
            workspace.store, workspace.tool_state, workspace.messages, workspace.jobs, self
        )
        self.files = FileMenu(workspace, self, self._plots, self.show_chart, _open_new_window)
        self.session = LessonSession(workspace, self.files.document, self)
        self.presenter = Presenter(workspace, self.session, self)
        self.lessons_menu = LessonsMenu(self.session, self.files.importer, self, self._shows_lab)
        hang_curtain(self, workspace.curtain)
        self.clicker = Clicker(self.session, self)
        self.presenter.changed.connect(lambda: self.clicker.set_presenting(self.presenter.active))
        curtain = CurtainActions(workspace, self._shows_lab, self)
        self.view_menu = ViewMenu(
            curtain,
            ClickerKeys(self.clicker, self),
            self,
            self.presenter,
            self.commands.view_actions,
        )
        self.ink_tools = InkTools(
            self, self.front_widget, self._subject, (workspace.store.changed, self.session.changed)
        )
        workspace.tool_state.tool_chosen.connect(self.ink_tools.put_down)
        self.ink_tools.in_use_changed.connect(workspace.tool_state.set_tool_aside)
        self.presenter.changed.connect(self.ink_tools.listen)
        workspace.closing.connect(self.ink_tools.put_down)
        fill_menu(self.view_menu, [None, *self.ink_tools.actions])
        self.find_command = find_action(self)
        self.menuBar().addMenu(self.files)
        fill_menu(self.menuBar().addMenu("&Edit"), self.commands.edit_actions)
        self.menuBar().addMenu(self.view_menu)
        self.menuBar().addMenu(self.lessons_menu)
        self.help_menu = help_menu(workspace.messages, self, self.find_command, self.show_tour)
        self.menuBar().addMenu(self.help_menu)
        action(self, "Next page", NEXT_PAGE, lambda: self.page_tabs.turn_page())
        menus = self.files.importer, self.lessons_menu, self.view_menu
        services = WindowServices(
            self.workspace, self.session, self.presenter, self.commands, *menus
        )
        self.central = CentralWidget(self, services)
        self.setCentralWidget(self.central)
        self.playground.canvas.setFocus()
        self.setAcceptDrops(True)
        self.presenter.changed.connect(self._keep_answers_private)
        self.presenter.changed.connect(
            lambda: self.files.serve_export_requests(self.front_widget())
        )
        self.files.document.replaced.connect(self.central.turn_to_scene)
        Window.opened.append(self)
        wanted = QSize(1440, 900) * max(current_theme().zoom, 1)
        frame = QSize(8, 32)  # not yet known, as the window is not on screen
        self.resize(wanted.boundedTo(self.screen().availableSize() - frame))

    @property
    def page_tabs(self) -> PageTabs:
        return self.central.page_tabs

    @property
    def tabs(self) -> QTabBar:
        return self.page_tabs.tabs

    @property
    def playground(self) -> Playground:
        return self.central.playground

    @property
    def labs(self) -> LabsPage:
        return self.central.labs

    @property
    def lessons(self) -> LessonsPage:
        return self.central.lessons

    def show_chart(self, tab_id: str) -> None:
        """Shows a tab's chart wherever the user is: in the dock, or as a pane of the stage."""
        self.central.show_chart(tab_id)

    def front_widget(self) -> QWidget:
        """Returns the projection while presenting, and otherwise this window."""
        return self.presenter.projection or self

    def dialog_host(self) -> QWidget:
        """Returns the window that dialogs open over. With two displays the class sees none."""
        return self if self.presenter.has_own_screen else self.front_widget()

    def _subject(self) -> object:
        """Says which lesson step and which view of a lab are on show."""
        session, lab = self.session, lab_of(self.workspace.scene)
        step = (session.lesson.name, session.position) if session.lesson else None
        return session.active and step, lab and (lab.name, lab.view)

    def _shows_lab(self) -> bool:
        return self.session.active or self.presenter.active or self.page_tabs.page is self.labs

    def _keep_answers_private(self) -> None:
        if self.presenter.active:
            self.session.answers.close_unseen()

    def show_tour(self) -> None:
        self.page_tabs.show_page(self.playground)
        if not self.findChild(FirstRunTour):
            self.playground.add_hint(FirstRunTour())

    def start(self, path: Path | None) -> None:
        """Bring back what a crash left unsaved, and open the file that the app was started with."""
        target = None if path else self
        for slot in abandoned_slots():
            try:
                recovered = slot.read()
            except InputError as error:
                self.workspace.messages.show(
                    f"Unsaved work in {slot.file.parent} cannot be read: {error}"
                )
                slot.release()
                continue
            window = target if target else Window(Scene())
            target = None
            window.files.document.recover(slot, *recovered)
            window.show()
        if FirstRunTour.is_due() and not self.workspace.scene.lab:
            self.show_tour()
        if path:
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        self.files.importer.open_path(path, preview=False)

    def _plots(self) -> list[Subject]:
        projection = self.presenter.projection
        shown = projection.stage.panes if projection else self.page_tabs.page
        figures: list[Subject] = getattr(shown, "figures", list)()
        return figures

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(bool(local_files(data)) or (data.hasText() and not data.hasUrls()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete it
        event.accept()
        self.files.importer.open_data(event.mimeData())

    def report_failure(self, error: BaseException) -> None:
        log.error("Unexpected exception", exc_info=error)
        self.workspace.messages.show(failure_notice(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self in Window.opened:
            if not may_close(self.session, self):
                event.ignore()
                return
            if self.session.active:  # which brings back the work that may need saving
                self.page_tabs.show_page(self.playground)
            if not self.files.document.may_discard():
                event.ignore()
                return
            Window.opened.remove(self)
            self.workspace.close()
