"""This module writes the icon in the format that each system wants.

It runs in the build's environment.
"""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from project import ICON


def write_icons(folder: Path) -> None:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(folder / "icon.png"))
    with Image.open(folder / "icon.png") as picture:
        picture.save(folder / "icon.ico")
        picture.save(folder / "icon.icns")
