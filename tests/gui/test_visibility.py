"""These tests check when a view that follows signals is brought up to date."""

from PySide6.QtWidgets import QLineEdit

from slt_gui.widgets.visibility import while_shown


def test_a_hidden_view_catches_up_once_and_no_refresh_interrupts_another(qtbot):
    qtbot.addWidget(view := QLineEdit("0"))
    calls = []

    def refresh():
        calls.append(f"begin {view.text()}")
        if view.text() == "2":
            view.setText("3")
        calls.append("end")

    while_shown(view, refresh, view.textChanged)
    view.setText("1")
    view.setText("2")
    assert calls == ["begin 0", "end"]
    view.show()
    assert calls[2:] == ["begin 2", "end", "begin 3", "end"]
