"""This module holds the View menu."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from slt_gui.clicker.curtain_actions import CurtainActions
from slt_gui.clicker.keys import ClickerKeys
from slt_gui.presenter.controller import Presenter
from slt_gui.style.appearance import SCHEMES, appearance
from slt_gui.style.icons import icon
from slt_gui.widgets.actions import action, add_choice, fill_menu
from slt_gui.widgets.build import literal


class ViewMenu(QMenu):
    """This menu has the commands for the canvas's view, for the theme and for presenting."""

    def __init__(
        self,
        curtain: CurtainActions,
        clicker: ClickerKeys,
        window: QWidget,
        presenter: Presenter,
        canvas: Iterable[QAction],
    ) -> None:
        super().__init__("&View", window)
        self._presenter, command = presenter, partial(action, window)
        self._themes, self._displays = QMenu("Theme", self), QMenu("Present on", self)
        self._themes.aboutToShow.connect(self._list_themes)
        self._displays.aboutToShow.connect(self._list_displays)
        self.present = command("Present", "F5", presenter.toggle)
        self.curtain, self.clicker = curtain.toggle, clicker
        self.blank = command("Blank the screen", ["B", "."], presenter.blank)  # as clickers send
        self.blank.setEnabled(False)
        for made, name in ((self.present, "present"), (self.blank, "blank")):
            made.setObjectName(name)
            made.setIcon(icon(name))
        presenter.changed.connect(self._follow_presenter)
        theme = [
            self._themes.menuAction(),
            command("Larger", ["Ctrl++", "Ctrl+="], lambda: appearance().step_zoom(1)),
            command("Smaller", "Ctrl+-", lambda: appearance().step_zoom(-1)),
            command("Usual size", "Ctrl+0", lambda: appearance().step_zoom(0)),
        ]
        presenting = self.present, self._displays.menuAction(), self.blank
        revealing = self.curtain, curtain.in_stages, curtain.cover_menu.menuAction()
        fill_menu(
            self,
            [
                *canvas,
                None,
                *theme,
                None,
                *presenting,
                None,
                *revealing,
                clicker.next,
                clicker.back,
            ],
        )

    def _follow_presenter(self) -> None:
        self.blank.setEnabled(self._presenter.active)
        self.present.setText("Stop presenting" if self._presenter.active else "Present")
        self.present.setIcon(icon("shrink" if self._presenter.active else "present"))

    def _list_themes(self) -> None:
        self._themes.clear()
        for scheme, title in SCHEMES.items():
            choose = partial(appearance().choose_scheme, scheme)
            add_choice(self._themes, title, scheme == appearance().scheme, choose)

    def _list_displays(self) -> None:
        self._displays.clear()
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size = screen.size()
            title = f"Display {number}: {size.width()} × {size.height()} ({screen.name()})"
            self._displays.addAction(literal(title), partial(self._presenter.start, screen.name()))
