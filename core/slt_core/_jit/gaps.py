"""This module scores whole classes of simple rules on many samples, for the labs' simulations."""

import numpy as np

from slt_core._jit.cache import compiled
from slt_core.common.arrays import Floats, Ints, Mask


@compiled
def line_errors(xy: Floats, labels: Ints, to_steps: Floats, errors: Ints) -> None:
    """Counts the errors of evenly spaced parallel lines, which say 1 above themselves.

    `errors` has shape (samples, directions, lines), and the samples follow each other in `xy`.
    `to_steps` takes (x, y, 1) to a point's height above each direction's lowest line, in steps.
    """
    samples, directions, lines = errors.shape
    n, strips = len(xy) // samples, np.empty(directions, np.int32)
    leads = np.empty((directions, lines + 1), np.int32)
    for sample in range(samples):
        leads[:], negatives = 0, 0
        for i in range(sample * n, (sample + 1) * n):
            x, y, sign = xy[i, 0], xy[i, 1], 2 * labels[i] - 1
            negatives += sign < 0
            for j in range(directions):
                height = x * to_steps[0, j] + y * to_steps[1, j] + to_steps[2, j]
                strips[j] = np.int32(min(max(np.ceil(height), 0.0), float(lines)))
            for j in range(directions):
                leads[j, np.uint32(strips[j])] += sign
        for j in range(directions):
            wrong = negatives
            for k in range(lines):
                wrong += leads[j, k]
                errors[sample, j, k] = wrong


@compiled
def cut_suprema(labels: Floats, is_ghost: Mask, coins: Floats, risks: Floats, out: Floats) -> None:
    """Slides a cut along each double sample, and writes the three suprema of symmetrisation.

    A row of `labels` has the ±1 of n points and n ghosts, in order of place. `coins` has a sign for
    each point. `risks` has the true risks of the cuts at −1, at each point and at 1.
    """
    n = coins.shape[1]
    for row in range(len(labels)):
        errors, lead, misses = 0.0, 0.0, 0.0
        for i in range(2 * n):
            wrong = labels[row, i] < 0
            errors += wrong * (1 - is_ghost[row, i])
            lead += wrong * (2 * is_ghost[row, i] - 1)
        for i in range(n):
            misses += coins[row, i] < 0
        gap, largest_lead, fewest = max(risks[row, 0], risks[row, 1]) - errors / n, lead, misses
        passed = 0
        for i in range(2 * n):
            lead += labels[row, i] * (2 * is_ghost[row, i] - 1)
            largest_lead = max(largest_lead, lead)
            if not is_ghost[row, i]:
                errors += labels[row, i]
                misses += coins[row, passed]
                passed += 1
                gap = max(gap, max(risks[row, passed], risks[row, passed + 1]) - errors / n)
                fewest = min(fewest, misses)
        out[row, 0], out[row, 1], out[row, 2] = gap, largest_lead / n, 1 - 2 * (fewest / n)
