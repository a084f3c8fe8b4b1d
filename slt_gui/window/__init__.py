"""This package holds the main window, which joins the pages, the menus and the state."""

from slt_gui.window.main import Window

__all__ = ["Window"]
