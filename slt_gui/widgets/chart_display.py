"""A chart display shows any chart description, with a crosshair, a zoom and hidden names."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from slt_core.charts.links import LitPoints
from slt_core.common.memo import Memo
from slt_core.figure import Chart, Layer
from slt_core.io.chart_csv import chart_csv
from slt_gui.plots.area import PlotArea
from slt_gui.plots.charts.axes import ChartAxes, unplaced
from slt_gui.plots.charts.chart import draw_chart
from slt_gui.plots.charts.crosshair import draw_crosshair
from slt_gui.plots.charts.layout import ChartLayout, lay_out
from slt_gui.plots.charts.links import draw_lit_marks, points_at
from slt_gui.plots.charts.readout import ChartReading, read_chart
from slt_gui.plots.charts.state import WHOLE_CHART, ChartState, subject_of
from slt_gui.plots.panels import HelpMark, Paragraph
from slt_gui.state.pointing import Pointing
from slt_gui.style.theme import Theme, current_theme
from slt_gui.widgets.build import button
from slt_gui.widgets.chart_buttons import BUTTON_SIDE
from slt_gui.widgets.plot_widget import PlotWidget

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool, PlotView

_NOTICE_MS = 2500


class ChartDisplay(PlotWidget):
    """It holds what is shown and draws it. `ChartView` adds the mouse and the keyboard."""

    pointed = Signal()
    """The crosshair has moved or gone, so `readout` has changed."""
    changed = Signal()
    """Its chart, its state or its staleness has changed."""

    def __init__(self, own_theme: Theme | None = None) -> None:
        super().__init__()
        self.theme = own_theme or current_theme()
        self.chart: Chart | None = None
        self.state = WHOLE_CHART
        self.stale = False
        self.has_legend = True
        self.crosshair: QPointF | None = None
        """The pixel that is being read."""
        self.pointing: Pointing | None = None
        self._has_lit_marks = False
        self.notice = ""
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self._end_notice)
        self.reset_button: QPushButton | None = None
        self._layout, self._contents = Memo[ChartLayout](), Memo[None]()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(600, 480)

    def show_chart(self, chart: Chart) -> None:
        before, self.chart = self.chart, chart
        self.set_state(self.state.carried_over(before, chart) if before else self.state)

    def set_stale(self, stale: bool) -> None:
        if stale != self.stale:
            self.stale = stale
            self._announce_change()

    def set_state(self, state: ChartState) -> None:
        self.state = state
        if state.ranges and not self.reset_button:
            help = "Show the whole chart (V)."
            self.reset_button = button("Reset view", help, self.reset_view)
            self.reset_button.setParent(self)
            self.reset_button.setStyleSheet(f"padding: 0 {self.theme.px(6)}px")
            self.reset_button.setFixedHeight(self.theme.px(BUTTON_SIDE))
            self.reset_button.adjustSize()
        if self.reset_button:
            self._place_reset_button()
            self.reset_button.setVisible(state.ranges is not None)
        self._announce_change()

    def _announce_change(self) -> None:
        self.redraw()
        self._share_pointing()
        self.changed.emit()

    def show_notice(self, text: str) -> None:
        """Writes a sentence over the chart for a moment, and has a screen reader say it."""
        self.notice = text
        self._notice_timer.start()
        self.say(text)
        self.redraw()

    def _end_notice(self) -> None:
        self.notice = ""
        self.redraw()

    def say(self, text: str) -> None:
        """Has a screen reader speak the text."""
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def link_through(self, pointing: Pointing) -> None:
        """Has this chart and the others that share `pointing` light each other's points."""
        self.pointing = pointing
        pointing.changed.connect(self._follow_pointing)

    @property
    def lit_points(self) -> LitPoints | None:
        """The points that another view is pointing at, if this chart has marks for any points."""
        if not self.pointing or self.stale or not self._is_linked:
            return None
        return self.pointing.lit_in(self)

    @property
    def _is_linked(self) -> bool:
        return self.chart is not None and any(layer.link for layer in self.chart.layers)

    def _share_pointing(self) -> None:
        if not self.pointing:
            return
        lit = None
        if self.crosshair is not None and not self.stale and self._is_linked and self.plot:
            lit = points_at(self.shown_layers, self.plot, self.crosshair)
        self.pointing.point_at(lit, self)

    def _follow_pointing(self) -> None:
        if self._has_lit_marks or self.lit_points:
            self.redraw()

    def show_all(self) -> None:
        self.set_state(replace(self.state, hidden=frozenset()))

    def reset_view(self) -> None:
        self.set_state(replace(self.state, ranges=None))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_reset_button()

    def _place_reset_button(self) -> None:
        """Puts it in the plot's own corner, since the title may need the whole line above."""
        if (reset := self.reset_button) and self.state.ranges and (axes := self.plot):
            left = max(int(axes.rect.right()) - reset.width() - 2, 0)
            reset.move(left, int(axes.rect.top()) + 2)

    def set_crosshair(self, point: QPointF | None) -> None:
        if point is not None or self.crosshair is not None:
            self.crosshair = point
            self.redraw()
            self._share_pointing()
            self.pointed.emit()

    @property
    def chart_layout(self) -> ChartLayout | None:
        if not (chart := self.chart):
            return None
        size, state, legend = QSizeF(self.size()), self.state, self.has_legend
        return self._layout.get(
            (chart, size, state, legend),
            lambda: lay_out(chart, size, self.theme, state, legend=legend),
        )

    @property
    def plot(self) -> ChartAxes | None:
        """Where the present chart's values lie in the widget."""
        return layout.axes if (layout := self.chart_layout) else None

    def plot_area(self) -> PlotArea | None:
        return axes.area if (axes := self.plot) else None

    def subject(self) -> object:
        return subject_of(self.chart) if self.chart else None

    @property
    def shown_layers(self) -> list[Layer]:
        return self.state.shown_layers(self.chart) if self.chart else []

    @property
    def readout(self) -> ChartReading | None:
        """What the crosshair reads. A stale chart is not read, as its numbers no longer hold."""
        if self.crosshair is None or self.stale or not (axes := self.plot):
            return None
        return read_chart(self.shown_layers, axes, self.crosshair)

    @property
    def help_mark(self) -> QRectF:
        size, side = HelpMark(self.theme).size, self.theme.px(BUTTON_SIDE)
        left = self.width() - side - size.width() - self.theme.px(7)
        return QRectF(QPointF(left, 2 + (side - size.height()) // 2), size)

    def csv(self) -> str:
        """Returns the chart's numbers, without those that are hidden or zoomed out of view."""
        assert self.chart
        window = None
        if ranges := self.state.ranges:
            (left, right), (bottom, top), x, y = *ranges, self.chart.x, self.chart.y
            window = (
                (unplaced(left, x), unplaced(right, x)),
                (unplaced(bottom, y), unplaced(top, y)),
            )
        return chart_csv(self.chart, self.shown_layers, window)

    def draw(self, view: PlotView) -> None:
        if not (layout := self.chart_layout):
            view.plots(0, self.theme)
            view.keep_still(None)
            return
        (plot,) = view.plots(1, self.theme)
        key = layout, self.stale, view.pixel_ratio
        self._contents.get(key, lambda: draw_chart(plot, layout, self.theme, stale=self.stale))
        view.keep_still(key)
        with plot.overlay as pool:
            self.draw_overlay(pool, layout.axes)

    def draw_overlay(self, pool: ItemPool, axes: ChartAxes) -> None:
        """Draws what follows the pointer and the focus, over the chart."""
        pool.panel(HelpMark(self.theme), self.help_mark.topLeft())
        self._has_lit_marks = self.lit_points is not None
        if lit := self.lit_points:
            draw_lit_marks(pool, self.shown_layers, lit, axes, self.theme)
        if readout := self.readout:
            below_buttons = QRectF(self.rect()).adjusted(0, self.theme.px(BUTTON_SIDE), 0, 0)
            draw_crosshair(pool, readout, axes, below_buttons, self.theme)
        if self.notice:
            notice = Paragraph(self.notice, self.width() - 8, self.theme, fill=self.theme.selected)
            pool.panel(notice, QPointF((self.width() - notice.size.width()) / 2, axes.rect.top()))
