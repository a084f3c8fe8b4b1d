"""Where the app keeps its own files for this user."""

import os
from pathlib import Path

import platformdirs

_APP = "slt-explorer"


def cache_folder() -> Path:
    """Compiled code. Safe to delete."""
    return Path(os.environ.get("SLT_CACHE_DIR") or platformdirs.user_cache_dir(_APP, False))


def state_folder() -> Path:
    """Preferences, the log and autosaves."""
    return Path(os.environ.get("SLT_STATE_DIR") or platformdirs.user_state_dir(_APP, False))
