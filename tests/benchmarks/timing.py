"""One measurement beside its baseline, and how measurements are taken."""

import importlib
import sys
import time
import warnings
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

SCIKIT_LEARN, FRAME = "scikit-learn", 1 / 60
HEADING = f"{'gap':>7}  {'through':<8}{'job':<66}{'ms':>9}{'× faster':>10}  than (aim)"

_words = []
_clock = time.perf_counter


@dataclass(frozen=True)
class Timing:
    through: str
    job: str
    seconds: float
    baseline: float = FRAME
    against: str = "a frame"
    aim: float = 1
    """How many times faster than the baseline the job should be."""

    @property
    def gap(self):
        """Above 1, the job misses its aim by that factor."""
        return self.aim * self.seconds / self.baseline

    def __str__(self):
        ratio = self.baseline / max(self.seconds, 1e-9)
        return (
            f"{self.gap:7.2f}  {self.through:<8}{self.job:<66}{1e3 * self.seconds:9.1f}"
            f"{ratio:10.2f}  {self.against} ({self.aim:g})"
        )


def rivalled(through, job, ours, theirs, aim=2):
    """Against scikit-learn, or against a frame if it has no time."""
    if theirs is None:
        return Timing(through, job, ours)
    return Timing(through, job, ours, theirs, SCIKIT_LEARN, aim)


def within(through, job, ours, budget):
    return Timing(through, job, ours, budget, f"{budget:g} s")


def wanted(job):
    return all(word in job for word in _words)


def best(work, budget=0.05):
    """The shortest of as many runs as fit in the budget; two at least, unless one takes seconds."""
    times = []
    while sum(times) < (budget if len(times) > 1 else 3):
        start = _clock()
        work()
        times.append(_clock() - start)
    return min(times)


def remark(text):
    """A figure that is no time."""
    print(f"{'':9}{text}", flush=True)


def run_part(part, words, cpu_time):
    global _clock
    _words[:], _clock = words, time.process_time if cpu_time else time.perf_counter
    warnings.filterwarnings("ignore", module="sklearn")
    module, found = importlib.import_module(f"bench_{part}"), []
    with threadpool_limits(1, "blas"):  # as in the window
        for each in module.timings():
            print(each, file=sys.stderr, flush=True)
            found.append(each)
    return found
