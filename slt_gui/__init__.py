"""This package holds the window and the command line of SLT Explorer."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from slt_core.data.geometry import ScaleMode
    from slt_gui.window import Window

__all__ = ["explore"]


def explore(
    X: Any, y: Any, estimator: Any = None, *, scale: "ScaleMode" = "auto", block: bool | None = None
) -> "Window":
    """Open the window on points X, shape (n, 2), with labels y: arrays, lists or data frames.

    `estimator` may be any scikit-learn classifier; a clone of it is refitted as you drag.
    It is given your own labels, units and column names. The canvas and the app's own learners
    see the axes as `scale` says: "none" keeps their units, "fit" maps each onto [−1, 1], and
    "auto" does that only to awkward ranges.
    In a script this returns when the window closes, and in IPython or Jupyter at once;
    `block` overrides that.
    """
    from slt_gui.scripting import open_window  # Qt is slow to import, and `slt` seldom needs it

    return open_window(X, y, estimator, scale, block)
