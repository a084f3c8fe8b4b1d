import gc
import logging
import threading

import pytest

from gui_support import PATIENCE, User
from released_course import released_course_in_use
from slt_core import sources
from slt_gui.files import dialogs
from slt_gui.state.warmup import Warmup
from slt_gui.window import Window


@pytest.fixture
def present_course():
    """A test that asks for this sees the built-in lessons as they are today."""


@pytest.fixture(autouse=True)
def released_course(request):
    """Every other test sees the released lessons, so that today's may be reworded freely."""
    if "present_course" in request.fixturenames:
        yield
    else:
        with released_course_in_use():
            yield


@pytest.fixture(autouse=True)
def no_automatic_collection():
    """A window sees to this for its widgets, since a collection inside Qt can wait for ever."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def open_window(qtbot, qapp, monkeypatch, caplog):
    """Opens windows, and afterwards fails on a logged error or a leaked thread."""
    if not qapp.property("has_style"):  # setting it again takes seconds
        qapp.setStyle("Fusion")
        qapp.setProperty("has_style", True)
    monkeypatch.setattr(Warmup, "_process_is_ready", True)

    def opener(scene=None, size=(1440, 900)):
        window = Window(scene or sources.opening_scene())
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        user = User(qtbot, window)
        user.settle()
        return user

    yield opener
    for window in list(Window.opened):
        window.workspace.store.end()
        window.workspace.store.history.setClean()
        window.close()
        window.deleteLater()
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    qtbot.waitUntil(lambda: not any(t.daemon for t in threading.enumerate()), timeout=PATIENCE)


@pytest.fixture
def user(open_window):
    return open_window()


@pytest.fixture
def questions(monkeypatch):
    """Those that were asked. Each gets its last button, such as Discard or No."""
    asked = []

    def ask(_parent, text, buttons):
        asked.append(text)
        return next(b for b in (dialogs.Button.Discard, dialogs.Button.No, buttons) if b & buttons)

    monkeypatch.setattr(dialogs, "ask", ask)
    return asked


@pytest.fixture(params=["window", "projector"])
def anywhere(request, open_window, qtbot, questions):
    """Runs the test twice: with the user in the window, and with the user on the projector."""
    user = open_window(size=(1024, 768))
    if request.param == "projector":
        user.window.presenter.start()
        qtbot.waitUntil(user.window.front_widget().isActiveWindow)
    yield user
    assert user.window.presenter.active == (request.param == "projector")
