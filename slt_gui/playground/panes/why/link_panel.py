"""This module has the panel under the waterfall, which explains the chosen step."""

import html
import re

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent, QTextDocument
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from slt_core.chains.pages import LinkPage
from slt_gui.playground.panes.why.cards import FactCards, styled
from slt_gui.playground.panes.why.inequality import InequalityView
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import button, column, holder, label, row, scrolling, with_role
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.dimming import set_dimmed

NARROW_PANE = 640
_ROOM_FOR_CARDS, _CARD_WIDTH, _ROOMY_WIDTH, _ROOMY_HEIGHT = 1150, 190, 900, 370
_ROOMY_TEXT, _LESSON_TEXT, _SMALLEST_TEXT = 20, 14, 12
_LEAST_ROOM, _MOST_ROOM, _ROOM_IN_A_LESSON = 0.65, 1.2, 0.8
"""These factors scale the type. Beside a lesson's words it must not outweigh them."""


class LinkPanel(QWidget):
    """This panel has a step's inequality and reason on the left, and its picture on the right."""

    turned = Signal(int)
    """The user wants the next step, at 1, or the previous one, at −1."""
    lab_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.page: LinkPage | None = None
        self._theme = current_theme()
        self.heading = label()
        self.inequality, self.chart, self.cards = InequalityView(), ChartView(), FactCards()
        self.text = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setStyleSheet("background: transparent")
        self.text_area = scrolling(self.text, keys_for="The reason for this step")
        self.text_area.viewport().setStyleSheet("background: transparent")
        self.back = button("‹", "Go to the previous step (Page Up).", lambda: self.turned.emit(-1))
        self.back.setAccessibleName("Previous")
        self.next = button(
            "Next ›", "Go to the next step (Page Down).", lambda: self.turned.emit(1)
        )
        self.lab = button("Lab", "Explore this step's idea in a lab.", self.lab_wanted.emit)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.heading, self.lab, self.back, self.next, spacing=4)
        top.setStretch(0, 1)
        self._head = holder(column(top, self.inequality, spacing=2))
        self._head.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cards.setFixedWidth(self._theme.px(_CARD_WIDTH))
        self._pictures = holder(row(self.chart, self.cards, spacing=10))
        for each in (self.chart, self._pictures, self.text_area):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._grid, px = QGridLayout(self), self._theme.px
        self._grid.setContentsMargins(px(12), px(5), px(12), px(5))
        self._grid.setHorizontalSpacing(px(10))
        self._grid.setVerticalSpacing(px(2))
        self._grid.setRowStretch(1, 1)
        self._grid.addWidget(self.text_area, 1, 0)
        for each in (self._head, self._pictures):  # without a parent they would outlive the panel
            each.setParent(self)
            each.hide()
        self._is_narrow: bool | None = None
        self._in_a_lesson, self._largest_text = False, _ROOMY_TEXT
        self.text_area.installEventFilter(self)
        with_role(self, "panel")

    def show_page(self, page: LinkPage, *, in_a_lesson: bool) -> None:
        if (page, in_a_lesson) == (self.page, self._in_a_lesson):
            return
        before, self.page, self._in_a_lesson = self.page, page, in_a_lesson
        self.heading.setText(page.heading)
        self.inequality.show_formula(page.formula, page.captions)
        picture, old = page.illustration, before and before.illustration
        if picture and not (old and old.chart is picture.chart):
            self.chart.setAccessibleName(picture.chart.title or "Picture of this step")
            self.chart.show_chart(picture.chart)
        self.cards.show_cards(picture.cards if picture else ())
        self._arrange()

    def set_stale(self, stale: bool) -> None:
        self.chart.set_stale(stale)
        for part in (self._head, self.text_area, self.cards):
            set_dimmed(part, stale, self._theme.panel)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def eventFilter(self, _text_area: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # which can come after the panel's own
            self._fit_text()
        return False

    def _arrange(self) -> None:
        if not (page := self.page):
            return
        theme, grid = self._theme, self._grid
        is_wide = self.width() >= theme.px(_ROOM_FOR_CARDS)
        is_narrow = self.width() < theme.px(NARROW_PANE)
        if is_narrow != self._is_narrow:  # the inequality then takes the whole width
            self._is_narrow = is_narrow
            for each in (self._head, self._pictures):
                grid.removeWidget(each)
                each.show()
            grid.addWidget(self._head, 0, 0, 1, 2 if is_narrow else 1)
            grid.addWidget(self._pictures, 1 if is_narrow else 0, 1, 1 if is_narrow else 2, 1)
        self.chart.setVisible(page.illustration is not None)
        self.cards.setVisible(is_wide and bool(self.cards.cards))
        grid.setColumnStretch(0, 10 if is_wide else 18)
        grid.setColumnStretch(1, 9 if is_wide else 10)
        room = min(self.height() / _ROOMY_HEIGHT, self.width() / _ROOMY_WIDTH) / theme.zoom
        room = min(max(room, _LEAST_ROOM), _ROOM_IN_A_LESSON if self._in_a_lesson else _MOST_ROOM)
        roomy = max(round(_ROOMY_TEXT * room), _LESSON_TEXT)
        self._largest_text = _LESSON_TEXT if self._in_a_lesson else roomy
        styled(self.heading, 23 * room, "risk", bold=True)
        self.inequality.set_text_size(max(17 * room, 13))
        self.inequality.setFixedHeight(theme.px(room * (96 if is_wide or is_narrow else 82)))
        if head := self._head.layout():
            head.invalidate()
        grid.invalidate()
        grid.activate()
        self._fit_text()

    def _fit_text(self) -> None:
        """Sets the text as large as fits. If even the smallest size does not, it can scroll."""
        if not (page := self.page):
            return
        trial, room = QTextDocument(), self.text_area.size()
        trial.setDefaultFont(self._theme.font())
        trial.setDocumentMargin(0)
        for size in range(self._largest_text, _SMALLEST_TEXT - 1, -1):
            markup = self._markup(page, size)
            trial.setHtml(markup)
            trial.setTextWidth(room.width() - self.text_area.verticalScrollBar().sizeHint().width())
            if trial.size().height() <= room.height():
                break
        self.text.setText(markup)

    def _markup(self, page: LinkPage, size: float) -> str:
        theme, smaller = self._theme, max(0.8 * size, _SMALLEST_TEXT)
        paragraphs = (
            (page.reason, size, theme.ink),
            (page.status, smaller, theme.risk),
            (f"{page.symbols} Source: {page.source}.".strip(), smaller, theme.muted),
        )
        return "".join(
            _paragraph(text, theme.text_px(points), colour)
            for text, points, colour in paragraphs
            if text
        )


def _paragraph(text: str, pixels: int, colour: str) -> str:
    words = re.sub(" ([=±]) ", r"&nbsp;\1&nbsp;", html.escape(text))
    style = f"font-size: {pixels}px; line-height: {round(1.25 * pixels)}px; color: {colour}"
    return f'<p style="margin: 4px 0 0 0; -qt-line-height-type: fixed; {style}">{words}</p>'
