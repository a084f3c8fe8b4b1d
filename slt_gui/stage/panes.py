"""The pane area shows one pane, or two that share its room, with the chosen bound's formula."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from slt_core.lessons import step_controls
from slt_core.lessons.step_controls import TabId
from slt_gui.playground.panels.staged_bounds import StagedBounds
from slt_gui.playground.panes import PANE_BUILDERS, Pane
from slt_gui.playground.tabs import TABS, build_experiment
from slt_gui.playground.tabs.base import Tab
from slt_gui.playground.tabs.sweeps import SweepTab
from slt_gui.playground.tabs.tune import Tuner
from slt_gui.plots.subjects import Subject
from slt_gui.stage.canvas import StageCanvas
from slt_gui.stage.tab_choices import TabChoices, take_choices
from slt_gui.state.staged_controls import BOUNDS, CANVAS, LAB, TUNE, Arrangement
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, placeholder, row
from slt_gui.widgets.chart_buttons import EnlargeButton
from slt_gui.widgets.visibility import while_shown

if TYPE_CHECKING:
    from slt_gui.stage.lab_pane import StagedLab

_KINDS = TABS | {TUNE: replace(TABS[TabId.SWEEP], build=partial(build_experiment, Tuner))}
_SIDE_BY_SIDE_FROM = 1.4  # of the width to the height
_BOUNDS_WIDTH = 300
_CURTAINED = "This view is behind the curtain."


class PaneArea(QWidget):
    """It builds each pane when it is first wanted, and keeps it for the next time."""

    _squeeze_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.canvas, self.bounds = StageCanvas(workspace), StagedBounds(workspace)
        self.canvas.picture_first = bool(current_theme().smallest_text)
        self.lab: StagedLab | None = None
        self.tabs: dict[str, Tab] = {}
        self.pictures: dict[str, Pane] = {}
        self._covers = [placeholder(_CURTAINED), placeholder(_CURTAINED)]
        self._placed: list[list[QWidget]] = [[], []]
        self._oriented: object = None
        self._withholds = self._squeezed = False
        self._swept_for: tuple[str, ...] = ()
        self._places = column(spacing=4), column(spacing=4)
        self._whole = row(*self._places, spacing=2)
        self._whole.setSizeConstraint(self._whole.SizeConstraint.SetNoConstraint)
        self.setLayout(self._whole)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.bounds.setContentsMargins(*(current_theme().px(n) for n in (8, 0, 8, 4)))
        self.bounds.setMinimumWidth(current_theme().px(_BOUNDS_WIDTH))
        for widget in (self.canvas, self.bounds, *self._covers):
            self._adopt(widget)
        changes = workspace.staged.changed, workspace.curtain.changed, self._squeeze_changed
        while_shown(self, self._show, *changes)

    def figures(self) -> list[Subject]:
        """Returns the charts that are on show, for exporting."""
        built = self.lab, *self.pictures.values(), *self.tabs.values()
        shown = [pane for pane in built if pane and pane.isVisible()]
        return [figure for pane in shown for figure in pane.figures()]

    def withhold_enlarge_buttons(self, withheld: bool) -> None:
        """Takes that button off each chart, as the row of menus has one for the whole pane."""
        self._withholds = withheld
        for each in self.findChildren(EnlargeButton):
            each.withhold(withheld)

    def set_squeezed(self, squeezed: bool) -> None:
        """Says that the controls have left too little room for two panes side by side."""
        if squeezed != self._squeezed:
            self._squeezed = squeezed
            self._squeeze_changed.emit()

    def _arrangement(self) -> Arrangement:
        """When it is squeezed, a lab or else the canvas stays alone, and so keeps its size."""
        wanted = self._workspace.staged.arrangement
        if not self._squeezed or (len(wanted.panes) == 1 and CANVAS not in wanted.panes):
            return wanted
        return Arrangement((next(p for p in (LAB, CANVAS, *wanted.panes) if p in wanted.panes),))

    @property
    def leaves_something_out(self) -> bool:
        return self._arrangement() != self._workspace.staged.arrangement

    def take_focus(self) -> None:
        self._placed[0][0].setFocus()

    def tab(self, tab_id: str) -> Tab:
        if tab_id not in self.tabs:
            self.tabs[tab_id] = _KINDS[tab_id].build(self._workspace)
            self._adopt(self.tabs[tab_id])
        return self.tabs[tab_id]

    def take_choices(self, choices: Mapping[str, TabChoices]) -> None:
        """Takes over what was chosen in other copies of the tabs, which are named by their ids."""
        staged = self._workspace.staged
        if TabId.SWEEP in choices and TabId.SWEEP in staged.panes:
            self._swept_for = staged.names  # the step has had its say on the setting
        for tab_id, chosen in choices.items():
            take_choices(self.tab(tab_id), chosen)

    def _adopt(self, widget: QWidget) -> None:
        widget.setParent(self)
        widget.hide()
        self.withhold_enlarge_buttons(self._withholds)

    def _widget(self, pane: str, place: int) -> QWidget:
        if pane == LAB:
            return self._lab()
        if pane in (CANVAS, BOUNDS):
            return self.canvas if pane == CANVAS else self.bounds
        if pane in PANE_BUILDERS:
            if pane not in self.pictures:
                self.pictures[pane] = PANE_BUILDERS[pane](self._workspace)
                self._adopt(self.pictures[pane])
            return self.pictures[pane]
        if _KINDS[pane].is_behind(self._workspace.curtain):
            return self._covers[place]
        tab, names = self.tab(pane), self._workspace.staged.names
        if isinstance(tab, SweepTab) and names not in (self._swept_for, step_controls.USUAL):
            self._swept_for = names
            tab.setting.choose(*step_controls.items(names, "learner"))
            tab.follow()
        return tab

    def _lab(self) -> "StagedLab":
        if not self.lab:
            from slt_gui.stage.lab_pane import StagedLab  # slow to import, and often not needed

            self.lab = StagedLab(self._workspace)
            self._adopt(self.lab)
        views = step_controls.settings(self._workspace.staged.names, "lab")
        self.lab.offer_views(views is None or "view" in views)
        return self.lab

    def _show(self) -> None:
        arrangement = self._arrangement()
        has_bars, wanted = BOUNDS in arrangement.panes, list[list[QWidget]](([], []))
        for place, pane in enumerate(arrangement.panes):
            wanted[place].append(self._widget(pane, place))
        if arrangement.formula and not has_bars:
            wanted[1].append(self.bounds)
        self.bounds.show_parts(bars=has_bars, formula=arrangement.formula)
        if wanted != self._placed:
            self._place(wanted)
        self._orient()

    def _place(self, wanted: list[list[QWidget]]) -> None:
        staying = [widget for widgets in wanted for widget in widgets]
        focused = self.window().focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        for place, widgets in zip(self._places, self._placed, strict=True):
            for widget in widgets:
                place.removeWidget(widget)
                if widget not in staying:
                    widget.hide()
        self._placed = wanted
        for place, widgets in zip(self._places, wanted, strict=True):
            for position, widget in enumerate(widgets):
                place.addWidget(widget, stretch=position == 0)
                widget.show()
        if had_focus and self.window().focusWidget() is not focused:
            self.take_focus()  # or the keys would land on any control

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a pane may now need another width
            self._orient()
        return super().event(event)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._orient()

    def _orient(self) -> None:
        """The canvas is square, so in a wide area even a formula goes beside it and not below."""
        panes, ways = self._arrangement().panes, QBoxLayout.Direction
        room = self.contentsRect()
        is_wide = room.width() >= _SIDE_BY_SIDE_FROM * room.height()
        fits = sum(place.minimumSize().width() for place in self._places) <= room.width()
        # These panes have their controls and words above their picture, and need the whole height.
        is_tall, is_pair = any(pane in PANE_BUILDERS for pane in panes), len(panes) == 2
        shares = [3 if pane in PANE_BUILDERS and not is_wide else 2 for pane in panes]
        beside = fits and (is_wide or is_tall) and (is_pair or panes == (CANVAS,))
        wanted = ways.LeftToRight if beside else ways.TopToBottom, shares
        if wanted != self._oriented:
            self._oriented = wanted
            self._whole.setDirection(wanted[0])
            self._whole.setStretch(0, shares[0])
            self._whole.setStretch(1, shares[1] if is_pair else 0)
