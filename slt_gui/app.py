"""The `slt-explorer` command."""

import argparse
import logging
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from slt_core import __version__, sources
from slt_gui.diagnostics import start_log
from slt_gui.window import Window


def application() -> QApplication:
    """The one that is running, or a new one."""
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    app = QApplication(["slt-explorer"])
    app.setApplicationName("SLT Explorer")
    app.setApplicationVersion(__version__)
    app.setStyle("Fusion")
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="slt-explorer", description="Opens the window.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a scene or a table")
    parser.add_argument("--version", action="version", version=f"SLT Explorer {__version__}")
    options = parser.parse_args(arguments)
    start_log()
    app, window = application(), Window(sources.opening_scene())
    sys.excepthook = lambda _kind, error, _trace: window.report_failure(error)
    window.show()
    window.start(options.file)
    return _leave(app.exec())


def _leave(status: int) -> int:
    """A compilation cannot be interrupted, and would crash an interpreter that shut down."""
    if any(thread.daemon for thread in threading.enumerate()):
        logging.shutdown()
        os._exit(status)
    return status
