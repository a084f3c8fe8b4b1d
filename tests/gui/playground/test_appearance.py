"""These tests check details of how the playground looks."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from slt_core.generators import GENERATORS
from slt_gui.playground.panels.gallery import Gallery
from slt_gui.style.theme import current_theme


@pytest.fixture
def user(open_window):
    return open_window(size=(1024, 768))


def test_nothing_shows_through_a_dimmed_tab(user, monkeypatch):
    tab, runner = user.page.dock.current, user.workspace.runner
    monkeypatch.setattr(runner, "stale", True)
    runner.stale_changed.emit(True)
    image = QImage(tab.size(), QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    tab.render(image, QPoint(), renderFlags=tab.RenderFlag.DrawChildren)
    assert tab.graphicsEffect().isEnabled()
    assert image.pixelColor(2, tab.height() - 2).name() == current_theme().paper


def test_a_dimmed_tab_can_come_up_to_date_while_it_is_being_shown(user, monkeypatch):
    """Qt walks a copy of the tab's list of children, so deleting one of them then would crash."""
    tab, runner = user.page.dock.current, user.workspace.runner

    def set_stale(stale):
        monkeypatch.setattr(runner, "stale", stale)
        runner.stale_changed.emit(stale)

    class Part(QWidget):
        def showEvent(self, _event):
            set_stale(False)

    Part(tab).show()
    set_stale(True)
    tab.hide()
    effect = tab.graphicsEffect()
    tab.show()
    assert isValid(effect) and not effect.isEnabled()


def test_the_generators_tiles_are_equally_wide(user):
    tiles = user.page.findChild(Gallery).tiles
    widths = [tiles[name].width() for name in GENERATORS]
    assert max(widths) - min(widths) <= 1


def test_a_negative_class_has_a_minus_sign_on_screen_only(user):
    chips = user.window.findChild(type(user.page.toolbar)).chips.chips
    assert [chip.text() for chip in chips.values()] == ["−1", "+1"]
    assert user.scene.class_names[0] == "-1"


def test_the_other_learners_are_offered_as_alternatives(user):
    panel = user.page.learner
    user.click(panel.more)
    menu = panel.findChild(QMenu)
    assert all(entry.actionGroup().isExclusive() for entry in menu.actions())
    next(entry for entry in menu.actions() if entry.text() == "QDA").trigger()
    assert user.scene.learner.name == "qda"
    menu.close()
