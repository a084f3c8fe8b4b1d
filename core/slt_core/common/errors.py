"""This module defines the two exceptions that are part of normal use."""


class InputError(ValueError):
    """This error refuses input that cannot be used. Its one-line message names the cause."""

    def __str__(self) -> str:
        # It may quote a damaged file, line breaks and all.
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in super().__str__())


class Cancelled(Exception):
    """A checkpoint or a progress callback raises this to abandon work that nobody waits for."""
