"""Import speed against pandas.read_csv, growth with size, and pauses seen by another thread."""

import gc
import tempfile
import threading
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from slt_core.io.tables import choose_columns, read_table, to_dataset

ROWS = 100_000


def frame(rows):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, rows))
    return pd.DataFrame({"x": x, "y": y, "label": random.choice(["cat", "dog", "owl"], rows)})


def load(path):
    table = read_table(path)
    return to_dataset(table, choose_columns(table), subsample_seed=0)


def best_seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def longest_pause(work):
    """How long a thread that wakes every millisecond, like a GUI, is kept waiting."""
    worker = threading.Thread(target=work)
    longest, last = 0.0, time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return longest


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def compare_formats(folder):
    data = frame(ROWS)
    data.to_csv(folder / "plain.csv", index=False)
    data.to_csv(folder / "decimal-comma.csv", index=False, sep=";", decimal=",")
    data.assign(x=data.x.mask(data.y > 2)).to_csv(folder / "gaps.csv", index=False, na_rep="NA")
    body = data.to_csv(index=False, header=False)
    header = (
        "@relation r\n@attribute x real\n@attribute y real\n@attribute c {cat,dog,owl}\n@data\n"
    )
    (folder / "table.arff").write_text(header + body)
    pairs = zip(data.x, data.y, strict=True)
    (folder / "table.libsvm").write_text("".join(f"{x > y:d} 1:{x} 2:{y}\n" for x, y in pairs))
    data.to_excel(folder / "table.xlsx", index=False)

    baseline = best_seconds(partial(pd.read_csv, folder / "plain.csv"))
    print(f"{ROWS:,} rows, path to Dataset; pandas.read_csv takes {baseline * 1e3:.0f} ms")
    for path in sorted(folder.iterdir()):
        seconds, pause = best_seconds(partial(load, path)), longest_pause(partial(load, path))
        print(
            f"  {path.name:18} {seconds * 1e3:5.0f} ms  {seconds / baseline:5.1f}× pandas"
            f"  longest pause {pause * 1e3:3.0f} ms"
        )


def show_growth(folder):
    print("Growth of a CSV; linear means equal figures per row")
    header, body = frame(ROWS // 4).to_csv(index=False).split("\n", 1)
    path = folder / "growing.csv"
    for copies in (1, 4, 16):
        path.write_text(header + "\n" + body * copies)
        rows, work = copies * ROWS // 4, partial(load, path)
        print(
            f"  {rows:9,} rows  {best_seconds(work) / rows * 1e6:.2f} µs per row"
            f"  {peak_bytes(work) / rows:.0f} bytes per row"
        )


def main():
    gc.disable()  # as in the app, where no worker ever collects
    with tempfile.TemporaryDirectory() as folder:
        compare_formats(Path(folder))
        show_growth(Path(folder))


if __name__ == "__main__":
    main()
