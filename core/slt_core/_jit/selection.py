"""This module finds the value of a given rank by counting.

Counting vectorises, where quickselect would branch.
"""

from slt_core._jit.cache import helper_fast
from slt_core.common.arrays import Floats


@helper_fast
def span(values: Floats) -> tuple[float, float]:
    least, most = values[0], values[0]
    for i in range(len(values)):
        least = values[i] if values[i] < least else least
        most = values[i] if values[i] > most else most
    return least, most


@helper_fast
def count_up_to(values: Floats, level: float) -> int:
    count = 0
    for i in range(len(values)):
        count += values[i] <= level
    return count


@helper_fast
def bracket(values: Floats, rank: int, slack: int) -> tuple[float, float]:
    """Levels with at most `rank` values up to the first, and at least `rank` up to the second.

    The counts differ by at most `slack` unless values tie; then the levels are adjacent floats.
    """
    below, above = span(values)
    under, over = count_up_to(values, below), len(values)
    if under >= rank:
        return (below if under == rank else -1e300), below
    while over - under > slack:
        level = 0.5 * (below + above)
        if level <= below or level >= above:
            break
        count = count_up_to(values, level)
        if count <= rank:
            below, under = level, count
        if count >= rank:
            above, over = level, count
    return below, above
