import os

import pytest

# Under Xvfb, set QT_QPA_PLATFORM=xcb to run the same tests in real windows.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def private_state(tmp_path, monkeypatch):
    """Keep preferences, logs and autosaves out of the user's own."""
    monkeypatch.setenv("SLT_STATE_DIR", str(tmp_path / "state"))
