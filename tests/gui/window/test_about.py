"""The About box shows the licences that come with a packaged app."""

import pytest
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton

from slt_gui.help import about


@pytest.fixture
def notices(tmp_path, monkeypatch):
    monkeypatch.setattr(about, "_NOTICES", tmp_path / "NOTICES.txt")
    return tmp_path / "NOTICES.txt"


def button_of(dialog, text):
    return next(each for each in dialog.findChildren(QPushButton) if each.text() == text)


def test_the_licences_open_in_the_app_as_plain_text(user, notices):
    text = "Copyright © Jürgen Ångström <b>and others</b>\n" + "Permission is granted.\n" * 500
    notices.write_text(text, encoding="utf-8")
    (box := about.About(user.window)).show()
    user.click(button_of(box, "Licences"))
    dialog = box.findChild(QDialog)
    shown = dialog.findChild(QPlainTextEdit)
    assert dialog.isVisible() and dialog.windowTitle() == shown.accessibleName() == "Licences"
    assert shown.toPlainText() == text and shown.isReadOnly()
    assert dialog.height() <= dialog.screen().availableSize().height()
    user.click(button_of(dialog, "Close"))
    user.wait(lambda: box.findChild(QDialog) is None)
    assert box.isVisible()


def test_without_that_file_there_is_no_button(user, notices):
    (box := about.About(user.window)).show()
    assert not button_of(box, "Licences").isVisible()
