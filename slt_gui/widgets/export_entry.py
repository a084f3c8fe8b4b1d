"""This module lets any chart or table offer, on a right click, to export itself."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QWidget

from slt_gui.plots.subjects import Subject


class ExportRequests(QObject):
    """A window has one of these as its child, through which its views ask to be exported."""

    made = Signal(object)
    """It carries the `Subject`."""


def add_export_entry(menu: QMenu, view: QWidget, subject: Subject | None) -> None:
    """Adds an entry that exports the subject. Without a subject, the entry is disabled."""
    ancestor: QWidget | None = view
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    while ancestor and not ancestor.findChild(ExportRequests, options=direct):
        ancestor = ancestor.parentWidget()
    if ancestor and (requests := ancestor.findChild(ExportRequests, options=direct)):
        entry = menu.addAction("Export…", lambda: requests.made.emit(subject))
        entry.setEnabled(subject is not None)


def export_on_right_click(
    table: QAbstractScrollArea, subject: Callable[[], Subject | None]
) -> None:
    def open_menu(position: QPoint) -> None:
        menu = QMenu(table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_export_entry(menu, table, subject())
        menu.popup(table.viewport().mapToGlobal(position))

    table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    table.customContextMenuRequested.connect(open_menu)
