"""While presenting, the stage fills one display, and another one, if any, has the notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QGuiApplication, QPainter, QPen, QPixmap, QScreen
from PySide6.QtWidgets import QWidget

from slt_gui.lessons.session.session import LessonSession
from slt_gui.playground.tabs.builders import import_all_tabs
from slt_gui.stage.tab_choices import TabChoices, choices_in
from slt_gui.state.jobs import close_jobs
from slt_gui.state.workspace import Workspace
from slt_gui.style.appearance import appearance
from slt_gui.style.theme import Theme, current_theme, set_theme
from slt_gui.widgets.dialog import hand_over_dialogs

if TYPE_CHECKING:
    from slt_gui.presenter.projection import Projection


class Presenter(QObject):
    """This starts and stops presenting, and follows displays that come and go."""

    starting = Signal()
    """It is about to start, so what is on screen should now be put on the stage."""
    ending = Signal()
    """It is about to stop, so the window's tabs should now be given the `tab_choices`."""
    changed = Signal()
    """It has started or stopped, or has a new projection for another display or theme."""

    def __init__(self, workspace: Workspace, session: LessonSession, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window, self._session = workspace, window, session
        self.projection: Projection | None = None
        self.tab_choices: dict[str, TabChoices] = {}
        """What was chosen in the tabs, on its way from one set of widgets to the next."""
        self._wanted = ""
        self._built_for: object = None
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # Queued, so that Qt has finished moving the windows off a display that has gone.
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self.refresh, Qt.ConnectionType.QueuedConnection)

    @property
    def active(self) -> bool:
        return self.projection is not None

    def display(self) -> QScreen:
        """The chosen display while it is there, or else one that the window is not on."""
        screens, own = QGuiApplication.screens(), self._window.screen()
        chosen = [screen for screen in screens if self._wanted and screen.name() == self._wanted]
        others = [screen for screen in screens if screen is not own]
        return [*chosen, *others, own][0]

    @property
    def has_own_screen(self) -> bool:
        return self.display() is not self._window.screen()

    def toggle(self) -> None:
        if self.active:
            self.stop()
        else:
            self.start()

    def start(self, display: str | None = None) -> None:
        self._wanted = self._wanted if display is None else display
        if not self.projection:
            import_all_tabs()
            self.starting.emit()
            QGuiApplication.setOverrideCursor(Qt.CursorShape.ArrowCursor)
        self._project()

    def refresh(self) -> None:
        """Follows a change of the displays or of the theme."""
        if not self.projection:
            return
        if self._conditions() == self._built_for:
            set_theme(self._theme())  # the appearance may have set the everyday one again
        else:
            self._project()

    def _theme(self) -> Theme:
        size = self.display().geometry().size()
        return appearance().projector_theme(size.width(), size.height())

    def _conditions(self) -> object:
        screen = self.display()
        return screen.name(), screen.geometry(), self.has_own_screen, self._theme()

    def _project(self) -> None:
        """Opens a new window, since one that is full screen cannot be moved at once on macOS."""
        from slt_gui.presenter.projection import Projection  # slow to import

        old, screen, theme = self.projection, self.display(), self._theme()
        training_step, self._built_for = self._workspace.scene.step, self._conditions()
        if old:
            self._dismantle(old)
        set_theme(theme)
        self.projection = projection = Projection(
            self._session, self._window, self.tab_choices, with_controls=not self.has_own_screen
        )
        projection.closed.connect(self.stop)
        set_theme(appearance().everyday_theme())
        self.changed.emit()  # the lecturer's own screen keeps the everyday size
        set_theme(theme)
        QGuiApplication.changeOverrideCursor(_pointer())
        projection.setScreen(screen)
        projection.setGeometry(screen.geometry())
        if old and not old.black.isHidden():
            projection.toggle_blank()
        projection.showFullScreen()
        projection.activateWindow()
        screen.geometryChanged.connect(projection.display_changed)
        projection.display_changed.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        if old:
            old.close()
        self._resume_training(training_step)

    def _dismantle(self, projection: Projection) -> None:
        projection.closed.disconnect(self.stop)
        self.tab_choices = choices_in(projection.stage.panes.tabs)
        self._workspace.store.end()
        projection.stage.hide()
        hand_over_dialogs(projection, self._window)
        close_jobs(projection)
        projection.deleteLater()

    def _resume_training(self, step: int | None) -> None:
        """A replay ends when its tab is hidden, so the tab that takes over is given its place."""
        if step is not None and self._workspace.scene.step is not None:
            self._workspace.store.set_step(step)

    def blank(self) -> None:
        if self.projection:
            self.projection.toggle_blank()

    def stop(self) -> None:
        if projection := self.projection:
            self.projection, training_step = None, self._workspace.scene.step
            QGuiApplication.restoreOverrideCursor()
            self._dismantle(projection)
            projection.close()
            set_theme(appearance().everyday_theme())
            self.ending.emit()
            self.changed.emit()
            self._resume_training(training_step)
            self._window.activateWindow()


def _pointer() -> QCursor:
    """A halo that the back row can find."""
    theme = current_theme()
    radius = min(theme.px(22), 60)
    pixmap, halo = QPixmap(2 * radius, 2 * radius), QColor("#ffd400")
    centre = QPointF(radius, radius)
    pixmap.fill(Qt.GlobalColor.transparent)
    halo.setAlphaF(0.35)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.error), 2.5))
        painter.setBrush(halo)
        painter.drawEllipse(centre, radius - 2, radius - 2)
        painter.setBrush(QColor(theme.error))
        painter.drawEllipse(centre, 1.5, 1.5)
    return QCursor(pixmap, radius, radius)
