"""The first two principal components of a table's measurements serve as a pair of axes."""

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.common.errors import InputError
from slt_core.common.limits import MAX_COORDINATE


def principal_components(measurements: Floats, learn_from: Mask) -> tuple[Floats, tuple[str, str]]:
    """Give every row's place on the two components, and a name for each component.

    `measurements` has shape (rows, columns). Only the rows in `learn_from` decide which columns
    vary, their means and spreads, and the directions of the components.
    """
    from sklearn.decomposition import PCA

    known = measurements[learn_from]
    low, ranges = known.min(axis=0), np.ptp(known, axis=0)
    varies = ranges > 0
    if varies.sum() < 2:
        raise InputError("Principal components need at least two columns that vary.")
    # Dividing by the ranges first keeps the squares finite, however large the units are.
    with np.errstate(over="ignore"):
        values = (measurements[:, varies] - low[varies]) / ranges[varies]
    values = values.clip(-MAX_COORDINATE, MAX_COORDINATE)
    known = values[learn_from]
    standardised = (values - known.mean(axis=0)) / known.std(axis=0)
    pca = PCA(n_components=2, random_state=0).fit(standardised[learn_from])
    first, second = pca.explained_variance_ratio_
    names = f"PC 1 ({first:.0%} of variance)", f"PC 2 ({second:.0%} of variance)"
    # A matrix product may round equal rows differently, and copies must stay recognisable.
    places = [(standardised * direction).sum(axis=1) for direction in pca.components_]
    return floats(np.column_stack(places).clip(-MAX_COORDINATE, MAX_COORDINATE)), names
