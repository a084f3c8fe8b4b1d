"""This module remembers the results of costly work, so that the same input is not worked twice."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """A memo keeps the `size` results that were used last, each under the key of its inputs.

    Keys are compared with `==`, so they need not be hashable. Threads may share a memo, since its
    entries are only ever replaced as a whole. At worst, a result is then computed twice.
    """

    def __init__(self, size: int = 1) -> None:
        self._size = size
        self._entries: tuple[tuple[object, T], ...] = ()

    def get(self, key: object, compute: Callable[[], T]) -> T:
        """Return the result that is kept under the key, or else compute it and keep it."""
        entries = self._entries
        for entry in entries:
            if entry[0] == key:
                if entry is not entries[0]:
                    self._entries = (entry, *[other for other in entries if other is not entry])
                return entry[1]
        value = compute()
        self._entries = ((key, value), *self._entries[: self._size - 1])
        return value

    def items(self) -> tuple[tuple[object, T], ...]:
        """Return the keys with their results, beginning with the one that was used last."""
        return self._entries

    def __contains__(self, key: object) -> bool:
        return any(known == key for known, _ in self._entries)

    def clear(self) -> None:
        self._entries = ()
