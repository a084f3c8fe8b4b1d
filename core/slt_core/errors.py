"""The two exceptions that are part of normal use."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the cause."""


class Cancelled(Exception):
    """Raised from a checkpoint or a progress callback to abandon work nobody waits for."""
