"""This hook runs before PyInstaller's start-up script, and points it at the archive of modules.

PyInstaller would embed a copy of that archive in each of the two programs.
"""

import os
import sys

# pathlib is in the archive, so it cannot be imported yet.
sys._pyinstaller_pyz = os.path.join(sys._MEIPASS, "modules.pyz")  # type: ignore[attr-defined] # noqa: PTH118
