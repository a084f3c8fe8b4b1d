"""Keeps the costly part of a view, so that a slider which does not touch it stays quick."""

import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from slt_core.data.points import Points

T = TypeVar("T")

_MOST = 12
_kept: dict[Hashable, Any] = {}
_lock = threading.Lock()


def key_of(points: Points) -> Hashable:
    return points.xy.tobytes(), points.labels.tobytes()


def recalled(key: Hashable, compute: Callable[[], T]) -> T:
    """The key must hold all that the result depends on. Checkpoints bar an `lru_cache`."""
    found: T | None = _kept.get(key)
    return _keep(key, compute() if found is None else found)


def previewed(key: tuple[str, Hashable], compute: Callable[[], T]) -> Iterator[tuple[T, float]]:
    """Results with their progress. The latest of its kind, `key[0]`, stands in for a new one."""
    with _lock:
        kindred = [v for k, v in _kept.items() if isinstance(k, tuple) and k[0] == key[0]]
    if kindred and key not in _kept:
        yield kindred[-1], 0.5
    yield recalled(key, compute), 1.0


def resumed(key: Hashable, stages: Iterator[T]) -> Iterator[T]:
    """A simulation's stages, or only the last if it has run to its end before."""
    last: T | None = _kept.get(key)
    if last is None:
        for last in stages:
            yield last
        _keep(key, last)
    else:
        yield _keep(key, last)


def _keep(key: Hashable, value: T) -> T:
    with _lock:
        _kept.pop(key, None)
        _kept[key] = value
        if len(_kept) > _MOST:
            del _kept[next(iter(_kept))]
    return value
