"""The user chooses a lab here, from a menu or from cards with pictures that the labs computed."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QShowEvent,
)
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from slt_core.common.progress import Checkpoint
from slt_core.figure import Chart
from slt_core.labs import LABS, Context, Lab, close_lab, open_lab
from slt_core.scene import Scene
from slt_gui.labs.panels import write_fitted
from slt_gui.plots.charts.figure import chart_thumbnails
from slt_gui.state.jobs import Job, JobContext
from slt_gui.state.store import Store
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, described, holder, row, scrolling
from slt_gui.widgets.cards import CardGrid, point_at

_CARD_WIDTH, _CARD_HEIGHT, _CAPTION = 180, 190, 78
_STEPS_FOR_A_THUMBNAIL = 4


def _open(store: Store, name: str) -> None:
    store.apply(f"Open {LABS[name].title}", lambda scene: open_lab(scene, name))


def _reset(scene: Scene) -> Scene:
    defaults = LABS[scene.lab]().settings()
    del defaults["view"]
    return open_lab(scene, scene.lab, **defaults)


class LabsToolbar(QWidget):
    """This toolbar leads from the open lab to the other labs."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.back = button(
            "All labs", "Back to the gallery.", lambda: store.apply("Close lab", close_lab)
        )
        self.menu = described(
            QComboBox(placeholderText="Choose a lab"), "Lab", "Go to another lab."
        )
        for name, kind in LABS.items():
            self.menu.addItem(kind.title, name)
        self.menu.activated.connect(lambda: _open(store, self.menu.currentData()))
        self.reset = button(
            "Reset", "Put this lab back as it began.", lambda: store.apply("Reset lab", _reset)
        )
        self.undo = button("Undo", "Take back the last step.", store.undo)
        self.redo = button("Redo", "Do it again.", store.redo)
        store.history.canUndoChanged.connect(self.undo.setEnabled)
        store.history.canRedoChanged.connect(self.redo.setEnabled)
        self.undo.setEnabled(store.history.canUndo())
        self.redo.setEnabled(store.history.canRedo())
        self.setLayout(
            row(self.back, self.menu, STRETCH, self.reset, self.undo, self.redo, spacing=4)
        )

    def show_scene(self, scene: Scene) -> None:
        self.menu.setCurrentIndex(self.menu.findData(scene.lab))
        self.back.setEnabled(bool(scene.lab))
        self.reset.setEnabled(scene.lab in scene.labs and _reset(scene) is not scene)


class LabCard(QPushButton):
    """This button shows a lab's question and picture, and opens the lab."""

    def __init__(self, kind: type[Lab]) -> None:
        super().__init__()
        self._kind = kind
        self.chart: Chart | None = None
        self._sketch = QPixmap()
        described(self, kind.title, kind.question).setMinimumHeight(
            current_theme().px(_CARD_HEIGHT)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, px = current_theme(), current_theme().px
        inside = QRectF(self.rect()).adjusted(px(11), px(11), -px(11), -px(4))
        picture = inside.adjusted(0, 0, 0, -px(_CAPTION))
        with QPainter(self) as painter:
            if self.chart:
                painter.drawPixmap(picture.topLeft(), self._sketched(self.chart, picture))
            text = inside.adjusted(0, picture.height() + px(8), 0, 0)
            painter.setPen(QColor(theme.ink))
            heading = QRectF(text.left(), text.top(), text.width(), px(20))
            write_fitted(painter, heading, self._kind.title, 14, bold=True, centred=False)
            painter.setFont(theme.font(12))
            painter.setPen(QColor(theme.muted))
            painter.drawText(
                text.adjusted(0, px(21), 0, 0), Qt.TextFlag.TextWordWrap, self._kind.question
            )

    def _sketched(self, chart: Chart, area: QRectF) -> QPixmap:
        ratio, size = self.devicePixelRatioF(), area.size().toSize()
        if self._sketch.size() != size * ratio:
            small = replace(
                current_theme(), zoom=min(area.height() / 300 + 0.1, 0.7 * current_theme().zoom)
            )
            (self._sketch,) = chart_thumbnails([chart], size, ratio, small)
        return self._sketch


class LabGallery(QWidget):
    """This shows a card for each lab, and computes their pictures while it is on screen."""

    def __init__(self, store: Store, jobs: JobContext) -> None:
        super().__init__()
        self.cards = {name: LabCard(kind) for name, kind in LABS.items()}
        for name, card in self.cards.items():
            card.clicked.connect(lambda _=False, name=name: _open(store, name))
        grid = CardGrid(_CARD_WIDTH)
        grid.show_cards(self.cards.values())
        self.setLayout(column(scrolling(holder(column(grid, margins=(14, 12)), "panel"))))
        self._store, self._last = store, store.scene.lab or next(iter(LABS))
        self._store.changed.connect(self._note_lab)
        self.job = Job(jobs, self)
        self.job.yielded.connect(self._take)

    def _note_lab(self) -> None:
        if self._store.scene.lab:
            self._last = self._store.scene.lab

    def showEvent(self, _event: QShowEvent) -> None:
        point_at(self.cards[self._last])
        if missing := [name for name, card in self.cards.items() if not card.chart]:
            self.job.start(lambda checkpoint: _thumbnails(missing, checkpoint))

    def hideEvent(self, _event: QHideEvent) -> None:
        self.job.cancel()

    def _take(self, charts: dict[str, Chart]) -> None:
        for name, chart in charts.items():
            if not self.cards[name].chart:
                self.cards[name].chart = chart
                self.cards[name].update()


def _thumbnails(names: list[str], checkpoint: Checkpoint) -> Iterator[dict[str, Chart]]:
    charts: dict[str, Chart] = {}
    for name in names:
        outcomes = LABS[name]().run(Context(Scene(), checkpoint))
        *_, last = itertools.islice(outcomes, _STEPS_FOR_A_THUMBNAIL)
        charts = charts | {name: last.charts[0]}
        yield charts
