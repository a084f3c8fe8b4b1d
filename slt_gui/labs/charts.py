"""This widget arranges a lab's charts, and lays a notice over them when there is one."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_core.figure import Chart
from slt_gui.labs.panels import edit_lab
from slt_gui.state.pointing import Pointing
from slt_gui.state.store import Store
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import label
from slt_gui.widgets.chart_view import ChartView

# Left, top, right and bottom of each chart, in hundredths, by how many there are.
_ARRANGEMENTS = {
    0: [],
    1: [(0, 0, 100, 100)],
    2: [(0, 0, 54, 100), (54, 0, 100, 100)],
    3: [(0, 0, 56, 100), (56, 0, 100, 50), (56, 50, 100, 100)],
    4: [(0, 0, 50, 50), (50, 0, 100, 50), (0, 50, 50, 100), (50, 50, 100, 100)],
}


class Charts(QWidget):
    """It lets the charts' handles edit the lab, and links the points that the charts share."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._pointing = Pointing(self)
        self.views = [self._view(store) for _ in range(max(_ARRANGEMENTS))]
        self._count = 0
        self.notice = label(wrap=True)
        self.notice.setParent(self)
        theme = current_theme()
        self.notice.setStyleSheet(
            f"background: {theme.notice}; border: 1px solid {theme.line}; border-radius: 5px; "
            f"padding: {theme.px(5)}px"
        )
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _view(self, store: Store) -> ChartView:
        view = ChartView()
        view.setParent(self)
        view.hide()
        view.link_through(self._pointing)
        view.changed.connect(lambda: view.setAccessibleName(view.chart.title if view.chart else ""))
        view.grabbed.connect(lambda: store.begin("Drag"))
        view.dropped.connect(store.end)
        view.moved.connect(
            lambda k, i, x, y: edit_lab(store, "Move", lambda lab: lab.moved(k, i, x, y))
        )
        view.pressed.connect(lambda k, i: edit_lab(store, "Switch", lambda lab: lab.pressed(k, i)))
        view.added.connect(lambda k, x, y: edit_lab(store, "Add", lambda lab: lab.added(k, x, y)))
        view.removed.connect(lambda k, i: edit_lab(store, "Remove", lambda lab: lab.removed(k, i)))
        return view

    def show_charts(self, charts: Sequence[Chart], notice: str, *, stale: bool) -> None:
        for view, chart in zip(self.views, charts, strict=False):
            if chart is not view.covers.whole:
                view.show_chart(chart)
            view.set_stale(stale)
        if (len(charts), notice) != (self._count, self.notice.text()):
            self._count = len(charts)
            self.notice.setText(notice)
            self._arrange()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        for view, (left, top, right, bottom) in zip(
            self.views, _ARRANGEMENTS[self._count], strict=False
        ):
            x, y = width * left // 100, height * top // 100
            view.setGeometry(QRect(x, y, width * right // 100 - x, height * bottom // 100 - y))
        for position, view in enumerate(self.views):
            view.setVisible(position < self._count)
        px, metrics = current_theme().px, self.notice.fontMetrics()
        wide = min(metrics.horizontalAdvance(self.notice.text()) + px(30), width * 9 // 10)
        top = px(66) if self._count else height // 3
        self.notice.setGeometry((width - wide) // 2, top, wide, self.notice.heightForWidth(wide))
        self.notice.setVisible(bool(self.notice.text()))
