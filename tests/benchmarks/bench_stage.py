"""Changing panes while presenting, from the choice until the new arrangement is painted."""

from live import Live, pause, seconds_from
from timing import wanted, within

from slt_core.labs import open_lab
from slt_gui.stage.menus import PANE_TITLES
from slt_gui.state.staged_controls import CANVAS, LAB


def timings():
    changes = {f"{title} beside the canvas": (CANVAS, pane) for pane, title in PANE_TITLES.items()}
    changes |= {f"{title} alone": (pane,) for pane, title in PANE_TITLES.items()}
    del changes["Canvas beside the canvas"]
    jobs = {job: panes for name, panes in changes.items() if wanted(job := f"pane: {name}")}
    if not jobs:
        return
    with Live() as live:
        staged, store = live.workspace.staged, live.workspace.store
        live.window.presenter.start()
        for job, panes in jobs.items():
            staged.show_panes(CANVAS)
            if LAB in panes:
                store.apply("Open", lambda scene: open_lab(scene, "concentration"))
                staged.show_panes(*((CANVAS, LAB) if panes == (LAB,) else (LAB,)))
            pause(0.6)
            seconds = seconds_from(lambda panes=panes: staged.show_panes(*panes), lambda: True)
            yield within("window", job, seconds, 0.1)
