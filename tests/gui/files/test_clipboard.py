"""Copying something must not make the process crash when it ends."""

import os
import subprocess
import sys


def test_a_process_without_a_display_ends_cleanly_after_copying():
    code = (
        "from PySide6.QtCore import QMimeData; from PySide6.QtWidgets import QApplication;"
        "from slt_gui.widgets.clipboard import copy_to_clipboard;"
        "app = QApplication([]); content = QMimeData(); content.setText('a');"
        "copy_to_clipboard(content); assert app.clipboard().text() == 'a'"
    )
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    assert subprocess.run([sys.executable, "-c", code], env=environment).returncode == 0
