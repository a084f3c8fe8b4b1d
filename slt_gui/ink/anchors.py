"""An anchor ties a stroke of ink to what it was drawn on, so that the two move together."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QScrollArea,
    QSplitterHandle,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from slt_gui.widgets.plot_widget import PlotWidget
from slt_gui.widgets.rich_text import Prose

_CONTROLS = (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QSplitterHandle,
    QTabBar,
    QTextEdit,
)


@dataclass(frozen=True)
class Anchor:
    """This is the widget that a stroke began on, with the stroke's own coordinates."""

    widget: QWidget
    surface: QWidget
    """The ink is painted over this widget, which is `widget` or holds it, and ends at its edge."""
    to_widget: Callable[[], QTransform]
    """This gives the present map from the stroke's coordinates to the pixels of `widget`."""
    subject: object = None
    """For a plot, this is what it showed when the stroke began."""

    def is_on_show(self) -> bool:
        widget = self.widget
        return isValid(widget) and (
            not isinstance(widget, PlotWidget) or widget.subject() == self.subject
        )

    def to_surface(self) -> QTransform:
        corner = self.widget.mapTo(self.surface, QPointF())
        return self.to_widget() * QTransform.fromTranslate(corner.x(), corner.y())


def pane_at(window: QWidget, point: QPointF) -> QWidget | None:
    """Returns the widget that ink at this point would be on, or None over a control."""
    widget = window.childAt(point.toPoint())
    for each in _lineage(widget):
        if isinstance(each, _CONTROLS) or each.property("role") == "finder":
            return None
    return widget


def anchor_at(widget: QWidget, point: QPointF) -> Anchor:
    """Anchors ink to a plot's coordinates, to a letter of a text, or else to the widget's box."""
    if isinstance(widget, PlotWidget):
        return Anchor(widget, widget, lambda: _plot_to_pixels(widget), widget.subject())
    scrolled = (each for each in _lineage(widget) if _is_scrolled(each))
    surface = next(scrolled, widget.window())
    if isinstance(widget, Prose):
        letter = widget.letter_at(point)
        return Anchor(widget, surface, lambda: _moved_to(widget.place_of_letter(letter)))
    return Anchor(widget, surface, lambda: _box_to_pixels(widget))


def _lineage(widget: QWidget | None) -> list[QWidget]:
    return [widget, *_lineage(widget.parentWidget())] if widget else []


def _is_scrolled(widget: QWidget) -> bool:
    return any(isinstance(a, QScrollArea) and a.widget() is widget for a in _lineage(widget))


def _moved_to(place: QPointF) -> QTransform:
    return QTransform.fromTranslate(place.x(), place.y())


def _box_to_pixels(widget: QWidget) -> QTransform:
    return QTransform.fromScale(max(widget.width(), 1), max(widget.height(), 1))


def _plot_to_pixels(plot: PlotWidget) -> QTransform:
    if not (area := plot.plot_area()):
        return _box_to_pixels(plot)
    width, height = area.pixel_size
    x, y = area.to_pixels(0.0, 0.0)
    return QTransform(1 / width, 0, 0, -1 / height, x, y)
