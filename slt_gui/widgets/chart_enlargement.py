"""An enlargement lays a second view of a chart over the whole window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from slt_gui.widgets.build import STRETCH, button, column, label, row, with_role
from slt_gui.widgets.chart_buttons import menu_button

if TYPE_CHECKING:
    from slt_gui.widgets.chart_view import ChartView

_FORWARDED = ("clicked", "grabbed", "moved", "dropped", "pressed", "added", "removed")


class Enlargement(QWidget):
    """It keeps its large `view` in step with the original, and passes the user's edits back.

    The original stays where it is, so whatever owns it goes on updating it as if nothing had
    happened. The enlargement ends when the original is hidden, as by a turn of the page.
    """

    def __init__(self, original: ChartView, view: ChartView) -> None:
        window = original.window()
        super().__init__(window.centralWidget() if isinstance(window, QMainWindow) else window)
        self._original, self.view = original, view
        self.heading = label(role="title")
        help = "Put the chart back in its place (F or Esc)."
        self.back = button("Put back", help, original.toggle_enlarged)
        menus = [each.menu() for each in original.actions() if each.isVisible()]
        buttons = [menu_button(menu) for menu in menus if isinstance(menu, QMenu)]
        bar = row(self.heading, STRETCH, *buttons, self.back, margins=(8, 0))
        self.setLayout(column(bar, view, margins=(8, 8)))
        with_role(self, "paper")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        view.addActions(original.actions())
        view.setToolTip(original.toolTip())
        for name in _FORWARDED:
            getattr(view, name).connect(getattr(original, name))
        self._follow_original()
        original.changed.connect(self._follow_original)
        view.changed.connect(self._follow_view)
        original.destroyed.connect(self.deleteLater)
        host = self.parentWidget()
        assert host
        host.installEventFilter(self)
        self.setGeometry(host.rect())
        self.show()
        view.setFocus()

    def dismiss(self) -> None:
        self._original.changed.disconnect(self._follow_original)
        self.hide()
        self.deleteLater()

    def _follow_original(self) -> None:
        original, view = self._original, self.view
        name = original.accessibleName()
        view.setAccessibleName(name)
        self.heading.setText("" if original.chart and original.chart.title == name else name)
        view.blockSignals(True)  # or its state would be sent back half made
        if (chart := original.covers.whole) and chart is not view.covers.whole:
            view.show_chart(chart)
        view.set_state(original.state)
        view.set_stale(original.stale)
        view.blockSignals(False)

    def _follow_view(self) -> None:
        if self.view.state != self._original.state:
            self._original.set_state(self.view.state)

    def eventFilter(self, host: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(host, QWidget):
            self.setGeometry(host.rect())
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F):
            self._original.toggle_enlarged()
        else:
            event.ignore()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Keeps Tab away from the controls that are covered."""
        options = Qt.FindChildOption.FindDirectChildrenOnly
        children = self.findChildren(QWidget, options=options)
        stops = [each for each in children if each.focusPolicy() != Qt.FocusPolicy.NoFocus]
        here = next((k for k, each in enumerate(stops) if each.hasFocus()), 0)
        stops[(here + (1 if forwards else -1)) % len(stops)].setFocus()
        return True
