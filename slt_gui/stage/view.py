"""The stage puts the panes, the risks, the controls in use and a lesson's words on one screen."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedWidget, QWidget

from slt_core.lessons import step_controls
from slt_core.panes import PANES
from slt_gui.playground.panels.risk_tiles import RiskReadouts
from slt_gui.playground.panels.staged_bounds import StagedBounds
from slt_gui.stage.all_controls import AllControls
from slt_gui.stage.bar import StageBar
from slt_gui.stage.buttons import icon_button
from slt_gui.stage.controls import ControlStrip, StepControls
from slt_gui.stage.menus import StageMenus
from slt_gui.stage.panes import PaneArea
from slt_gui.state.staged_controls import BOUNDS, CANVAS, LAB
from slt_gui.state.workspace import Workspace
from slt_gui.style.icons import icon, size_beside_text
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import button, column, holder, label, row, rule, with_role
from slt_gui.widgets.visibility import while_shown

_COLUMN_SHARE, _NARROWEST_COLUMN, _WIDEST_COLUMN = 0.335, 274, 440
_MOST_FOR_CONTROLS, _MOST_UNDER_AN_EDITOR = 0.55, 0.35  # of the column's height
_ROOM_FOR_ALL = 1050  # the width that holds two panes and all the controls side by side
_ALL_HELP = "Show every control and menu, or put them away."


class Stage(QWidget):
    """It has two arrangements of the same parts.

    Outside a lesson, large risks and a row of menus stand above the panes, and a strip of controls
    below them. In a lesson the panes take the whole height, beside one column that has the step's
    `words` and its controls. The full set of controls opens in the place of that column, or
    on a small screen in that of the second pane.
    """

    def __init__(self, workspace: Workspace, words: QWidget, bar: StageBar | None) -> None:
        """Without a bar it shows no controls, which the lecturer then has on another screen."""
        super().__init__()
        self._workspace, self.bar = workspace, bar
        self._in_lesson = self._shows_all = self._offers_all = self._has_editor = False
        self._arranged = workspace.staged.arrangement
        self.panes, self.all_controls = PaneArea(workspace), AllControls(workspace)
        self.tiles = RiskReadouts(workspace.runner, workspace.curtain, 28, shape="wide")
        size = 15 if current_theme().smallest_text else 19  # a projector's theme enlarges it
        self.slim_tiles = RiskReadouts(workspace.runner, workspace.curtain, size, shape="slim")
        self.menus = StageMenus(workspace, self.all_controls)
        self.strip = ControlStrip(workspace)
        self.step_controls = StepControls(workspace, self.all_controls)
        self.step_bounds = StagedBounds(workspace)
        self.more = button("All controls", _ALL_HELP, self._toggle_all)
        self.more.setIcon(icon("controls"))
        self.more.setIconSize(size_beside_text(14))
        self.strip.end.addWidget(self.more, alignment=Qt.AlignmentFlag.AlignRight)
        self.more_in_bar = icon_button("controls", "All controls", _ALL_HELP, self._toggle_all)
        self.more_in_bar.setParent(self)  # or it would outlive the stage, and keep it in memory
        for each in (self.more, self.more_in_bar):
            each.setCheckable(True)
        under_words = column(self.step_bounds, self.step_controls, spacing=4, margins=(10, 4))
        self.under_words = _FittedScrollArea(holder(under_words, "panel"))
        self._lesson_column = holder(column(words, self.under_words, spacing=0), "panel")
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._columns = QStackedWidget()
        self._columns.addWidget(self._lesson_column)
        self._columns.addWidget(self.all_controls)
        self._columns.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.side = holder(row(rule(vertical=True), self._columns, spacing=0))
        self._above = holder(column(self.tiles, self.menus, margins=(8, 5)))
        self._slim_row = holder(row(self.slim_tiles, margins=(2, 0)))
        self._slim_row.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notice = label(role="notice", wrap=True)
        self.above_panes = column(spacing=0)
        pictures = column(self.above_panes, self._slim_row, self.panes, self.notice, spacing=0)
        layout = column(self._above, row(pictures, self.side, spacing=0), self.strip, spacing=0)
        layout.setStretch(1, 1)
        if bar:
            layout.addWidget(rule())
            layout.addWidget(bar)
        self.setLayout(layout)
        with_role(self, "paper")
        while_shown(self, self._make_way_for_panes, workspace.staged.changed)
        while_shown(self, self._show, workspace.staged.changed)
        while_shown(self, self._show_notice, workspace.staged.changed, workspace.messages.changed)

    def _show_notice(self) -> None:
        """The canvas and a lab show notices themselves, but a chart does not."""
        text, panes = self._workspace.messages.text, self._workspace.staged.panes
        self.notice.setText(text)
        self.notice.setVisible(bool(text) and CANVAS not in panes and LAB not in panes)

    def set_in_lesson(self, in_lesson: bool) -> None:
        if in_lesson != self._in_lesson:
            self._in_lesson = in_lesson
            self.show_all_controls(False)

    def offer_all_controls(self) -> None:
        """Gives a lesson the button for all controls, which is for a lecturer and no student."""
        if self.bar:
            self.bar.end.insertWidget(0, self.more_in_bar)
            self._offers_all = True
            self._show()

    @property
    def shows_all_controls(self) -> bool:
        return self._shows_all

    def show_all_controls(self, shown: bool) -> None:
        self._shows_all = shown
        if self.bar:
            self.bar.offer_all_tools(shown)
        self._show()

    def _make_way_for_panes(self) -> None:
        """The controls close if they stand in the place of a pane that is newly asked for."""
        before, self._arranged = self._arranged, self._workspace.staged.arrangement
        if self._arranged != before and self.panes.leaves_something_out:
            self.show_all_controls(False)

    def _toggle_all(self) -> None:
        self.show_all_controls(not self._shows_all)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px, width = current_theme().px, int(self.width() * _COLUMN_SHARE)
        self.side.setFixedWidth(min(max(width, px(_NARROWEST_COLUMN)), px(_WIDEST_COLUMN)))
        self._limit_controls()
        self._squeeze()

    def make_room_for_editor(self, has_editor: bool) -> None:
        self._has_editor = has_editor
        self._limit_controls()

    def _limit_controls(self) -> None:
        share = _MOST_UNDER_AN_EDITOR if self._has_editor else _MOST_FOR_CONTROLS
        self.under_words.setMaximumHeight(int(self.height() * share))

    def _squeeze(self) -> None:
        is_small = self.width() < current_theme().px(_ROOM_FOR_ALL)
        self.panes.set_squeezed(is_small and self._shows_all and not self._in_lesson)

    def _show(self) -> None:
        staged, in_lesson, has_controls = self._workspace.staged, self._in_lesson, bool(self.bar)
        has_plane = staged.panes != (LAB,)
        is_taken = any(p in PANES and not PANES[p].beside_canvas for p in staged.panes)
        has_tiles = has_plane and not is_taken  # such a pane needs their room, and has the risks
        self.slim_tiles.show_only(staged.tiles)
        if staged.tiles is not None:
            has_tiles = has_plane and not self.slim_tiles.readouts.keys().isdisjoint(staged.tiles)
        has_menus = has_controls and (self._shows_all or not in_lesson)
        bounds_in_panes = staged.arrangement.formula or BOUNDS in staged.panes
        named = step_controls.items(staged.names, "bound")
        has_bars = has_plane and not bounds_in_panes and (named or "bounds" in staged.names)
        self.step_bounds.show_parts(bars=True, formula="card" in staged.names, names=staged.names)
        for widget, shown in (
            (self.tiles, has_tiles and not in_lesson),
            (self._slim_row, has_tiles and in_lesson),
            (self.menus, has_menus),
            (self.menus.learner, not self._shows_all),
            (self.strip.controls, not self._shows_all),
            (self._above, has_menus or (has_tiles and not in_lesson)),
            (self.strip, has_controls and not in_lesson),
            (self.step_controls, has_controls and not staged.locked),
            (self.step_bounds, has_bars),
            (self.side, in_lesson or self._shows_all),
            (self.more_in_bar, in_lesson and self._offers_all),
        ):
            widget.setVisible(bool(shown))
        self._columns.setCurrentWidget(
            self.all_controls if self._shows_all else self._lesson_column
        )
        for each in (self.more, self.more_in_bar):
            each.setChecked(self._shows_all)
        self.panes.withhold_enlarge_buttons(has_menus and has_plane)
        self._squeeze()


class _FittedScrollArea(QScrollArea):
    """It is as high as its content, and scrolls only once it has reached its maximum height."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._content = content
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setWidget(content)  # which also makes this area the content's event filter

    def sizeHint(self) -> QSize:
        wrapped = self._content.heightForWidth(self.width())
        return QSize(0, wrapped if wrapped >= 0 else self._content.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)
