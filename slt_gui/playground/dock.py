"""The dock holds the tabs below the canvas, and the splitter that gives each its height."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar, QToolButton, QWidget

from slt_core.lessons import step_controls
from slt_core.lessons.step_controls import TabId
from slt_gui.playground.tabs import TABS
from slt_gui.playground.tabs.base import Tab
from slt_gui.playground.tabs.sweeps import SweepTab, sweep_title
from slt_gui.plots.subjects import Subject
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    column,
    described,
    holder,
    placeholder,
    row,
    rule,
    with_role,
)
from slt_gui.widgets.visibility import while_shown

_IDS = list(TABS)
_CRAMPED_BELOW, _ROOMY_FROM = 540, 680
_LEAST_SHARE, _LARGEST_SHARE = 0.25, 0.43  # of the height, for a chart with its tabs
_SHARE_BESIDE = 0.6  # of the width


class Dock(QWidget):
    """This shows one tab at a time, and builds each when it is first opened."""

    opened = Signal()

    def __init__(self, workspace: Workspace, above: QWidget) -> None:
        """Lays out `area`, which holds the widget `above`, the open tab and the row of tabs."""
        super().__init__()
        self._workspace = workspace
        self.built: dict[str, Tab] = {}
        self._dragged_shares: dict[tuple[Tab, bool], float] = {}
        self._swept: Sequence[str] = ()
        self._titled: object = None
        self.bar = described(QTabBar(expanding=False), "Views", "Other views of the same fit.")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.setElideMode(Qt.TextElideMode.ElideNone)
        self.bar.setUsesScrollButtons(True)
        for arrow in self.bar.findChildren(QToolButton):
            arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the bar itself takes the arrow keys
        for tab_id in _IDS:
            self.bar.addTab(step_controls.TABS[tab_id])
        self._stack = QStackedWidget()
        self._curtained = placeholder("This view is behind the curtain.")
        self.setLayout(column(self._stack, self._curtained, spacing=0))
        self.setMinimumHeight(self.bar.sizeHint().height())  # so no tab holds room for another
        with_role(self, "paper")
        self.splitter = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self.splitter.addWidget(above)
        self.splitter.addWidget(self)
        # The tabs are at the foot, where they stay whatever height their charts take.
        layout = column(self.splitter, rule(), row(self.bar, STRETCH, margins=(4, 0)), spacing=0)
        layout.setStretch(0, 1)
        self.area = holder(layout, "paper")
        self.splitter.splitterMoved.connect(self._remember_share)
        self.splitter.installEventFilter(self)
        self.bar.currentChanged.connect(lambda position: self.open(_IDS[position]))
        self.open(_IDS[0])
        workspace.curtain.changed.connect(self._offer)
        while_shown(self, self._retitle, workspace.store.changed)
        self._offer()

    @property
    def current(self) -> Tab:
        return self.built[_IDS[self.bar.currentIndex()]]

    @property
    def current_id(self) -> str:
        return _IDS[self.bar.currentIndex()]

    @property
    def shows_experiment(self) -> bool:
        return TABS[_IDS[self.bar.currentIndex()]].is_experiment

    def figures(self) -> list[Subject]:
        """Returns what the open tab can export, unless it is folded or behind the curtain."""
        return [] if self.isHidden() or self._stack.isHidden() else self.current.figures()

    def tab(self, tab_id: str) -> Tab:
        """Returns a tab, which is built when it is first wanted."""
        if tab_id not in self.built:
            self.built[tab_id] = tab = TABS[tab_id].build(self._workspace)
            if isinstance(tab, SweepTab):
                tab.setting.choose(*self._swept)
                tab.setting.activated.connect(lambda: self.sweep([tab.setting.value]))
            self._stack.addWidget(tab)
        return self.built[tab_id]

    def open(self, tab_id: str) -> Tab:
        tab = self.tab(tab_id)
        for each in self.built.values():  # a wide tab must not hold room once it is closed
            policy = QSizePolicy.Policy.Preferred if each is tab else QSizePolicy.Policy.Ignored
            each.setSizePolicy(policy, each.sizePolicy().verticalPolicy())
        self._stack.setCurrentWidget(tab)
        self.bar.setCurrentIndex(_IDS.index(tab_id))
        self._offer()
        self.opened.emit()
        self._share_room()
        return tab

    def arrange(self, width: int, *, beside: bool) -> None:
        """Spaces the tabs to suit that width, and puts the chart beside the canvas or below it."""
        theme, px = current_theme(), current_theme().px
        spacing = ""
        if width >= px(_ROOMY_FROM):
            spacing = f"QTabBar::tab {{ padding: {px(6)}px {px(11)}px; }}"
        elif width < px(_CRAMPED_BELOW):
            size = f"font-size: {theme.text_px(12)}px;"
            spacing = f"QTabBar {{ {size} }} QTabBar::tab {{ padding: {px(7)}px {px(3)}px; }}"
        if spacing != self.bar.styleSheet():
            self.bar.setStyleSheet(spacing)
        orientations = Qt.Orientation
        self.splitter.setOrientation(orientations.Horizontal if beside else orientations.Vertical)
        self._share_room()

    def _offer(self) -> None:
        curtain = self._workspace.curtain
        for position, kind in enumerate(TABS.values()):
            # The open tab stays enabled, or the bar would turn to another and never come back.
            allowed = position == self.bar.currentIndex() or not kind.is_behind(curtain)
            if self.bar.isTabEnabled(position) != allowed:
                self.bar.setTabEnabled(position, allowed)
        behind = TABS[_IDS[self.bar.currentIndex()]].is_behind(curtain)
        self._stack.setHidden(behind)
        self._curtained.setVisible(behind)

    def sweep(self, settings: Sequence[str]) -> None:
        """Has the sweep vary the first of these settings that the learner has."""
        self._swept = settings
        tab = self.built.get(TabId.SWEEP)
        if isinstance(tab, SweepTab):
            tab.setting.choose(*settings)
            tab.follow()
        self._retitle()

    def _retitle(self) -> None:
        named = self._workspace.scene.learner, self._swept
        if named != self._titled:
            self._titled = named
            index = _IDS.index(TabId.SWEEP)
            title = sweep_title(*named) or step_controls.TABS[TabId.SWEEP]
            if title != self.bar.tabText(index):  # even the same text lays the page out again
                self.bar.setTabText(index, title)

    def eventFilter(self, _splitter: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_room()
        return False

    @property
    def _beside(self) -> bool:
        return self.splitter.orientation() == Qt.Orientation.Horizontal

    def _remember_share(self) -> None:
        sizes = self.splitter.sizes()
        self._dragged_shares[self.current, self._beside] = sizes[1] / sum(sizes)

    def _share_room(self) -> None:
        if self._beside:
            total = self.splitter.width()
            size = total * _SHARE_BESIDE
        else:
            total = self.splitter.height()
            tabs = self.bar.sizeHint().height() + 1
            whole, wanted = total + tabs, current_theme().px(self.current.wanted_height)
            size = max(min(wanted, whole * _LARGEST_SHARE), whole * _LEAST_SHARE) - tabs
        dragged = self._dragged_shares.get((self.current, self._beside))
        size = round(size if dragged is None else total * dragged)
        self.splitter.setSizes([total - size, size])
