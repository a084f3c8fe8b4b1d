"""This module applies the theme to Qt's own widgets. A widget's `role` picks its style."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from slt_gui.style.theme import LIGHT, Theme
from slt_resources import FOLDER

_FOCUS_AMONG_DARK_BORDERS = "QPushButton:focus, QToolButton:focus { background: #ffee80; }"
"""Where every border is nearly black, a black one cannot show the focus."""


def apply_theme(window: QWidget, t: Theme) -> None:
    """Style one window and its dialogs, leaving alone an application that a script owns."""
    palette = QPalette(QColor(t.panel), QColor(t.panel))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), t.ink),
        ((role.Base, role.ToolTipBase, role.HighlightedText), t.paper),
        ((role.Highlight, role.Accent, role.Link), t.risk),
        ((role.PlaceholderText,), t.line if t.boldness > 1 else t.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    window.setPalette(palette)
    window.setFont(t.font())
    window.setStyleSheet(_sheet(t))


def _sheet(t: Theme) -> str:
    px, (chevron, tick) = t.px, ((FOLDER / f"{n}.svg").as_posix() for n in ("chevron", "tick"))
    radius, groove = px(7), 2 * px(2)
    handle = groove // 2 + px(6)  # its radius, from which its width and height must both follow
    return f"""
    * {{ font-family: "{t.font().family()}"; font-size: {t.text_px(13)}px; color: {t.ink}; }}
    QLineEdit, QSpinBox, QTextEdit, QPlainTextEdit, QLabel {{
        selection-background-color: {t.risk}; selection-color: {t.paper};
    }}
    QMainWindow, QDialog, QMenu, QMenuBar, [role="paper"] {{ background: {t.paper}; }}
    [role="panel"] {{ background: {t.panel}; }}
    [role="black"] {{ background: black; }}
    [role="hint"] {{ background: {t.selected}; border-bottom: 2px solid {t.risk}; }}
    [role="rule"] {{ background: {t.line}; }}
    [role="card"] {{ background: {t.paper}; border: 1px solid {t.line}; border-radius: 7px; }}
    [role="heading"] {{ color: {t.muted}; font-size: {t.text_px(12)}px; font-weight: 600; }}
    [role="title"] {{ font-size: {t.text_px(15)}px; font-weight: 600; }}
    [role="muted"] {{ color: {t.muted}; font-size: {t.text_px(12)}px; }}
    [role="error"] {{ color: {t.error}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    *:disabled, QTabBar::tab:disabled {{ color: {t.faint}; }}
    QScrollArea, QListWidget[role="bare"] {{ border: none; background: transparent; }}
    QToolTip {{ background: {t.paper}; border: 1px solid {t.line}; padding: 4px; }}
    QMenuBar {{ border-bottom: 1px solid {t.line}; }}
    QMenuBar::item {{ padding: {px(5)}px {px(8)}px; background: transparent; }}
    QMenu {{ border: 1px solid {t.faint}; padding: 4px; }}
    QMenu::separator {{ height: 1px; margin: 4px 6px; background: {t.line}; }}
    QMenu::item {{ padding: {px(4)}px {px(18)}px {px(4)}px {px(10)}px; }}
    QMenu::indicator, QMenu::icon {{ left: {px(5)}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {t.selected}; }}

    QPushButton, QToolButton, QComboBox, QLineEdit {{
        background: {t.paper}; border: 1px solid {t.line}; border-radius: 5px;
        padding: {px(5)}px {px(8)}px;
    }}
    QPushButton, QCheckBox {{ outline: 0; }}
    QToolButton {{ padding: {px(4)}px {px(2)}px; }}
    QToolButton::menu-indicator, QPushButton::menu-indicator {{ width: 0; image: none; }}
    QLineEdit {{ padding: {px(2)}px {px(4)}px; }}
    QPushButton:hover, QToolButton:hover, QComboBox:hover {{ border-color: {t.bound}; }}
    QPushButton:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus {{
        border-color: {t.ink};
    }}
    {_FOCUS_AMONG_DARK_BORDERS if t.boldness > 1 else ""}
    QPushButton:checked, QToolButton:checked, QPushButton:pressed, QToolButton:pressed,
    QPushButton:default {{ background: {t.selected}; border-color: {t.risk}; color: {t.risk}; }}
    QPushButton:disabled, QToolButton:disabled {{
        background: {t.panel}; border-color: {t.track}; color: {t.faint};
    }}
    [role="notice"] {{ background: {t.notice}; padding: 4px 8px; }}
    QFileDialog QToolButton {{ background: {LIGHT.panel}; }}  /* Qt draws its arrows in black */
    QToolButton[role="tile"] {{ padding: 0; font-size: {t.text_px(11)}px; }}
    QPushButton[role="link"] {{
        background: transparent; border-color: transparent; color: {t.risk};
        padding: 2px; text-align: left;
    }}
    QPushButton[role="link"]:focus {{ border-color: {t.ink}; }}
    QComboBox {{
        padding-top: {px(3)}px; padding-bottom: {px(3)}px;
        combobox-popup: 0; qproperty-maxVisibleItems: 20;
    }}
    QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
    QComboBox::down-arrow {{ image: url("{chevron}"); width: {px(10)}px; height: {px(10)}px; }}
    QComboBox QAbstractItemView {{ qproperty-verticalScrollBarPolicy: ScrollBarAsNeeded; }}
    QComboBox QAbstractItemView::item {{ padding: {px(4)}px {px(5)}px; }}
    QComboBox QAbstractItemView::item:selected {{ background: {t.selected}; color: {t.ink}; }}
    QComboBox QAbstractItemView, QTableView {{
        background: {t.paper}; selection-background-color: {t.selected};
        selection-color: {t.ink}; border: 1px solid {t.line}; gridline-color: {t.track};
    }}
    QHeaderView {{ background: {t.panel}; }}
    QHeaderView::section {{
        background: {t.panel}; border: none; border-bottom: 1px solid {t.line}; padding: 3px 6px;
    }}

    QCheckBox::indicator, QListWidget::indicator, QMenu::indicator:non-exclusive {{
        width: {px(13)}px; height: {px(13)}px; background: {t.paper};
        border: 1px solid {t.muted}; border-radius: 3px;
    }}
    QCheckBox::indicator:checked, QListWidget::indicator:checked,
    QMenu::indicator:non-exclusive:checked {{
        background: {t.risk}; image: url("{tick}");
    }}
    QMenu::indicator:exclusive {{
        width: {2 * radius - 2}px; height: {2 * radius - 2}px; background: {t.paper};
        border: 1px solid {t.muted}; border-radius: {radius}px;
    }}
    QMenu::indicator:exclusive:checked {{ background: {t.risk}; border-color: {t.risk}; }}
    QCheckBox {{ padding: 2px; }}
    QCheckBox:focus {{ background: {t.selected}; }}
    QTextEdit, QPlainTextEdit, QListView, QTreeView, QSpinBox {{ background: {t.paper}; }}

    QSlider {{ min-height: {px(18)}px; }}
    QSlider::groove {{ height: {groove}px; background: {t.groove}; border-radius: 2px; }}
    QSlider::sub-page {{ background: {t.risk}; border-radius: 2px; }}
    QSlider::handle {{
        width: {2 * handle - 4}px; margin: -{px(6)}px 0; background: {t.paper};
        border: 2px solid {t.risk}; border-radius: {handle}px;
    }}
    QSlider::handle:focus {{ background: {t.risk}; }}

    QTabBar {{ qproperty-drawBase: 0; outline: 0; }}
    QTabBar::tab {{
        background: transparent; color: {t.muted}; padding: {px(6)}px {px(4)}px;
        border-bottom: 3px solid transparent;
    }}
    QTabBar[role="pages"]::tab {{
        font-size: {t.text_px(14)}px; font-weight: 600; padding: {px(11)}px {px(7)}px;
    }}
    QMenuBar QTabBar[role="pages"]::tab {{ padding: {px(6)}px {px(7)}px; }}
    QTabBar::tab:selected {{ color: {t.risk}; border-color: {t.risk}; }}
    QTabBar::scroller {{ width: {px(36)}px; }}
    QTabBar QToolButton {{ border: none; border-radius: 0; padding: 0; }}
    QTabBar::tab:focus {{ background: {t.selected}; }}
    QSplitter::handle {{ background: {t.line}; }}

    QScrollBar {{ background: transparent; width: 9px; height: 9px; }}
    QScrollBar::handle {{
        background: {t.faint}; border-radius: 2px; margin: 2px; min-height: 24px; min-width: 5px;
    }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
