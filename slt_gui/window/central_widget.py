"""The central widget fills the window with the pages or, while presenting, with the notes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from slt_core.lessons.step_controls import TabId
from slt_core.panes import PANES
from slt_gui.files.importer import Importer
from slt_gui.labs.page import LabsPage
from slt_gui.lessons.menu import LessonsMenu
from slt_gui.lessons.page import LessonsPage
from slt_gui.lessons.session.session import LessonSession
from slt_gui.playground.commands import Commands
from slt_gui.playground.page import Playground
from slt_gui.playground.panels.data import DataPanel
from slt_gui.playground.tabs import TABS
from slt_gui.playground.toolbar import command_button
from slt_gui.presenter.controller import Presenter
from slt_gui.stage.tab_choices import TabChoices, choices_in, take_choices
from slt_gui.state.jobs import close_jobs
from slt_gui.state.staged_controls import CANVAS, TUNE, Arrangement, with_canvas
from slt_gui.state.workspace import Workspace
from slt_gui.style.appearance import appearance
from slt_gui.style.sheet import apply_theme
from slt_gui.style.theme import current_theme
from slt_gui.window.page_tabs import PageTabs
from slt_gui.window.view_menu import ViewMenu

if TYPE_CHECKING:
    from slt_gui.presenter.notes_screen import NotesScreen
    from slt_gui.stage.panes import PaneArea


@dataclass(frozen=True)
class WindowServices:
    """These are the parts of a window that outlive its pages."""

    workspace: Workspace
    session: LessonSession
    presenter: Presenter
    commands: Commands
    importer: Importer
    lessons_menu: LessonsMenu
    view_menu: ViewMenu


class CentralWidget(QStackedWidget):
    """This holds the pages, and builds them again for each new theme.

    That is needed because widgets read the theme only as they are built.
    """

    def __init__(self, window: QMainWindow, parts: WindowServices) -> None:
        super().__init__(window)
        self._window, self._parts, self._closed = window, parts, False
        self.notes_screen: NotesScreen | None = None
        self._build_pages()
        parts.workspace.store.changed.connect(self._follow)
        parts.workspace.closing.connect(self._close)
        parts.session.page_wanted.connect(self._show_wanted_page)
        parts.session.view_panes = self._panes_in_front
        parts.workspace.staged.changed.connect(self._follow)
        parts.presenter.starting.connect(self._stage_the_page)
        parts.presenter.ending.connect(self._take_tab_choices)
        parts.presenter.changed.connect(self._follow_presenter)
        appearance().changed.connect(self._restyle)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._paint_notes_if_seen)

    def turn_to_scene(self) -> None:
        if not self._parts.session.active:
            self.page_tabs.show_page(
                self.labs if self._parts.workspace.scene.lab else self.playground
            )

    def _build_pages(self) -> None:
        parts, self._theme = self._parts, current_theme()
        apply_theme(self._window, self._theme)
        present = command_button(parts.view_menu.present, "Full screen, for a class.")
        self.page_tabs = page_tabs = PageTabs(present, self._window.menuBar())
        self.playground = Playground(parts.workspace, parts.commands)
        self.labs = LabsPage(parts.workspace)
        self.lessons = LessonsPage(parts.session, parts.lessons_menu)
        page_tabs.add_page("Playground", self.playground, self.playground.header)
        page_tabs.add_page("Labs", self.labs, self.labs.toolbar)
        page_tabs.add_page("Lessons", self.lessons, self.lessons.toolbar)
        self.setCurrentIndex(self.addWidget(page_tabs))
        self._serve(self.playground.data)
        page_tabs.tabs.currentChanged.connect(self._tell_session)
        page_tabs.tabs.currentChanged.connect(self._follow)
        self._follow()
        self.playground.canvas.setFocus()

    def _serve(self, data: DataPanel) -> None:
        importer = self._parts.importer
        data.gallery.open_chosen.connect(importer.browse)
        data.gallery.table_chosen.connect(importer.open_bundled)
        data.columns_wanted.connect(importer.choose_again)
        data.distribution_wanted.connect(self._parts.commands.to_distribution.trigger)

    def _tell_session(self) -> None:
        self._parts.session.set_in_front(self.page_tabs.page is self.lessons)

    def _show_wanted_page(self, page: str) -> None:
        self.page_tabs.show_page(getattr(self, page))

    def _follow(self) -> None:
        parts, page = self._parts, self.page_tabs.page
        if parts.workspace.store.dragging:
            return
        for data in self._data_panels():
            data.columns.setVisible(parts.importer.can_choose_again)
        on_stage = parts.presenter.active or page is self.lessons
        panes = (
            parts.workspace.staged.panes if on_stage else with_canvas(parts.workspace.scene.pane)
        )
        is_in_front = on_stage or page is self.playground
        parts.commands.set_canvas_seen(is_in_front and CANVAS in panes)
        if is_in_front and any(pane in PANES for pane in panes):  # it shows the sample too
            parts.commands.resample.setEnabled(True)

    def _data_panels(self) -> list[DataPanel]:
        projection = self._parts.presenter.projection
        if projection and self.notes_screen:
            return [self.notes_screen.controls.data, projection.stage.all_controls.data]
        return [self.playground.data]

    def show_chart(self, tab_id: str) -> None:
        """Shows a tab's chart on the stage if that is in front, and otherwise in the playground."""
        if self._parts.presenter.active or self._parts.session.active:
            self._parts.workspace.staged.show_beside(tab_id)
        elif tab_id in PANES:
            self.page_tabs.show_page(self.playground)
            self._parts.workspace.store.set_pane(tab_id)
        else:
            self.page_tabs.show_page(self.playground)
            self.playground.dock.open(tab_id)

    def _panes_in_front(self) -> tuple[str, ...]:
        """Names the panes that are on show, so that a step made from this view keeps them."""
        workspace, dock = self._parts.workspace, self.playground.dock
        if self._parts.presenter.active or self._parts.session.active:
            return workspace.staged.panes
        if self.page_tabs.page is not self.playground:
            return ()
        if workspace.scene.pane:
            return with_canvas(workspace.scene.pane)
        return with_canvas(dock.current_id) if dock.isVisible() else ()

    def _stage_the_page(self) -> None:
        """Has the projector begin with what the page in front shows."""
        workspace, dock = self._parts.workspace, self.playground.dock
        if self.page_tabs.page is self.playground:
            tabs = [dock.current_id] if dock.isVisible() else []
            if self.playground.experiments.tuning:
                tabs = [TUNE]
            pane = workspace.scene.pane
            panes = with_canvas(pane) if pane else with_canvas(*tabs)
            has_formula = self.playground.risk.isVisible() and not pane
            if workspace.scene.pinned_scenes and not pane:  # two planes need the whole width
                panes, has_formula = with_canvas(), False
            workspace.staged.arrange(Arrangement(panes, formula=has_formula))
        self._parts.presenter.tab_choices = (
            self._lesson_choices() if self._parts.session.active else self._playground_choices()
        )

    def _playground_choices(self) -> dict[str, TabChoices]:
        tuning = self.playground.experiments.tune_panel
        return choices_in(self.playground.dock.built | ({TUNE: tuning.tuner} if tuning else {}))

    def _lesson_panes(self) -> "PaneArea | None":
        """Returns those of the window's own lesson view, if that has been built and is in use."""
        from slt_gui.stage.panes import PaneArea  # the window starts without it

        return self.lessons.findChild(PaneArea) if self._parts.session.active else None

    def _lesson_choices(self) -> dict[str, TabChoices]:
        panes = self._lesson_panes()
        return choices_in(panes.tabs) if panes else {}

    def _take_tab_choices(self) -> None:
        """Gives the window's tabs what was chosen on the projector, before they are shown again."""
        if self._closed:
            return
        if panes := self._lesson_panes():
            panes.take_choices(self._parts.presenter.tab_choices)
        elif not self._parts.session.active:
            self._give_playground(self._parts.presenter.tab_choices)

    def _give_playground(self, choices: dict[str, TabChoices]) -> None:
        dock, experiments = self.playground.dock, self.playground.experiments
        for tab_id, chosen in choices.items():
            take_choices(experiments.tuner() if tab_id == TUNE else dock.tab(tab_id), chosen)
            if tab_id == TabId.SWEEP:
                dock.sweep([str(setting) for setting in chosen.menus[0]])

    def _turn_to_stage(self) -> None:
        """Has the window go on with what the projector last showed."""
        if not self._parts.session.active:
            self.turn_to_scene()
            panes = self._parts.workspace.staged.panes
            if not self._parts.workspace.scene.lab:
                self._parts.workspace.store.set_pane(next((p for p in panes if p in PANES), ""))
            for pane in panes:
                if pane in TABS:
                    self.playground.dock.open(pane)
            if TUNE in panes and self.page_tabs.page is self.playground:
                self.playground.experiments.start_tuning()

    def _restyle(self) -> None:
        if self._parts.presenter.active:
            self._parts.presenter.refresh()
        elif current_theme() != self._theme and not self._closed:
            self._rebuild_pages()

    def _rebuild_pages(self) -> None:
        """The new pages go on with the same tab, and with all that was chosen in the old tabs."""
        self._parts.workspace.store.end()
        page, tab = self.page_tabs.tabs.currentIndex(), self.playground.dock.bar.currentIndex()
        in_playground, in_lesson = self._playground_choices(), self._lesson_choices()
        was_tuning = self.playground.experiments.tuning
        self._remove(self.page_tabs)
        self._build_pages()
        self._give_playground(in_playground)
        self.playground.dock.bar.setCurrentIndex(tab)
        if was_tuning:
            self.playground.experiments.start_tuning()
        self.page_tabs.tabs.setCurrentIndex(page)
        if panes := self._lesson_panes():
            panes.take_choices(in_lesson)

    def _close(self) -> None:
        self._closed = True
        self._parts.presenter.stop()

    def _remove(self, widget: QWidget) -> None:
        close_jobs(widget)
        self.removeWidget(widget)
        widget.hide()
        widget.deleteLater()

    def _paint_notes_if_seen(self) -> None:
        """On a single display the projection covers them, and painting would only slow a drag."""
        if self.notes_screen:
            seen = self._parts.presenter.has_own_screen or self._window.isActiveWindow()
            self.notes_screen.setUpdatesEnabled(seen)

    def _follow_presenter(self) -> None:
        """Only one canvas is on screen at a time, so the pages give way to the notes screen."""
        parts = self._parts
        if self.notes_screen:
            self._remove(self.notes_screen)
            self.notes_screen = None
        if parts.presenter.active:
            from slt_gui.presenter.notes_screen import NotesScreen

            self.notes_screen = NotesScreen(parts.session, self._window)
            self.notes_screen.end_wanted.connect(parts.presenter.stop)
            for data in self._data_panels():
                self._serve(data)
            self.setCurrentIndex(self.addWidget(self.notes_screen))
            self.notes_screen.setFocus()
            self._paint_notes_if_seen()
        else:
            self._restyle()
            if not self._closed:
                self._turn_to_stage()
            if self.page_tabs.page is self.playground:
                self.playground.canvas.setFocus()
        self._follow()
