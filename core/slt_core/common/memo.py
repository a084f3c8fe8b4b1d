"""A stage that remembers its last input."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, key: object, compute: Callable[[], T]) -> T:
        if self._last is None or self._last[0] != key:
            self._last = key, compute()
        return self._last[1]
