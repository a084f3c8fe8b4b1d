"""The parts of a lab's page other than its charts."""

import functools
from collections.abc import Callable, Collection, Mapping
from typing import Any

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QPushButton, QSizePolicy, QWidget

from slt_core.curtain.outcomes import first_covered_sentence, parts_of_findings, tile_part
from slt_core.labs import Lab, lab_of, open_lab
from slt_core.labs.base import Action, Changes, Number, View
from slt_core.scene import Scene
from slt_core.spec import Control, Spec
from slt_gui.state.store import Store
from slt_gui.style.theme import STALE_OPACITY, Theme, current_theme
from slt_gui.widgets.build import button, column, empty, label, row, with_role
from slt_gui.widgets.covers import CoverOnClick, curtain_of
from slt_gui.widgets.form import SpecForm
from slt_gui.widgets.formula import Formula

_STRIP_COLUMNS = 3


def edit_lab(store: Store, name: str, changes: Callable[[Lab], Changes]) -> None:
    def edit(scene: Scene) -> Scene:
        lab = lab_of(scene)
        return open_lab(scene, lab.name, **changes(lab)) if lab else scene

    store.apply(name, edit)


class _Chosen(Spec):
    """Some of a lab's settings, for a form. The others get no widget at all."""

    lab: Any
    chosen: Any

    def controls(self) -> dict[str, Control]:
        return dict(self.chosen)

    def settings(self) -> dict[str, Any]:
        return dict(self.lab.settings())


class LabControls(QWidget):
    """One under the other, or else in a strip."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._forms = [
            SpecForm(store, lambda scene, changes: open_lab(scene, scene.lab, **changes))
            for _ in range(_STRIP_COLUMNS)
        ]
        self.form = self._forms[0]
        self.buttons: dict[str, QPushButton] = {}
        self._titles: dict[str, str] = {}
        self._strip = False
        self._grid, self._hint = QGridLayout(), label(role="muted", wrap=True)
        self._grid.setSpacing(current_theme().px(6))
        forms, self._foot = row(spacing=18), column(self._grid, self._hint, spacing=8)
        for form in self._forms:
            forms.addWidget(form, 1, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(forms, self._foot, spacing=8))

    def show_lab(self, lab: Lab, only: Collection[str] | None, *, strip: bool) -> None:
        def offered(key: str) -> bool:
            return only is None or key in only

        controls, idle = lab.controls(), lab.idle_settings() | {"view"}
        keys = [key for key in controls if key not in idle and offered(key)]
        each = -(-len(keys) // _STRIP_COLUMNS) if strip else len(keys)
        for position, form in enumerate(self._forms):
            share = {key: controls[key] for key in keys[position * each : (position + 1) * each]}
            form.show_spec(_Chosen(lab=lab, chosen=share) if share else None)
            form.setVisible(bool(share))
        actions = {key: action for key, action in lab.actions().items() if offered(key)}
        titles = {key: action.title for key, action in actions.items()}
        if (titles, strip) != (self._titles, self._strip):
            self._titles, self._strip = titles, strip
            self._make_buttons(actions)
        self._hint.setText(lab.current.hint)
        self._hint.setVisible(bool(lab.current.hint))

    def _make_buttons(self, actions: Mapping[str, Action]) -> None:
        empty(self._grid)
        self.buttons = {key: button(a.title, a.help, self._doer(key)) for key, a in actions.items()}
        for position, made in enumerate(self.buttons.values()):
            self._grid.addWidget(made, *((0, position) if self._strip else divmod(position, 2)))
        ways = QBoxLayout.Direction
        self._foot.setDirection(ways.LeftToRight if self._strip else ways.TopToBottom)
        self._foot.setStretch(1, self._strip)

    def _doer(self, key: str) -> Callable[[], None]:
        return lambda: edit_lab(
            self._store, self._titles[key], lambda lab: lab.actions()[key].changes
        )


class StatementCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title, self._idea = label(role="title", wrap=True), label(wrap=True)
        self.formula, self._source = Formula(17), label(role="muted", wrap=True)
        parts = self._title, self._idea, self.formula, self._source
        self.setLayout(column(*parts, spacing=6, margins=(12, 10)))
        with_role(self, "card")

    def show_view(self, view: View) -> None:
        self._title.setText(view.theorem)
        self._idea.setText(
            view.idea.replace(" − ", "\N{NO-BREAK SPACE}−\N{WORD JOINER}\N{NO-BREAK SPACE}")
        )
        self.formula.show_latex(view.formula)
        self._source.setText(view.source)


class Findings(QWidget):
    """The numbers in large type, and what they mean. Painted, so that a drag lays nothing out."""

    def __init__(self) -> None:
        super().__init__()
        self.numbers: list[Number] = []
        self.reading, self.stale = "", False
        self.setFixedHeight(current_theme().px(124))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Findings")
        CoverOnClick(self, lambda: parts_of_findings(self.numbers, self.reading), self._part_at)

    def _part_at(self, place: QPoint) -> str:
        curtain = curtain_of(self)
        if not (curtain and self.numbers):
            return ""
        if place.y() > current_theme().px(62):
            return first_covered_sentence(curtain.hidden)
        position = min(place.x() * len(self.numbers) // self.width(), len(self.numbers) - 1)
        return tile_part(self.numbers[position], curtain.hidden)

    def show_findings(self, numbers: Collection[Number], reading: str, *, stale: bool) -> None:
        self.numbers, self.reading, self.stale = [n for n in numbers if n.label], reading, stale
        spoken = [f"{number.label}: {number.shown}." for number in self.numbers]
        self.setAccessibleDescription(" ".join([*spoken, reading]))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, px = current_theme(), current_theme().px
        room = QRectF(self.rect()).adjusted(px(12) + 0.5, px(4) + 0.5, -px(4), 0)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(STALE_OPACITY if self.stale else 1.0)
            width = room.width() // max(len(self.numbers), 1)
            for i, number in enumerate(self.numbers):
                tile = QRectF(room.left() + i * width, room.top(), width - px(8), px(58))
                painter.setPen(QColor(theme.line))
                painter.drawRoundedRect(tile, 7, 7)
                painter.setPen(theme.colour(number.colour))
                write_fitted(
                    painter, tile.adjusted(4, px(3), -4, -px(20)), number.shown, 23, bold=True
                )
                painter.setPen(QColor(theme.muted))
                write_fitted(painter, tile.adjusted(4, px(34), -4, -px(4)), number.label, 12.5)
            painter.setPen(QColor(theme.ink))
            write_fitted(
                painter, room.adjusted(0, px(63), -px(8), -px(2)), self.reading, 15, centred=False
            )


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
