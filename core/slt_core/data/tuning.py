"""Settings that were chosen by looking at the sample, which the bounds must pay for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """One setting, picked from a fixed list of candidates."""

    learner: str
    key: str
    value: float
    candidates: int
    saw_holdout: bool
    table: str | None
    """The name of the table ("" for a drawing) whose points were seen; None for a generator's."""
    seed: int
    holdout: int
    """With the seed, it says which of a table's points were held out."""
