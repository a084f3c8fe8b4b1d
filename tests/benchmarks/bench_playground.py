"""The playground against scikit-learn, in one process. Run it on a 1920×1080 screen:

xvfb-run -s "-screen 0 1920x1080x24" python tests/benchmarks/bench_playground.py
"""

import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
from live import Live, pause, scene_of
from PySide6.QtCore import Qt

import slt_core

N, GRID = 2000, 512
LEARNERS = {"knn": {"k": 15}, "svm": {}, "lda": {}, "tree": {}, "perceptron": {}}
TARGETS = {"knn": (40, 40), "svm": (100, 100)}


def counterpart(name):
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.linear_model import Perceptron
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    return {
        "knn": KNeighborsClassifier(15),
        "svm": SVC(C=10, gamma=1 / (2 * 0.3**2)),
        "lda": LinearDiscriminantAnalysis(),
        "tree": DecisionTreeClassifier(max_depth=4),
        "perceptron": Perceptron(shuffle=False, tol=None, max_iter=20),
    }[name]


def best(work, repeats):
    return min(timeit.repeat(work, number=1, repeat=repeats))


def fresh_times(name):
    points, axis = scene_of(name, N).sample.training, np.linspace(-1, 1, GRID)
    nodes = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    xy, labels, model = points.xy, points.labels, counterpart(name)
    ours = best(
        lambda: slt_core.fit(name, xy, labels, **LEARNERS[name]).predict_grid(axis, axis), 15
    )
    return ours, best(lambda: model.fit(xy, labels).predict(nodes), 3)


def redraw_time(name, grid):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.inspection import DecisionBoundaryDisplay

    points, model = scene_of(name, N).sample.training, counterpart(name)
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

    return best(redraw, 3)


def peak_megabytes():
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def import_time(live):
    points = scene_of("lda", 100_000).sample.training
    live.show(scene_of("lda", 300))
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(
            path := Path(folder) / "long.csv",
            np.column_stack([points.xy, points.labels]),
            "%.6f,%.6f,%d",
        )
        start = time.perf_counter()
        live.window.open_path(path)
        while not live.workspace.scene.table_name:
            pause(0.002)
        live.until_current()
    return time.perf_counter() - start


def print_drags(live, n, names=LEARNERS):
    for name in names:
        live.show(scene_of(name, n, **LEARNERS[name]))
        rate, stall = live.drag()
        print(
            f"  n = {n:<7,} {name:<11}{rate:5.0f} fits/s, stall {stall * 1e3:4.1f} ms", flush=True
        )


def main():
    live, latencies = Live(), {}
    print("Under a drag at 1440×900, with the GUI thread's 99th-percentile stall")
    print_drags(live, N)
    for name, settings in LEARNERS.items():
        live.show(scene_of(name, N, **settings))
        latencies[name] = live.latency()
    grid = live.workspace.frame.picture.size
    print(f"Peak memory so far: {peak_megabytes():.0f} MB")
    pause(1.5)
    start = time.process_time()
    pause(2)
    print(f"CPU of an idle window: {(time.process_time() - start) / 2:.2%}")
    print_drags(live, 10_000)
    print_drags(live, 20_000, ["svm"])
    print_drags(live, 100_000, ["knn", "lda", "tree", "perceptron"])
    rate, stall = live.drag(button=Qt.MouseButton.RightButton)
    print(f"  panning 100,000 points: {rate:.0f} pictures/s, stall {stall * 1e3:.1f} ms")
    print(f"A 100,000-row CSV on screen: {import_time(live):.2f} s")
    print(f"Peak memory at the limits: {peak_megabytes():.0f} MB")
    live.window.presenter.start()
    pause(0.5)
    print(f"Presenting at {live.app.primaryScreen().size().toTuple()}")
    print_drags(live, N)
    live.close()
    print(f"\nn = {N:,}, in ms   fit and {GRID}² grid{'':<25}mouse to paint, {grid}² grid")
    for name in LEARNERS:
        pairs = fresh_times(name), (latencies[name], redraw_time(name, grid))
        cells = (
            f"{ours * 1e3:6.1f} against {theirs * 1e3:6.1f}: {theirs / ours:5.1f}× (aim {aim:>3}×)"
            for (ours, theirs), aim in zip(pairs, TARGETS.get(name, (2, 4)), strict=True)
        )
        print(f"{name:<13}", *cells, sep="   ")


if __name__ == "__main__":
    main()
