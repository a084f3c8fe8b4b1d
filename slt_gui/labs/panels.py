"""This module holds the parts of a lab's page other than its charts."""

import functools
from collections.abc import Callable, Collection

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from slt_core.common.formatting import counted
from slt_core.curtain.outcomes import first_covered_sentence, parts_of_findings, tile_part
from slt_core.labs import Lab, lab_of, open_lab
from slt_core.labs.base import Changes, Number
from slt_core.scene import Scene
from slt_gui.labs.line_breaks import unbroken
from slt_gui.state.store import Store
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import STALE_OPACITY, Theme, current_theme
from slt_gui.widgets.build import button, column, described, empty
from slt_gui.widgets.covers import CoverOnClick, curtain_of
from slt_gui.widgets.form import ChosenSettings, SpecForm
from slt_gui.widgets.painted import PaintedWidget
from slt_gui.widgets.readout import Readout

_NUMBER_SIZE, _LABEL_SIZE, _READING_SIZE = 23, 12.5, 15
_NUMBER_HEIGHT, _LABEL_HEIGHT, _READING_HEIGHT = 33, 20, 59


def edit_lab(store: Store, name: str, changes: Callable[[Lab], Changes]) -> None:
    def edit(scene: Scene) -> Scene:
        lab = lab_of(scene)
        return open_lab(scene, lab.name, **changes(lab)) if lab else scene

    store.apply(name, edit)


class LabButtons(QWidget):
    """It has a button for each of a lab's actions, in rows of `across`."""

    def __init__(self, store: Store, across: int) -> None:
        super().__init__()
        self._store, self._across = store, across
        self.buttons: dict[str, QPushButton] = {}
        self._titles: dict[str, str] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(current_theme().px(6))

    def show_actions(self, lab: Lab | None, keys: Collection[str]) -> None:
        actions = {key: lab.actions()[key] for key in keys} if lab else {}
        titles = {key: action.title for key, action in actions.items()}
        if titles != self._titles:
            self._titles = titles
            empty(self._grid)
            self.buttons = {k: button(a.title, a.help, self._doer(k)) for k, a in actions.items()}
            for position, made in enumerate(self.buttons.values()):
                line, place = divmod(position, self._across)
                is_last = position == len(actions) - 1  # it fills the rest of its row
                span = min(self._across, len(actions)) - place if is_last else 1
                self._grid.addWidget(made, line, place, 1, span)
        self.setVisible(bool(actions))

    def _doer(self, key: str) -> Callable[[], None]:
        return lambda: edit_lab(
            self._store, self._titles[key], lambda lab: lab.actions()[key].changes
        )


class LabControls(QWidget):
    """It has all the settings of a lab's view, and the buttons of its actions."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.form = SpecForm(store, lambda scene, changes: open_lab(scene, scene.lab, **changes))
        self._actions = LabButtons(store, across=2)
        self.setLayout(column(self.form, self._actions, spacing=6))

    @property
    def buttons(self) -> dict[str, QPushButton]:
        return self._actions.buttons

    def show_lab(self, lab: Lab) -> None:
        idle = lab.idle_settings() | {"view"}
        chosen = {key: control for key, control in lab.controls().items() if key not in idle}
        self.form.show_spec(ChosenSettings(chosen=chosen, values=lab.settings()))
        self._actions.show_actions(lab, lab.actions())


class DrawPanel(QWidget):
    """It has the buttons that draw once, draw many times and clear, and it counts the draws."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, theme = store, current_theme()
        self.buttons = {key: button("", "", self._doer(key)) for key in ("once", "many", "clear")}
        self.count = Readout(theme.font(12), theme.muted)
        self.setLayout(column(*self.buttons.values(), self.count, spacing=3, margins=(6, 2)))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_lab(self, lab: Lab) -> None:
        actions = lab.draw_actions()
        for key, action in actions.items():
            if (made := self.buttons[key]).text() != action.title:
                described(made, action.title, action.help).setText(action.title)
            made.setEnabled(bool(action.changes))
        self.count.show_text(f"{counted(lab.draws, 'draw')} counted")
        self.setVisible(bool(actions))

    def _doer(self, key: str) -> Callable[[], None]:
        return lambda: edit_lab(
            self._store, self.buttons[key].text(), lambda lab: lab.draw_actions()[key].changes
        )


class Findings(PaintedWidget):
    """This shows a lab's numbers in large type, and says what they mean.

    It paints them itself, so that a drag lays nothing out.
    """

    def __init__(self) -> None:
        super().__init__()
        self.numbers: list[Number] = []
        self.reading, self.stale = "", False
        self._has_reading = True
        self._heights = 0, 0
        """The room for the numbers' labels, and that for the reading."""
        self.forget_room()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Findings")
        CoverOnClick(self, lambda: parts_of_findings(self.numbers, self.reading), self._part_at)

    def _part_at(self, place: QPoint) -> str:
        curtain = curtain_of(self)
        if not (curtain and self.numbers):
            return ""
        if place.y() > current_theme().px(_NUMBER_HEIGHT + 9) + self._heights[0]:
            return first_covered_sentence(curtain.hidden)
        position = min(place.x() * len(self.numbers) // self.width(), len(self.numbers) - 1)
        return tile_part(self.numbers[position], curtain.hidden)

    def show_findings(self, numbers: Collection[Number], reading: str, *, stale: bool) -> None:
        self.numbers, self.reading, self.stale = [n for n in numbers if n.label], reading, stale
        spoken = [f"{number.label}: {number.shown}." for number in self.numbers]
        self.setAccessibleDescription(" ".join([*spoken, reading]))
        self._make_room()
        self.update()

    def leave_room_for_reading(self, wanted: bool) -> None:
        """A lesson's step may leave the reading out, and then the charts get its room."""
        if wanted != self._has_reading:
            self._has_reading = wanted
            self.forget_room()

    def forget_room(self) -> None:
        """Lets it shrink. Otherwise it only grows, so that the charts stay still under a drag."""
        theme = current_theme()
        # A projector's type has no smaller size to fall back on, so it gets just what it needs.
        usual = theme.px(_LABEL_HEIGHT), theme.px(_READING_HEIGHT) * self._has_reading
        self._heights = (0, 0) if theme.smallest_text else usual
        self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.forget_room()

    def _make_room(self) -> None:
        theme, px = current_theme(), current_theme().px
        labels, reading = self._heights
        if theme.smallest_text:
            metrics, width = QFontMetrics(theme.font(_LABEL_SIZE)), self.width() - px(26)

            def height(text: str, width: int) -> int:
                return metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height()

            each = width // max(len(self.numbers), 1) - px(8) - 8
            labels = max([labels, *(height(number.label, each) for number in self.numbers)])
            reading = max(reading, height(unbroken(self.reading), width))
        self._heights = labels, reading
        self.setFixedHeight(px(_NUMBER_HEIGHT + 12) + labels + reading)

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, px = current_theme(), current_theme().px
        room = QRectF(self.rect()).adjusted(px(12) + 0.5, px(4) + 0.5, -px(4), 0)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(STALE_OPACITY if self.stale else 1.0)
            width = room.width() // max(len(self.numbers), 1)
            figure, tall = px(_NUMBER_HEIGHT), px(_NUMBER_HEIGHT + 3) + self._heights[0]
            for i, number in enumerate(self.numbers):
                tile = QRectF(room.left() + i * width, room.top(), width - px(8), tall)
                painter.setPen(QColor(theme.line))
                painter.drawRoundedRect(tile, 7, 7)
                painter.setPen(text_colour(number.colour, theme))
                above = tile.adjusted(4, px(2), -4, figure + px(2) - tall)
                write_fitted(painter, above, number.shown, _NUMBER_SIZE, bold=True)
                painter.setPen(QColor(theme.muted))
                write_fitted(
                    painter, tile.adjusted(4, figure, -4, -px(2)), number.label, _LABEL_SIZE
                )
            painter.setPen(QColor(theme.ink))
            below = room.adjusted(0, tall + px(3), -px(8), 0)
            write_fitted(painter, below, unbroken(self.reading), _READING_SIZE, centred=False)


def write_fitted(
    painter: QPainter,
    room: QRectF,
    text: str,
    size: float,
    *,
    bold: bool = False,
    centred: bool = True,
) -> None:
    """In smaller type if it would not fit."""
    across = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
    flags = across | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
    painter.setFont(_fitting_font(text, room.width(), room.height(), size, bold, current_theme()))
    painter.drawText(room, flags, text)


@functools.lru_cache(maxsize=128)
def _fitting_font(
    text: str, width: float, height: float, size: float, bold: bool, theme: Theme
) -> QFont:
    room = QRectF(0, 0, width, height)
    for smaller in range(int(size) - 8):
        font = theme.font(size - smaller, bold=bold)
        needed = QFontMetricsF(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
        if needed.height() <= height and needed.width() <= width:
            break
    return font
