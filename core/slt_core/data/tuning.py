"""This module records settings that were chosen by looking at the sample, as bounds must pay."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """A tuning records that one setting's value was picked from a fixed list of candidates."""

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
