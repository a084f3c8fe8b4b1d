import pytest

from slt_gui.presenter.controller import Presenter
from slt_gui.presenter.projection import Projection
from slt_gui.style.appearance import appearance


@pytest.fixture
def project(user, monkeypatch):
    """Starts presenting as on a display of the given size, and returns the projection."""

    def start(size=(1024, 768)):
        def show(projection):
            projection.resize(*size)
            projection.show()

        monkeypatch.setattr(Presenter, "_theme", lambda _: appearance().projector_theme(*size))
        monkeypatch.setattr(Projection, "showFullScreen", show)
        user.wait(user.window.isActiveWindow)
        user.press("F5")
        projection = user.window.presenter.projection
        user.wait(projection.isActiveWindow)
        user.settle()
        return projection

    return start
