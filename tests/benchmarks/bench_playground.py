"""The headline: five learners under the mouse, against scikit-learn and matplotlib."""

import time

from inputs import drawn, with_learner
from live import Live, pause
from PySide6.QtCore import Qt
from timing import FRAME, Timing, best, remark, rivalled, wanted, within

from slt_gui.state.tool_state import Tool

N = 2000
SETTINGS = {"knn": {"k": 15}, "svm": {}, "lda": {}, "tree": {}, "perceptron": {}}
AIMS = {"knn": (40, 40), "svm": (100, 100)}


def scene_of(name, n):
    return with_learner(drawn("moons", n, seed=11), name, **SETTINGS[name])


def redraw_seconds(scene, grid):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from rivals import rival
    from sklearn.inspection import DecisionBoundaryDisplay

    points, model = scene.sample.training, rival(scene)
    canvas = FigureCanvasAgg(Figure((7.8, 6.4), dpi=100))
    axes = canvas.figure.add_subplot()

    def redraw():
        axes.clear()
        model.fit(points.xy, points.labels)
        DecisionBoundaryDisplay.from_estimator(
            model, points.xy, grid_resolution=grid, eps=0, ax=axes
        )
        axes.scatter(*points.xy.T, c=points.labels, s=12)
        canvas.draw()

    return best(redraw, 0.5)


def remark_on_memory(when):
    import resource

    remark(f"Peak memory {when}: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")


def drag(live, job, frames=1, button=Qt.MouseButton.LeftButton):
    rate, stall = live.drag(button=button)
    yield Timing("window", job, 1 / rate, frames * FRAME, f"1/{60 // frames} s")
    yield within("window", f"stall in a {job}", stall, 0.033)


def drags(live, n, names, how="drag"):
    for name in names:
        if wanted(job := f"{how}: {name}, {n:,} points"):
            live.show(scene_of(name, n))
            yield from drag(live, job, 2 if n > (N if name == "svm" else 10_000) else 1)


def timings():
    names, latencies = list(filter(wanted, SETTINGS)), {}
    with Live() as live:
        yield from drags(live, N, SETTINGS)
        for name in names:
            live.show(scene_of(name, N))
            latencies[name] = live.latency()
        live.show(scene_of("lda", N), rest=1.5)
        grid = live.workspace.frame.picture.size
        cpu_start, start = time.process_time(), time.perf_counter()
        pause(2)
        share = (time.process_time() - cpu_start) / (time.perf_counter() - start)
        remark(f"An idle window takes {share:.2%} of a core")
        remark_on_memory(f"at n = {N:,}")
        yield from drags(live, 10_000, SETTINGS)
        yield from drags(live, 20_000, ["svm"])
        yield from drags(live, 100_000, [name for name in SETTINGS if name != "svm"])
        live.show(scene_of("perceptron", 100_000))
        yield from drag(live, "pan: 100,000 points", button=Qt.MouseButton.RightButton)
        live.show(scene_of("knn", 90_000))
        live.workspace.tool_state.choose_tool(Tool.SPRAY)
        yield from drag(live, "spray: knn, 90,000 points", 2)
        live.workspace.tool_state.choose_tool(Tool.MOVE)
        remark_on_memory("at the limits")
        live.window.presenter.start()
        pause(0.5)
        yield from drags(live, N, SETTINGS, "drag while presenting")
    from bench_learners import fresh_fits  # only now, or scikit-learn would count in the memory

    for name in names:
        scene, title, aims = scene_of(name, N), f"{name}, {N:,} points", AIMS.get(name, (2, 4))
        yield from fresh_fits(title, scene, aims[0], patience=60)
        theirs = redraw_seconds(scene, grid)
        yield rivalled("window", f"mouse to paint: {title}", latencies[name], theirs, aims[1])
