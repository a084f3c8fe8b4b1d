"""An anchor ties a stroke of ink to what it was drawn on, so that the two move together."""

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
    subject: object = None
    """For a plot, this is what it showed when the stroke began."""
    letter: int = 0
    """For a text, this is the position of the letter on which the stroke began."""

    def is_on_show(self) -> bool:
        widget = self.widget
        return isValid(widget) and (
            not isinstance(widget, PlotWidget) or widget.subject() == self.subject
        )

    def to_surface(self) -> QTransform:
        """Returns the present map from the stroke's coordinates to the surface's pixels."""
        return self._to_widget() * _moved_to(self.widget.mapTo(self.surface, QPointF()))

    def _to_widget(self) -> QTransform:
        """Ink follows a plot's coordinates, a letter of a text, or else the widget's box."""
        widget = self.widget
        if isinstance(widget, Prose):
            return _moved_to(widget.place_of_letter(self.letter))
        if isinstance(widget, PlotWidget) and (area := widget.plot_area()):
            width, height = area.pixel_size
            return QTransform(1 / width, 0, 0, -1 / height, *area.to_pixels(0.0, 0.0))
        return QTransform.fromScale(max(widget.width(), 1), max(widget.height(), 1))


def pane_at(window: QWidget, point: QPointF) -> QWidget | None:
    """Returns the widget that ink at this point would be on, or None over a control."""
    widget = window.childAt(point.toPoint())
    on_control = any(isinstance(each, _CONTROLS) for each in _lineage(widget))
    return None if on_control or is_in_search(widget) else widget


def is_in_search(widget: QWidget | None) -> bool:
    """Says whether it is part of the panel that Ctrl+K opens, which keeps the mouse and Esc."""
    return any(each.property("role") == "finder" for each in _lineage(widget))


def anchor_at(widget: QWidget, point: QPointF) -> Anchor:
    """Returns the anchor for a stroke that begins at this pixel of the widget."""
    if isinstance(widget, PlotWidget):
        return Anchor(widget, widget, subject=widget.subject())
    surface = next(filter(_is_scrolled, _lineage(widget)), widget.window())
    return Anchor(
        widget, surface, letter=widget.letter_at(point) if isinstance(widget, Prose) else 0
    )


def _lineage(widget: QWidget | None) -> list[QWidget]:
    return [widget, *_lineage(widget.parentWidget())] if widget else []


def _is_scrolled(widget: QWidget) -> bool:
    return any(isinstance(a, QScrollArea) and a.widget() is widget for a in _lineage(widget))


def _moved_to(place: QPointF) -> QTransform:
    return QTransform.fromTranslate(place.x(), place.y())
