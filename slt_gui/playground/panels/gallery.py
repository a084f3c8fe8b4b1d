"""This module offers the sources of points as tiles with pictures."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from slt_core.data.geometry import Box
from slt_core.figure import Chart, Dots, Scale
from slt_core.generators import GENERATORS, Generator
from slt_core.io.tables import BUNDLED
from slt_core.scene import Scene
from slt_gui.plots.charts.figure import chart_thumbnails
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import described, with_role

_COLUMNS = 5


class Gallery(QWidget):
    """This shows a tile for each source of points, and marks the one in use."""

    generator_chosen = Signal(str)
    table_chosen = Signal(str)
    open_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tiles: dict[str, QToolButton] = {}
        self._has_icons = False
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(current_theme().px(4))
        for name, kind in GENERATORS.items():
            tile = self._add(
                name, kind.title, f"{kind.title}. {kind.about}", self.generator_chosen.emit
            )
            tile.setIconSize(QSize(1, 1) * current_theme().px(38))
        for name in BUNDLED:
            title = name.replace("_", " ").capitalize()
            tile = self._add(
                name, title, f"{title}: real data, from scikit-learn.", self.table_chosen.emit
            )
            tile.setText(title.replace(" ", "\n"))
        help = "Open a table or a scene (Ctrl+O). You can also drop a file, or paste cells."
        self._add("", "Open", help, lambda _: self.open_chosen.emit()).setText("Open…")

    def _add(self, name: str, title: str, help: str, choose: Callable[[str], None]) -> QToolButton:
        tile = with_role(described(_Tile(), title, help), "tile")
        tile.setCheckable(True)
        tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tile.setFixedHeight(current_theme().px(42))
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tile.clicked.connect(lambda: choose(name))
        self._grid.addWidget(tile, *divmod(len(self.tiles), _COLUMNS))
        self.tiles[name] = tile
        return tile

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._has_icons:  # they need pyqtgraph, which the first paint must not wait for
            self._has_icons = True
            QTimer.singleShot(0, self, self._draw_icons)

    def _draw_icons(self) -> None:
        charts = [_sample_chart(kind()) for _, kind in GENERATORS.items()]
        icons = chart_thumbnails(charts, QSize(108, 108), 1, replace(current_theme(), zoom=1))
        for name, icon in zip(GENERATORS, icons, strict=True):
            self.tiles[name].setIcon(QIcon(icon))

    def hide_tables(self) -> None:
        for name, tile in self.tiles.items():
            tile.setVisible(name in GENERATORS)

    def show_scene(self, scene: Scene) -> None:
        current = scene.generator.name if scene.generator else scene.table_name or None
        for name, tile in self.tiles.items():
            tile.setChecked(name == current)


class _Tile(QToolButton):
    """This button shows a picture of one source's points."""

    def nextCheckState(self) -> None:
        """The scene says which tile is current; a click alone does not."""


def _sample_chart(generator: Generator) -> Chart:
    if "spread" in generator.settings():  # at this size the usual scatter hides the shape
        generator = generator.updated(spread=generator.settings()["spread"] * 0.6)
    points = generator.sample(150, seed=1)
    xy = points.xy * 2  # doubled, so that the box hugs the points
    box = Box.around(xy)
    x, y = (
        Scale("", (centre - 0.95 * box.half, centre + 0.95 * box.half)) for centre in (box.x, box.y)
    )
    layers = (
        Dots(xy[points.labels == k, 0], xy[points.labels == k, 1], 6.7, colour=k)
        for k in points.classes().tolist()
    )
    return Chart(x, y, tuple(layers))
