"""This module shows how far a long command has got, if standard error is a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator

_BAR = 30


@contextlib.contextmanager
def progress_bar(plural: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the number done and the total. The bar is erased at the end."""

    def show(done: int, total: int) -> None:
        _write(f"[{'#' * (_BAR * done // total):<{_BAR}}] {done:,} of {total:,} {plural}")

    try:
        yield show
    finally:
        _write("")


def _write(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:<{_BAR + 28}}\r", end="", file=sys.stderr, flush=True)
