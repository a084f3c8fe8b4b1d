"""Long work reports its progress, and can be cancelled, through the two callbacks named here."""

from collections.abc import Callable

Checkpoint = Callable[[], None]
"""Work calls this between its chunks. It raises `Cancelled` to end the work."""

Progress = Callable[[float], None]
"""Work tells this the fraction that is done. It too may raise `Cancelled`."""


def never_cancel() -> None:
    """Serve as the checkpoint of work that always runs to its end."""
