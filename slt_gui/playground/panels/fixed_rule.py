"""These controls freeze a fit, and work on a rule that is drawn by hand."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from slt_core.charts.class_names import shown_names
from slt_core.edits import rule_edits
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.learners.fixed.frozen import Frozen
from slt_gui.state.scene_settings import with_setting
from slt_gui.state.store import Store
from slt_gui.state.tool_state import ToolState
from slt_gui.widgets.actions import add_choice
from slt_gui.widgets.build import button, described, row
from slt_gui.widgets.chooser import Chooser
from slt_gui.widgets.visibility import while_shown

FREEZE_KEY = "K"
FREEZE_HELP = (
    "Keep this very classifier, so that Resample and Trials test it on fresh points "
    f"({FREEZE_KEY}). Unfreezing lets the learner fit the points again."
)


def toggle_freezing(store: Store) -> None:
    store.end()
    name = "Unfreeze" if isinstance(store.scene.learner, Frozen) else "Freeze"
    store.apply(name, rule_edits.toggle_freezing)


def swap_sides(store: Store) -> None:
    store.apply("Swap sides", partial(rule_edits.redraw, change=rule_edits.with_sides_swapped))


def start_again(store: Store) -> None:
    store.apply("Start again", partial(rule_edits.redraw, change=rule_edits.started_again))


def list_drawing_commands(menu: QMenu, store: Store) -> None:
    """Fills a menu with all that can be done to a rule drawn by hand, for a place without room."""
    rule = store.scene.learner
    if not isinstance(rule, ByHand):
        return
    for shape, title in rule.controls()["shape"].options.items():
        choose = partial(with_setting, name="learner.shape", value=shape)
        add_choice(menu, title, shape == rule.shape, partial(store.apply, "Set Draw", choose))
    menu.addSeparator()
    menu.addAction("Swap sides", partial(swap_sides, store)).setEnabled(rule.shape == "line")
    menu.addAction("Start again", partial(start_again, store))


class FreezeButton(QPushButton):
    """This button freezes the fit, and stays down as Unfreeze for as long as it is frozen."""

    def __init__(self, store: Store) -> None:
        super().__init__("Freeze", autoDefault=False)
        self.setCheckable(True)
        self._store = store
        described(self, "Freeze", FREEZE_HELP).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: toggle_freezing(store))
        while_shown(self, self._show, store.changed)

    def sizeHint(self) -> QSize:
        """It has room for the longer word, so that its neighbours stay under the pointer."""
        width = self.fontMetrics().horizontalAdvance
        return super().sizeHint() + QSize(width("Unfreeze") - width(self.text()), 0)

    def nextCheckState(self) -> None:
        """The scene says whether the fit is frozen; a click alone does not."""

    def _show(self) -> None:
        learner = self._store.scene.learner
        frozen = isinstance(learner, Frozen)
        self.setChecked(frozen)
        self.setText("Unfreeze" if frozen else "Freeze")
        self.setEnabled(frozen or learner.learns)


class DrawingControls(QWidget):
    """This row is on show while the rule is drawn by hand. It swaps its sides, or starts it again.

    Given the `tool_state`, it also offers the classes, for a place that has no toolbar.
    """

    def __init__(self, store: Store, tool_state: ToolState | None = None) -> None:
        super().__init__()
        self._store, self._tool_state = store, tool_state
        help = "Exchange the classes on the two sides of the line."
        self.swap = button("Swap sides", help, partial(swap_sides, store))
        help = "Wipe the painting, or put the line back where it began."
        self.restart = button("Start again", help, partial(start_again, store))
        help = "The brush paints this class, and a click gives it to one side of a line."
        self.chosen_class = Chooser("Class", help, self._choose_class)
        self.setLayout(row(self.chosen_class, self.swap, self.restart))
        self._shown: object = None
        store.changed.connect(self._show)
        if tool_state:
            tool_state.changed.connect(self._show)

    def follow_scene(self) -> None:
        """Call this once the row has a parent, since it shows and hides itself."""
        self._show()

    def _choose_class(self) -> None:
        if self._tool_state:
            self._tool_state.choose_class(self.chosen_class.value)

    def _show(self) -> None:
        scene, tools = self._store.scene, self._tool_state
        shape = scene.learner.shape if isinstance(scene.learner, ByHand) else None
        if (inputs := (shape, scene.class_names, tools and tools.label)) == self._shown:
            return
        self._shown = inputs
        self.setVisible(shape is not None)
        self.swap.setVisible(shape == "line")
        needs_a_class = shape == "painting" or len(scene.class_names) > 2
        self.chosen_class.setVisible(tools is not None and needs_a_class)
        if tools:
            self.chosen_class.offer({k: f"Class {name}" for k, name in shown_names(scene).items()})
            self.chosen_class.choose(tools.label)
