"""This module lets a lecturer cover a part of any view with a question mark, and uncover it.

A view finds its curtain through the window that it is in, so a chart obeys it wherever it is put.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from slt_core.curtain.charts import Cover
from slt_gui.state.curtain import Curtain
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import button, literal

_PROPERTY = "curtain"

CoverableParts = Callable[[], Mapping[str, str]]
"""This gives the names of a view's parts, with their titles."""


def hang_curtain(window: QWidget, curtain: Curtain) -> None:
    """Makes every view in the window obey this curtain."""
    window.setProperty(_PROPERTY, curtain)


def curtain_of(view: QWidget) -> Curtain | None:
    ancestor: QWidget | None = view
    while ancestor:
        if isinstance(found := ancestor.property(_PROPERTY), Curtain):
            return found
        ancestor = ancestor.parentWidget()
    return None


def add_cover_entries(menu: QMenu, curtain: Curtain, parts: Mapping[str, str]) -> None:
    """Adds an entry for each part that is in view. A hidden one's title could give it away."""
    for part, title in parts.items():
        if not curtain.hides(part):
            menu.addAction(literal(f"Cover {title}"), partial(curtain.cover, part))


def parts_on_show(window: QWidget) -> dict[str, str]:
    """Returns the parts of all the views that can be seen in a window."""
    found: dict[str, str] = {}
    for each in window.findChildren(Coverable):
        if each.view.isVisible():
            found |= each.parts()
    return found


class Coverable(QObject):
    """This lists the parts of a view that can be covered, for the View menu to offer."""

    def __init__(self, view: QWidget, parts: CoverableParts) -> None:
        super().__init__(view)
        self.view, self.parts = view, parts


class CoverOnClick(Coverable):
    """This gives a view a context menu that covers its parts, and uncovers one on a click."""

    def __init__(
        self, view: QWidget, parts: CoverableParts, part_at: Callable[[QPoint], str] = lambda _: ""
    ) -> None:
        """`part_at` names the part at a place in the view, or gives "" if there is none."""
        super().__init__(view, parts)
        self._part_at, self._pressed_at = part_at, QPoint()
        view.installEventFilter(self)

    def eventFilter(self, _view: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ContextMenu and isinstance(event, QContextMenuEvent):
            # The mouse's menu waits for the release, as dragging with that button may pan.
            if event.reason() != QContextMenuEvent.Reason.Mouse:
                self._open_menu(event.pos())
            return True
        if kind == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            self._pressed_at = event.position().toPoint()
            return False
        if kind == QEvent.Type.MouseButtonRelease and isinstance(event, QMouseEvent):
            place = event.position().toPoint()
            if (place - self._pressed_at).manhattanLength() < QApplication.startDragDistance():
                self._click(event.button(), place)
        return False

    def _click(self, pressed: Qt.MouseButton, place: QPoint) -> None:
        curtain, part = curtain_of(self.view), self._part_at(place)
        if pressed == Qt.MouseButton.RightButton:
            self._open_menu(place)
        elif curtain and part and curtain.hides(part):
            curtain.uncover(part)

    def _open_menu(self, place: QPoint) -> None:
        if not (curtain := curtain_of(self.view)):
            return
        parts, pointed = self.parts(), self._part_at(place)
        menu = QMenu(self.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if pointed and curtain.hides(pointed):
            menu.addAction("Uncover", partial(curtain.uncover, pointed))
        add_cover_entries(menu, curtain, {pointed: parts[pointed]} if pointed in parts else parts)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(self.view.mapToGlobal(place))


def cover_as_a_whole(view: QWidget, part: str, title: str) -> None:
    """Lets a view that shows one part, such as a tile, be covered and uncovered by the mouse."""
    CoverOnClick(view, lambda: {part: title}, lambda _: part)


class QuestionMarks(QObject):
    """This lays a row of buttons over a view, one for each curve or line that is covered in it."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._shown: tuple[tuple[Cover, ...], QRect, bool] = (), QRect(), False
        self.buttons: list[QPushButton] = []

    def show_covers(self, covers: Iterable[Cover], area: QRect, *, centred: bool = False) -> None:
        """Puts the buttons in the area's top left corner, or in its middle."""
        wanted = tuple(covers), area, centred
        if wanted == self._shown or not (wanted[0] or self.buttons):
            return
        if wanted[::2] != self._shown[::2]:
            self._make_buttons(wanted[0], size=40 if centred else 18)
        self._shown, gap = wanted, current_theme().px(6)
        for position, made in enumerate(self.buttons):
            corner = area.topLeft() + QPoint(gap + position * (made.width() + gap), gap)
            made.move(area.center() - made.rect().center() if centred else corner)

    def _make_buttons(self, covers: Sequence[Cover], size: int) -> None:
        theme = current_theme()
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = []
        for cover in covers:
            made = button("?", "Uncover what is hidden here.", partial(self._uncover, cover.part))
            made.setParent(self._view)
            made.setAccessibleName("Uncover")
            colour = theme.colour(cover.colour).name()
            made.setStyleSheet(
                f"QPushButton {{ color: {colour}; border: 2px solid {colour}; padding: 0; "
                f"font-size: {theme.px(size)}px; font-weight: 700; min-width: 0 }}"
            )
            made.setFixedSize(theme.px(size * 1.7), theme.px(size * 1.7))
            made.show()
            self.buttons.append(made)

    def _uncover(self, part: str) -> None:
        if curtain := curtain_of(self._view):
            curtain.uncover(part)
