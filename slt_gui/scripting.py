"""This module opens the window from a script or a notebook."""

import sys
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEventLoop, QThread

from slt_core import InputError, sources
from slt_core.data.geometry import ScaleMode
from slt_core.io.tables.frames import dataset_from_arrays, input_maker
from slt_core.learners.estimator import Estimator
from slt_core.scene import Scene
from slt_gui.app import application, has_display
from slt_gui.window import Window


def scene_from_script(X: Any, y: Any, estimator: Any, scale: ScaleMode = "auto") -> Scene:
    dataset = dataset_from_arrays(X, y)
    scene = sources.use_table(Scene(), dataset, "your arrays", scale)
    if estimator is None:
        return scene
    learner = Estimator(estimator=estimator, labels=dataset.own_labels, as_input=input_maker(X))
    # A fifth is held out, since only the hold-out bounds apply to an unknown learner.
    return sources.hold_out(replace(scene, learner=learner), len(scene.sample.points) // 5)


def open_window(X: Any, y: Any, estimator: Any, scale: ScaleMode, block: bool | None) -> Window:
    scene = scene_from_script(X, y, estimator, scale)
    if not has_display():
        raise InputError("there is no display to open the window on; slt_core.fit needs none")
    application()
    window = Window(scene)
    window.show()
    if block is None:
        block = not _hand_over_to_ipython() and not QThread.currentThread().loopLevel()
    if block:
        loop = QEventLoop()
        window.workspace.closing.connect(loop.quit)
        loop.exec()
    return window


def _hand_over_to_ipython() -> bool:
    """Have IPython run Qt's events between cells, if this is IPython."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell:
        try:
            shell.enable_gui("qt6")
        except (NotImplementedError, ImportError, RuntimeError):
            return False
    return bool(shell)
