"""These functions write a figure, which is anything that can paint itself, as PNG, SVG or PDF."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from slt_core.common.errors import InputError
from slt_core.io.files import write_atomically
from slt_core.sources import check_range
from slt_gui.plots.svg_text import portable

FORMATS = (".png", ".svg", ".pdf")
DPI_LIMITS = (48, 600)
SCREEN_DPI = 96
DEFAULT_DPI = 2 * SCREEN_DPI
PAGE_HINTS = (
    QPainter.RenderHint.Antialiasing
    | QPainter.RenderHint.SmoothPixmapTransform
    | QPainter.RenderHint.LosslessImageRendering
)
_MOST_PIXELS = 50_000_000


@dataclass(frozen=True)
class Figure:
    """A figure has a size, and can paint itself on any thread and any device."""

    size: QSize
    """In pixels of 1/96 inch."""
    paint: Callable[[QPainter], None]


def side_by_side(figures: Sequence[Figure], columns: int = 3) -> Figure:
    return in_a_grid(figures, 2 if len(figures) == 4 else min(columns, len(figures)))


def in_a_grid(figures: Sequence[Figure], columns: int) -> Figure:
    width, height = max(f.size.width() for f in figures), max(f.size.height() for f in figures)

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


def check_target(path: Path, dpi: int, formats: Sequence[str] = FORMATS) -> None:
    if path.suffix.lower() not in formats:
        raise InputError(f"{path.name} must end in {', '.join(formats)}")
    check_range("the resolution", dpi, *DPI_LIMITS)


def figure_file(figure: Figure, path: Path, dpi: int) -> bytes:
    """Returns the content for that path, in the format that its suffix names."""
    check_target(path, dpi)
    writers = {".png": lambda: to_png(figure, dpi), ".svg": lambda: to_svg(figure)}
    return writers.get(path.suffix.lower(), lambda: to_pdf_pages([figure]))()


def save_figure(figure: Figure, path: Path, dpi: int = DEFAULT_DPI) -> None:
    write_atomically(path, figure_file(figure, path, dpi))


def _paint(figure: Figure, painter: QPainter, scale: float = 1.0) -> None:
    painter.save()
    painter.setRenderHints(PAGE_HINTS)
    painter.scale(scale, scale)
    painter.fillRect(QRectF(0, 0, figure.size.width(), figure.size.height()), Qt.GlobalColor.white)
    figure.paint(painter)
    painter.restore()


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def to_image(figure: Figure, dpi: float) -> QImage:
    size = figure.size * (dpi / SCREEN_DPI)
    if size.width() * size.height() > _MOST_PIXELS:
        raise InputError(
            f"The picture would have {size.width():,} by {size.height():,} pixels, and the limit "
            f"is {_MOST_PIXELS:,} in all. Choose a lower resolution or a smaller size."
        )
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        _paint(figure, painter, dpi / SCREEN_DPI)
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
    with QPainter(generator) as painter:
        _paint(figure, painter)
    return portable(bytes(buffer.data().data()).decode()).encode()


def to_pdf_pages(figures: Iterable[Figure]) -> bytes:
    """Writes each figure, as it comes, on a page of the first one's size."""
    buffer, figures = _buffer(), iter(figures)
    first = next(figures)
    writer, points = QPdfWriter(buffer), QSizeF(first.size) * (72 / SCREEN_DPI)
    writer.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    writer.setResolution(SCREEN_DPI)
    writer.setCreator("SLT Explorer")
    with QPainter(writer) as painter:
        _paint(first, painter)
        for figure in figures:
            writer.newPage()
            _paint(figure, painter)
    return bytes(buffer.data().data())
