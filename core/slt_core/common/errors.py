"""The two exceptions that are part of normal use."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the cause."""

    def __str__(self) -> str:
        # It may quote a damaged file, line breaks and all.
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in super().__str__())


class Cancelled(Exception):
    """Raised from a checkpoint or a progress callback to abandon work nobody waits for."""
