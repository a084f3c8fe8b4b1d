"""This module runs independent pieces of work on several threads, and keeps their order."""

import collections
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from slt_core.common.errors import Cancelled
from slt_core.common.progress import Checkpoint, never_cancel

T = TypeVar("T")
R = TypeVar("R")

_BATCH_SECONDS = 0.04
_MOST_THREADS = 4  # more would only queue for the interpreter's lock
_PROBE_SECONDS, _LEAST_BUSY = 0.15, 1.55  # fewer busy threads than this are slower than one


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_THREADS)


def in_batches(
    work: Callable[[T, Checkpoint], R],
    items: Sequence[T],
    *,
    threads: int | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Iterator[list[R]]:
    """Apply `work` to each item, and yield the results in order, a batch at a time.

    The first batch has one result, and the others take a few hundredths of a second each.
    """
    threads, abandoned = threads or cores(), threading.Event()

    def check() -> None:
        if abandoned.is_set():
            raise Cancelled
        checkpoint()

    def run(batch: Sequence[T]) -> tuple[list[R], float, float]:
        results, start, used = [], time.perf_counter(), time.thread_time()
        for item in batch:
            check()
            results.append(work(item, check))
        return results, time.perf_counter() - start, time.thread_time() - used

    waiting: collections.deque[Future[tuple[list[R], float, float]]] = collections.deque()
    with ThreadPoolExecutor(threads, "experiment") as pool:
        try:
            given, size, taken, worked, alone = 0, 1, 0.0, 0.0, False
            while given < len(items) or waiting:
                # The first runs alone: it fills the caches that all the others read.
                room = 2 * threads if given and not alone else 1
                while given < len(items) and len(waiting) < room:
                    waiting.append(pool.submit(run, items[given : given + size]))
                    given += size
                results, seconds, used = waiting.popleft().result()
                # Work that is mostly Python's only queues for the interpreter's lock.
                if size > 1:
                    taken += seconds
                    worked += used
                queueing = taken > _PROBE_SECONDS and threads * worked < _LEAST_BUSY * taken
                if threads > 1 and queueing:
                    alone = True
                fitting = int(_BATCH_SECONDS * len(results) / max(seconds, 1e-6))
                size = max(min(fitting, 2 * size, (len(items) - given) // (2 * threads)), 1)
                yield results
        finally:
            abandoned.set()
