"""This form chooses what a step's picture consists of, what it adds later, and what it carries."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from slt_core.curtain.parts import READING
from slt_core.lessons.flow.carrying import CARRIED
from slt_core.lessons.flow.display import (
    PANE_NAMES,
    RISK_TILES,
    Addition,
    usable_panes,
)
from slt_core.lessons.flow.limits import MOST_ADDITIONS, MOST_MOVES
from slt_core.lessons.model import LessonStep
from slt_core.lessons.step_controls import FIRST_TOOLS
from slt_core.scene import OVERLAYS
from slt_gui.lessons.fields import captioned
from slt_gui.lessons.forms.changes import StepChanges
from slt_gui.lessons.forms.hides import coverable_parts
from slt_gui.lessons.forms.lists import RowList, TextRow, TickList
from slt_gui.widgets.build import STRETCH, button, column, described, holder, label, row
from slt_gui.widgets.chooser import Chooser

_ADDED = {"panes": "Pane", "tiles": "Tile", "layers": "Layer", "uncovers": "Uncover"}
_CHARTS = {0: "All of them", **{number: f"Only chart {number}" for number in (1, 2, 3)}}
_TOOLS = {"": "As usual", **{name: name.capitalize() for name in FIRST_TOOLS}}


class AdditionRow(TextRow):
    """This row edits a further paragraph of the set-up, and ticks what appears with it."""

    def __init__(self, changes: StepChanges, addition: Addition | None = None) -> None:
        help = "The student presses Continue to read this."
        super().__init__(changes, "addition", help, addition.text if addition else "")
        self._ticked = [f"{kind} {name}" for kind in _ADDED for name in getattr(addition, kind, ())]
        self.appears = TickList("Appears with it", "Tick what this paragraph brings.", most=5)
        self.appears.chosen.connect(self._tick)
        self.parts.insertWidget(1, self.appears)

    def offer(self, titles: dict[str, dict[str, str]]) -> None:
        """`titles` has, for each kind of thing that can be added, their names and titles."""
        listed = {
            f"{kind} {name}": f"{noun}: {title}"
            for kind, noun in _ADDED.items()
            for name, title in titles[kind].items()
        }
        self.appears.show_items(listed, self._ticked)

    def addition(self, text: str) -> Addition:
        pairs = [each.split(" ", 1) for each in self._ticked]
        named = {kind: tuple(name for of, name in pairs if of == kind) for kind in _ADDED}
        return Addition(text=text, **named)

    def _tick(self, ticked: tuple[str, ...]) -> None:
        self._ticked = list(ticked)
        self.edited.emit()


class PictureForm(QWidget):
    """It edits the panes, tiles, layers and additions, a proof's strip and what is carried."""

    def __init__(self, changes: StepChanges) -> None:
        super().__init__()
        self._changes, self._session = changes, changes.session
        self.panes = [
            Chooser(name, "A picture of the step.", self._keep_panes)
            for name in ("First pane", "Second pane")
        ]
        self.chart = Chooser(
            "The lab's charts", "Which of them are shown.", self._keep_panes, _CHARTS
        )
        name = "Offer the lab's theorem"
        help = "Switch this off if the theorem uses symbols that the lesson has not introduced."
        self.theorem = described(QCheckBox(name), name, help)
        self.theorem.clicked.connect(self._keep_panes)
        self.tiles = TickList("Tiles", "Tick the numbers that stand with the picture.", most=6)
        self.layers = TickList("Layers", "Tick what the canvas draws.", most=6)
        help = "A further paragraph of the set-up, which may bring a pane, a tile or a layer."
        self.additions = RowList(
            "Add a paragraph", help, partial(AdditionRow, changes), MOST_ADDITIONS
        )
        self._move_row = partial(TextRow, changes, "move", "A short formula, such as $\\le 2R$.")
        help = "The moves of a proof stand in a strip above the picture."
        self.strip = RowList("Add a move", help, self._move_row, MOST_MOVES)
        self.marked = Chooser("This step's move", "It is marked in the strip.", self._keep_strip)
        help = "Use the last strip that an earlier step has."
        self.copy_strip = button("Take the earlier strip", help, self._copy_strip)
        help = "These come from the student's own work on the step before, if there is any."
        self.carry = TickList("Carried on from the step before", help)
        help = "The step begins with this tool, if the drawing tools are among its controls."
        self.tool = Chooser("First tool", help, self._keep_tool, _TOOLS)
        self._of_lab = holder(column(captioned(self.chart), self.theorem, spacing=8))
        self._of_canvas = holder(column(captioned(self.layers), captioned(self.tool), spacing=8))
        self.setLayout(
            column(
                row(*map(captioned, self.panes)),
                self._of_lab,
                captioned(self.tiles),
                self._of_canvas,
                label("ADDED ONE AT A TIME", "heading"),
                self.additions,
                label("THE MOVES OF A PROOF", "heading"),
                self.strip,
                row(self.marked, self.copy_strip, STRETCH),
                captioned(self.carry),
                spacing=8,
            )
        )
        self.tiles.chosen.connect(self._keep_tiles)
        self.layers.chosen.connect(self._keep_layers)
        self.additions.edited.connect(self._keep_additions)
        self.strip.edited.connect(self._keep_strip)
        self.carry.chosen.connect(lambda parts: changes.change_or_complain(carry=tuple(parts)))
        for source in (self._session, self._session.workspace.lab_readouts):
            source.changed.connect(self._show_choices)

    def showEvent(self, _event: QShowEvent) -> None:
        self._show_choices()

    def show_step(self, step: LessonStep) -> None:
        changes = self._changes
        self.additions.show_rows(
            AdditionRow(
                changes, each.model_copy(update={"text": changes.shown(f"addition {k}", each.text)})
            )
            for k, each in enumerate(step.additions, 1)
        )
        self._show_strip(step.strip)
        self._show_choices()

    def _show_strip(self, strip: tuple[str, ...]) -> None:
        shown = self._changes.shown
        self.strip.show_rows(
            self._move_row(shown(f"move {k}", each)) for k, each in enumerate(strip, 1)
        )

    def _tile_titles(self, step: LessonStep) -> dict[str, str]:
        if not step.scene.lab:
            return RISK_TILES
        numbers = self._session.workspace.lab_readouts.numbers.values()
        tiles = {f"lab.{each.key}": each.label for each in numbers if each.label}
        return tiles | {READING: "the sentences below the tiles"}

    def _show_choices(self) -> None:
        if not (self.isVisible() and (step := self._session.step)):
            return
        display, lab, tiles = step.display, bool(step.scene.lab), self._tile_titles(step)
        panes = {name: title for name, title in PANE_NAMES.items() if lab or name != "lab"}
        for menu, blank, chosen in zip(
            self.panes, ("As usual", "None"), (*display.panes, "", ""), strict=False
        ):
            menu.offer({"": blank, **panes})
            menu.choose(chosen)
        self.panes[1].setEnabled(bool(display.panes))
        self.chart.choose(display.chart)
        self.theorem.setChecked(display.theorem)
        self.tool.choose(step.tool)
        self._of_lab.setVisible(lab)
        self._of_canvas.setVisible(not lab)
        self.tiles.show_items(tiles, tiles if display.tiles is None else display.tiles)
        self.layers.show_items(OVERLAYS, step.scene.overlays)
        titles = {"panes": panes, "tiles": tiles, "layers": {} if lab else OVERLAYS}
        for each in self.additions.rows:
            each.offer(titles | {"uncovers": coverable_parts(step, self)})
        moves = {number: f"This is move {number}" for number in range(1, len(step.strip) + 1)}
        self.marked.offer({0: "No move is marked", **moves})
        self.marked.choose(step.move)
        self.marked.setVisible(bool(step.strip))
        self.copy_strip.setVisible(not self.strip.rows and bool(self._earlier_strip()))
        self.carry.show_items(CARRIED, step.carry)

    def _keep_panes(self) -> None:
        if step := self._session.step:
            chosen = [menu.value for menu in self.panes] if self.panes[0].value else []
            panes, chart = usable_panes(chosen, step.scene), self.chart.value or None
            theorem = self.theorem.isChecked()
            display = replace(step.display, panes=panes, chart=chart, theorem=theorem)
            self._changes.change_or_complain(display=display)

    def _keep_tiles(self, tiles: tuple[str, ...]) -> None:
        if step := self._session.step:
            self._changes.change_or_complain(display=replace(step.display, tiles=tuple(tiles)))

    def _keep_layers(self, layers: tuple[str, ...]) -> None:
        if step := self._session.step:
            self._changes.change_or_complain(source=replace(step.scene, overlays=frozenset(layers)))

    def _keep_tool(self) -> None:
        self._changes.change_or_complain(tool=self.tool.value)

    def _keep_additions(self) -> None:
        changes, step = self._changes, self._session.step
        if not step:
            return
        changes.forget("addition ")
        additions = tuple(
            each.addition(changes.kept(f"addition {k}", each.summary()))
            for k, each in enumerate(self.additions.rows, 1)
        )
        display = step.display
        if display.tiles is None and any(each.tiles for each in additions):
            display = replace(display, tiles=tuple(self._tile_titles(step)))  # so that one can wait
        changes.change_or_complain(additions=additions, display=display)

    def _keep_strip(self) -> None:
        changes = self._changes
        changes.forget("move ")
        written = filter(None, (each.summary() for each in self.strip.rows))
        strip = tuple(changes.kept(f"move {k}", text) for k, text in enumerate(written, 1))
        changes.change_or_complain(
            strip=strip, move=min(self.marked.value or 0, len(strip)) or None
        )

    def _earlier_strip(self) -> tuple[str, ...]:
        lesson = self._session.lesson
        earlier = lesson.steps[: self._session.position] if lesson else ()
        return next((each.strip for each in reversed(earlier) if each.strip), ())

    def _copy_strip(self) -> None:
        self._show_strip(self._earlier_strip())
        self._keep_strip()
