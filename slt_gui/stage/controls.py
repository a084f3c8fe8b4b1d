"""These widgets show the few controls that are in use, in a strip or in a lesson's column."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from slt_core.edits.mixture_edits import blobs_of
from slt_core.edits.pinning import pin_scene
from slt_core.edits.resampling import resample
from slt_core.labs import lab_of
from slt_core.learners import LEARNERS
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.lessons import step_controls
from slt_core.scene import Scene
from slt_gui.labs.panels import LabButtons
from slt_gui.playground.panels.blobs import BlobPanel
from slt_gui.playground.panels.data import SeedRow
from slt_gui.playground.panels.fixed_rule import (
    DrawingControls,
    FreezeButton,
    list_drawing_commands,
)
from slt_gui.stage.all_controls import AllControls
from slt_gui.stage.buttons import MenuButton
from slt_gui.stage.menus import PANE_TITLES
from slt_gui.stage.scene_menus import list_learners, list_sources, source_title
from slt_gui.state.scene_settings import settings_key, settings_of, with_setting
from slt_gui.state.staged_controls import LAB
from slt_gui.state.store import Store
from slt_gui.state.workspace import Workspace
from slt_gui.style.icons import icon, size_beside_text
from slt_gui.style.theme import current_theme
from slt_gui.widgets.actions import add_choice
from slt_gui.widgets.build import STRETCH, button, column, holder, row
from slt_gui.widgets.form import ChosenSettings, SpecForm
from slt_gui.widgets.ghosts_box import GhostsBox
from slt_gui.widgets.visibility import while_shown

_STRIP_HEIGHT, _SETTING_WIDTH, _BUTTONS_WIDTH = 44, 205, 385
_MOST_STRIP_BUTTONS = 2


def _matching(patterns: Sequence[str], names: Collection[str]) -> list[str]:
    """Returns the names in the order of the patterns, in which * stands for any setting."""
    return list(dict.fromkeys(n for pattern in patterns for n in names if fnmatchcase(n, pattern)))


class SettingsForm(SpecForm):
    """This form shows any of a scene's settings, by the names of their controls."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, lambda scene, new: with_setting(scene, *new.popitem()))
        self.names: Sequence[str] = ()

    def show_settings(self, scene: Scene, names: Sequence[str]) -> None:
        self.names = names
        found = {name: (control, value) for name, control, value in settings_of(scene)}
        controls, values = ({name: found[name][part] for name in names} for part in (0, 1))
        self.show_spec(ChosenSettings(chosen=controls, values=values))


class ControlStrip(QWidget):
    """It keeps in view the settings that the lecturer last touched, as many as fit.

    A setting keeps its place for as long as it stays, so nothing moves under the pointer.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store, px = workspace, workspace.store, current_theme().px
        self._shown: object = None
        self._setting_width, self._buttons_width = px(_SETTING_WIDTH), px(_BUTTONS_WIDTH)
        self.form = SettingsForm(store)
        cells = self.form.layout()
        assert isinstance(cells, QBoxLayout)
        self._cells = cells
        self._cells.setDirection(QBoxLayout.Direction.LeftToRight)
        self._cells.setSpacing(px(24))
        self.form.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        help = "Go to the next seed: a fresh sample (R)."
        self.resample = button("Resample", help, lambda: store.apply("Resample", resample))
        self.resample.setIcon(icon("resample"))
        self.resample.setIconSize(size_beside_text(14))
        self.lab_buttons = LabButtons(store, across=_MOST_STRIP_BUTTONS)
        self.ghosts, self.freeze = GhostsBox(store), FreezeButton(store)
        fill = partial(list_drawing_commands, store=store)
        self.drawing = MenuButton("Draw", "Draw a line or paint regions.", fill)
        buttons = row(self.ghosts, self.freeze, self.drawing, self.resample, self.lab_buttons)
        layout = row(self.form, STRETCH, buttons, spacing=20)
        layout.setStretch(0, 1)
        self.controls = holder(layout)
        """These are put away while the full set of controls is open, which has them too."""
        self.end = row(self.controls, margins=(10, 0))
        self.end.setStretch(0, 1)
        self.setLayout(self.end)
        self.setFixedHeight(px(_STRIP_HEIGHT))
        while_shown(self.controls, self._show, store.changed, workspace.staged.changed)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._show()

    def _show(self) -> None:
        scene, staged = self._workspace.scene, self._workspace.staged
        room = max((self.width() - self._buttons_width) // self._setting_width, 1)
        inputs = settings_key(scene), staged.names, staged.touched, staged.panes, room
        if inputs == self._shown:
            return
        self._shown, lab = inputs, lab_of(scene) if LAB in staged.panes else None
        sliders_first = sorted(settings_of(scene), key=lambda found: bool(found[1].options))
        usable = [name for name, _, _ in sliders_first if _affects(name, staged.panes)]
        if by_hand := isinstance(scene.learner, ByHand):  # the Draw menu has this choice
            usable = [name for name in usable if name != "learner.shape"]
        wanted = _matching((*staged.touched, "lab.*", *staged.names, "data.*"), usable)[:room]
        arriving = (name for name in wanted if name not in self.form.names)
        kept = [name if name in wanted else next(arriving, "") for name in self.form.names]
        self.form.show_settings(scene, [name for name in (*kept, *arriving) if name])
        self.form.setMaximumWidth(len(self.form.names) * self._setting_width * 3 // 2)
        for name in self.form.names:
            cell = self.form.widget(name)
            self._cells.setStretchFactor(cell, 1)
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for each in (self.ghosts, self.resample):
            each.setVisible(lab is None)
        self.freeze.setVisible(lab is None and not by_hand)
        self.drawing.setVisible(lab is None and by_hand)
        self.resample.setEnabled(bool(scene.generator or len(scene.sample.holdout)))
        self.lab_buttons.show_actions(lab, list(lab.actions())[:_MOST_STRIP_BUTTONS] if lab else ())


def _affects(name: str, panes: tuple[str, ...]) -> bool:
    return LAB in panes if name.startswith("lab.") else panes != (LAB,)


class StepControls(QWidget):
    """It shows the controls that a lesson's step names, one under the other."""

    def __init__(self, workspace: Workspace, panels: AllControls) -> None:
        super().__init__()
        self._workspace, self._staged, store = workspace, workspace.staged, workspace.store
        self._panels = panels
        self._shown: object = None
        fill = partial(list_sources, store=store, gallery=panels.data.gallery, tables=False)
        self.source = MenuButton("Generator", "Choose where the points come from.", fill)
        self.learner = MenuButton("Learner", "Choose the learner.", self._list_learners)
        self.chart = MenuButton("Chart", "Choose the chart.", self._list_charts)
        self.blobs = BlobPanel(store, workspace.tool_state)
        self.form, self.seed_row = SettingsForm(store), SeedRow(store)
        self.lab_buttons = LabButtons(store, across=2)
        help = "Keep this learner on the canvas while you choose or adjust another."
        self.pin = button("Pin to compare", help, panels.learner.pin.click)
        help = "Keep this whole scene beside the live one."
        self.pin_scene = button("Pin scene", help, lambda: store.apply("Pin scene", pin_scene))
        self.drawing = DrawingControls(store, workspace.tool_state)
        self.freeze = FreezeButton(store)
        pins = row(self.freeze, self.pin, self.pin_scene)
        menus = row(self.source, self.learner, self.chart, STRETCH)
        self._drawing_row = drawing = holder(row(self.drawing))
        parts = menus, self.blobs, self.form, drawing, self.lab_buttons, pins, self.seed_row
        self.setLayout(column(*parts, spacing=4))
        self.drawing.follow_scene()
        while_shown(self, self._show, store.changed, self._staged.changed)

    def _learners(self) -> list[str]:
        named = step_controls.items(self._staged.names, "learners")
        return [*dict.fromkeys([*LEARNERS, *named])] if "learners" in self._staged.names else named

    def _list_learners(self, menu: QMenu) -> None:
        list_learners(menu, self._workspace.store, self._panels.learner, self._learners())

    def _list_charts(self, menu: QMenu) -> None:
        staged = self._staged
        for tab in step_controls.pictures(staged.names):
            add_choice(
                menu, PANE_TITLES[tab], tab in staged.panes, partial(staged.show_beside, tab)
            )

    def _show(self) -> None:
        scene, names, panes = self._workspace.scene, self._staged.names, self._staged.panes
        if (inputs := (settings_key(scene), names, panes)) == self._shown:
            return
        self._shown, lab = inputs, lab_of(scene)
        usable = [name for name, _, _ in settings_of(scene) if _affects(name, panes)]
        named = _matching(names, usable)
        self.form.show_settings(scene, [name for name in usable if name in named])
        keys = step_controls.settings(names, "lab")
        actions = [key for key in (lab.actions() if lab else ()) if keys is None or key in keys]
        self.lab_buttons.show_actions(lab, actions)
        self.source.show_choice(source_title(scene))
        self.learner.show_choice(scene.learner.title)
        self.chart.show_choice(PANE_TITLES[panes[-1]])
        for widget, shown in (
            (self.source, "generator" in names),
            (self.blobs, "generator" in names and blobs_of(scene)),
            (self.learner, self._learners()),
            (self.chart, len(step_controls.pictures(names)) > 1),
            (self._drawing_row, isinstance(scene.learner, ByHand)),
            (self.freeze, "freeze" in names),
            (self.pin, "compare" in names),
            (self.pin_scene, "compare" in names),
            (self.seed_row, "resample" in names),
        ):
            widget.setVisible(bool(shown) and panes != (LAB,))
