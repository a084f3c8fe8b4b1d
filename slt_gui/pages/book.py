"""The pages, with their tabs and toolbars above them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QTabBar, QWidget

from slt_gui.style.theme import theme
from slt_gui.widgets.build import column, described, rule, with_role
from slt_gui.widgets.tab_order import follow_layout

_ONE_ROW_FROM = 1300


class Book(QWidget):
    def __init__(self, corner: QWidget) -> None:
        super().__init__()
        px = theme().px
        self.tabs = with_role(
            described(QTabBar(expanding=False), "Pages", "Pages (Ctrl+Tab)"), "pages"
        )
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setUsesScrollButtons(False)
        self.pages, self._toolbars = QStackedWidget(), QStackedWidget()
        self._toolbars.setFixedHeight(px(34))
        self._header, self._narrow = QGridLayout(), False
        self._header.setContentsMargins(px(8), 0, px(8), 0)
        self._header.setHorizontalSpacing(px(10))
        self._header.setVerticalSpacing(0)
        self._header.setColumnStretch(1, 1)
        self._header.addWidget(self.tabs, 0, 0)
        self._header.addWidget(self._toolbars, 0, 1)
        self._header.addWidget(corner, 0, 2)
        layout = column(self._header, rule(), self.pages, spacing=0)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setMinimumSize(px(900), px(560))
        with_role(self, "paper")
        self.tabs.currentChanged.connect(self.pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self._toolbars.setCurrentIndex)

    def add_page(self, title: str, page: QWidget, toolbar: QWidget) -> None:
        self.pages.addWidget(page)
        self._toolbars.addWidget(toolbar)
        self.tabs.addTab(title)

    def turn_to(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self.pages.indexOf(page))

    def focusNextPrevChild(self, onwards: bool) -> bool:
        follow_layout(self)
        return super().focusNextPrevChild(onwards)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """In a narrow window the toolbar gets a row of its own."""
        if (narrow := self.width() < theme().px(_ONE_ROW_FROM)) != self._narrow:
            self._narrow = narrow
            self._header.removeWidget(self._toolbars)
            self._header.addWidget(self._toolbars, *((1, 0, 1, 3) if narrow else (0, 1, 1, 1)))
