"""In presenter mode the stage fills one display. Another, if there is one, has the notes."""

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QGuiApplication, QPainter, QPen, QPixmap, QScreen
from PySide6.QtWidgets import QWidget

from slt_gui.lessons.session.session import LessonSession
from slt_gui.presenter.projection import Projection
from slt_gui.state.workspace import Workspace
from slt_gui.style.appearance import appearance
from slt_gui.style.theme import current_theme, set_theme

_USUAL_HEIGHT = 768


class Presenter(QObject):
    """This starts and ends presenter mode, and chooses the display for it."""

    changed = Signal()
    """It has started or stopped, or the displays have changed under it."""

    def __init__(self, workspace: Workspace, session: LessonSession, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window, self._session = workspace, window, session
        self.projection: Projection | None = None
        self._wanted = ""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # Queued, so that Qt has finished moving the windows off a display that has gone.
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._displays_changed, Qt.ConnectionType.QueuedConnection)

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
            self.projection = Projection(self._workspace, self._session, self._window)
            self.projection.closed.connect(self.stop)
            QGuiApplication.setOverrideCursor(Qt.CursorShape.ArrowCursor)
        self.refresh()

    def refresh(self) -> None:
        if not (projection := self.projection):
            return
        set_theme(appearance().everyday_theme())
        self.changed.emit()  # the presenter's own screen keeps the everyday size
        screen = self.display()
        size = screen.geometry().size()
        enlarged = max(size.height() / _USUAL_HEIGHT, 1.0)
        set_theme(appearance().theme_for(size.width(), size.height(), enlarged))
        QGuiApplication.changeOverrideCursor(_pointer())
        projection.fill(with_controls=not self.has_own_screen)
        if projection.screen() is not screen or not projection.isVisible():
            projection.setWindowState(Qt.WindowState.WindowNoState)
            projection.setScreen(screen)
            projection.setGeometry(screen.geometry())
        projection.showFullScreen()
        projection.activateWindow()

    def _displays_changed(self) -> None:
        self.refresh()

    def blank(self) -> None:
        if self.projection:
            self.projection.toggle_blank()

    def stop(self) -> None:
        if projection := self.projection:
            self.projection = None
            QGuiApplication.restoreOverrideCursor()
            projection.close()
            projection.dismantle()
            projection.deleteLater()
            set_theme(appearance().everyday_theme())
            self.changed.emit()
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
