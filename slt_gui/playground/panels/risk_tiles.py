"""This module shows the errors and risks in large type, each on a tile that can be covered."""

from collections.abc import Collection
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from slt_core.common.formatting import risk_text
from slt_gui.state.curtain import Curtain
from slt_gui.state.runner import Runner
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, described, holder, label, row
from slt_gui.widgets.covers import cover_as_a_whole
from slt_gui.widgets.readout import CENTRE, Readout
from slt_gui.widgets.visibility import while_shown

Shape = Literal["tall", "wide", "slim"]
"""A tall tile has its name below its number, and the others beside it. A slim one has no frame, and
only the first word of its name.
"""

_FIGURES = {
    "training_error": ("training\nerror", "ink", "The share of the training points it gets wrong."),
    "holdout_error": ("hold-out\nerror", "holdout", "The share of the hold-out it gets wrong."),
    "true_risk": (
        "true\nrisk",
        "risk",
        "The chance that it errs on a new point. Needs a generator.",
    ),
    "bayes_risk": ("Bayes\nrisk", "bayes", "The least risk of any rule. Needs a generator."),
    "excess_risk": (
        "excess\nrisk",
        "error",
        "The true risk less the Bayes risk: what a perfect rule would save. Needs a generator.",
    ),
}
_ON_FRESH_POINTS = {
    "training_error": (
        "test\nerror",
        "The share of the points on the canvas that it gets wrong. The rule was fixed before they "
        "were drawn, so it was not trained on them.",
    ),
    "holdout_error": (
        "hold-out\nerror",
        "The share that it gets wrong of the hold-out and the points on the canvas together, since "
        "all were drawn after the rule was fixed.",
    ),
}


class RiskReadouts(QWidget):
    """This is a grid of tiles for the training error, the hold-out error and the three risks."""

    def __init__(
        self,
        runner: Runner,
        curtain: Curtain,
        size: float = 16,
        columns: int = len(_FIGURES),
        shape: Shape = "tall",
    ) -> None:
        super().__init__()
        self._runner, self._curtain = runner, curtain
        theme, tiles = current_theme(), QGridLayout()
        tiles.setContentsMargins(0, 0, 0, 0)
        tiles.setSpacing(theme.px(4))
        self.readouts: dict[str, Readout] = {}
        self._grid, self._tiles = tiles, dict[str, QWidget]()
        self.captions: dict[str, QLabel] = {}
        self._is_slim, self._in_one_row = shape == "slim", columns == len(_FIGURES)
        self._are_few = self._on_fresh_points = False
        for key, (name, colour, _) in _FIGURES.items():
            font = theme.font(size, bold=True)
            self.readouts[key] = readout = Readout(font, getattr(theme, colour), align=CENTRE)
            self.captions[key] = caption = label(role="muted")
            if shape == "tall":
                caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
                tile = holder(column(readout, caption, spacing=0, margins=(1, 6)), "card")
            else:
                readout.setFixedWidth(QFontMetrics(font).horizontalAdvance("0.000") + 2)
                margins = (2, 5) if shape == "wide" else (0, 0)
                beside = row(STRETCH, readout, caption, STRETCH, spacing=5, margins=margins)
                tile = holder(beside, "card" if shape == "wide" else "")
            cover_as_a_whole(tile, key, f"the {' '.join(name.split())}")
            self._tiles[key] = tile
            line, place = divmod(len(self.readouts) - 1, columns)
            tiles.addWidget(tile, line, place)
            tiles.setColumnStretch(place, 1)
        self.setLayout(tiles)
        self._name_tiles()
        while_shown(self, self._show, runner.finished, runner.stale_changed, curtain.changed)

    def show_only(self, keys: Collection[str] | None) -> None:
        """Leaves only these tiles in a single row, or with None shows them all."""
        for place, (key, tile) in enumerate(self._tiles.items()):
            shown = keys is None or key in keys
            tile.setVisible(shown)
            self._grid.setColumnStretch(place, int(shown))
        self._are_few = keys is not None and len(keys) < len(_FIGURES) - 1
        self._name_tiles()

    def _name_tiles(self) -> None:
        for key, (name, _, help) in _FIGURES.items():
            if self._on_fresh_points:
                name, help = _ON_FRESH_POINTS.get(key, (name, help))
            in_one_line = name.replace("\n", " ")
            described(self._tiles[key], in_one_line, help)
            self.readouts[key].set_title(in_one_line)
            if self._is_slim:
                self.captions[key].setText(in_one_line if self._are_few else name.split()[0])
            else:
                self.captions[key].setText(name if self._in_one_row else in_one_line)

    def _show(self) -> None:
        frame, stale = self._runner.frame, self._runner.stale
        if (fresh := bool(frame and frame.result.points_role == "test")) != self._on_fresh_points:
            self._on_fresh_points = fresh
            self._name_tiles()
        for key, readout in self.readouts.items():
            hidden = self._curtain.hides(key)
            text = risk_text(getattr(frame.result, key) if frame else None)
            readout.show_text("?" if hidden else text, stale=stale)
