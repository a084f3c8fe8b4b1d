"""This module gives a window its Find command, and tells the search how to show things there."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from slt_gui.style.icons import icon
from slt_gui.widgets.actions import action

if TYPE_CHECKING:
    from slt_gui.find.entry import Entry
    from slt_gui.window.main import Window


def find_action(window: "Window") -> QAction:
    made = action(window, "Find anything…", "Ctrl+K", lambda: _toggle_panel(window))
    made.setObjectName("find")
    made.setIcon(icon("search"))
    return made


def entries_of(window: "Window") -> Iterator["Entry"]:
    """Lists everything that can be found from this window, as it is now."""
    from slt_gui.find.catalogue import Catalogue, Views
    from slt_gui.find.commands import command_entries

    open_table = window.files.importer.open_bundled
    views = Views(window.show_scene, window.show_chart, window.show_bound, open_table)
    yield from Catalogue(window.workspace, window.session, views).entries()
    # The catalogue has the overlays, where they also work while a lab hides the canvas.
    yield from command_entries(
        window, [window.find_command, *window.commands.overlay_actions.values()]
    )


def _toggle_panel(window: "Window") -> None:
    from slt_gui.find.panel import FindPanel

    # A lecturer who is working on their own screen searches there, out of the class's sight.
    in_private = window.presenter.has_own_screen and window.isActiveWindow()
    host = window if in_private else window.front_widget()
    if shown := [panel for panel in host.findChildren(FindPanel) if panel.isVisible()]:
        shown[0].dismiss()
    else:
        window.workspace.store.end()
        FindPanel(host, lambda: entries_of(window), projected=host is not window)
