"""Times the whole product through the window, `slt` and Python, and prints the worst gaps first.

    xvfb-run -s "-screen 0 1920x1080x24" python tests/benchmarks [PART]... [--only WORD]...

Each part runs in a process of its own, so that none is slowed by what another left behind.
"""

import argparse
import csv
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, fields
from pathlib import Path

import timing

PARTS = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*"))]


def report(title, timings, top):
    if timings:
        misses = sum(each.gap > 1 for each in timings)
        print(f"\n{title}: {misses} of {len(timings)} miss their aim\n{timing.HEADING}")
        print(*sorted(timings, key=lambda each: -each.gap)[:top], sep="\n")


def main():
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    add("--only", action="append", default=[], metavar="WORD", help="jobs whose names have it")
    add("--top", type=int, default=30, help="the length of each list of gaps (30)")
    add("--csv", type=Path, metavar="FILE", help="write every timing")
    add("--cpu-time", action="store_true", help="for Python's jobs, on a busy machine")
    options, timings = parser.parse_args(), []
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    for part in options.parts or PARTS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            timings += pool.submit(timing.run_part, part, options.only, options.cpu_time).result()
    rivalled = [each for each in timings if each.against == timing.SCIKIT_LEARN]
    report("Against scikit-learn", rivalled, options.top)
    report("Against a budget", [each for each in timings if each not in rivalled], options.top)
    if options.csv:
        with options.csv.open("w", newline="", encoding="utf-8") as file:
            header = [field.name for field in fields(timing.Timing)]
            csv.writer(file).writerows([header, *map(astuple, timings)])


if __name__ == "__main__":
    main()
