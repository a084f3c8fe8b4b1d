"""These functions write a figure, which is anything that can paint itself, as PNG, SVG or PDF."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from slt_core.common.errors import InputError
from slt_core.io.files import write_atomically
from slt_core.sources import check_range

FORMATS = (".png", ".svg", ".pdf")
DPI_LIMITS = (48, 600)
SCREEN_DPI = 96
PAGE_HINTS = (
    QPainter.RenderHint.Antialiasing
    | QPainter.RenderHint.SmoothPixmapTransform
    | QPainter.RenderHint.LosslessImageRendering
)
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Figure:
    size: QSize
    """In pixels of 1/96 inch."""
    paint: Callable[[QPainter], None]


def side_by_side(figures: Sequence[Figure], columns: int = 3) -> Figure:
    width, height = max(f.size.width() for f in figures), max(f.size.height() for f in figures)
    columns = 2 if len(figures) == 4 else min(columns, len(figures))

    def paint(painter: QPainter) -> None:
        for position, figure in enumerate(figures):
            painter.save()
            painter.translate(width * (position % columns), height * (position // columns))
            figure.paint(painter)
            painter.restore()

    return Figure(QSize(width * columns, height * -(-len(figures) // columns)), paint)


def start_without_display() -> None:
    if not QApplication.instance():
        QApplication(["slt", "-platform", "offscreen"])


def check_target(path: Path, dpi: int) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path.name} must end in {', '.join(FORMATS)}")
    check_range("the resolution", dpi, *DPI_LIMITS)


def save_figure(figure: Figure, path: Path, dpi: int = 2 * SCREEN_DPI) -> None:
    check_target(path, dpi)
    writers = {".png": lambda: to_png(figure, dpi), ".svg": lambda: to_svg(figure)}
    write_atomically(path, writers.get(path.suffix.lower(), lambda: to_pdf(figure))())


def _paint(figure: Figure, device: QPaintDevice, scale: float = 1.0) -> None:
    with QPainter(device) as painter:
        painter.setRenderHints(PAGE_HINTS)
        painter.scale(scale, scale)
        page = QRectF(0, 0, figure.size.width(), figure.size.height())
        painter.fillRect(page, Qt.GlobalColor.white)
        figure.paint(painter)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def to_image(figure: Figure, dpi: int) -> QImage:
    image = QImage(figure.size * (dpi / SCREEN_DPI), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    _paint(figure, image, dpi / SCREEN_DPI)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    return image


def to_png(figure: Figure, dpi: int) -> bytes:
    buffer = _buffer()
    to_image(figure, dpi).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def to_svg(figure: Figure) -> bytes:
    # Version 1.1, since the tiny profile has no clipping.
    buffer, generator = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(figure.size)
    generator.setViewBox(QRectF(0, 0, figure.size.width(), figure.size.height()))
    generator.setResolution(SCREEN_DPI)
    generator.setTitle("SLT Explorer")
    _paint(figure, generator)
    text = _NOT_IN_XML.sub("\ufffd", bytes(buffer.data().data()).decode())
    # A reader without the app's font should fall back to one like it.
    return text.replace('font-family="Inter"', 'font-family="Inter, sans-serif"').encode()


def to_pdf(figure: Figure) -> bytes:
    buffer = _buffer()
    writer, points = QPdfWriter(buffer), QSizeF(figure.size) * (72 / SCREEN_DPI)
    writer.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    writer.setResolution(SCREEN_DPI)
    writer.setCreator("SLT Explorer")
    _paint(figure, writer)
    return bytes(buffer.data().data())
