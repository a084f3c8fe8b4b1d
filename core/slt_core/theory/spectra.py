"""This module computes the eigenvalues and eigenvectors of a Gram matrix."""

import numpy as np

from slt_core.common.arrays import Floats, floats

_ROUNDING = 1e-13


def spectrum(matrix: Floats) -> tuple[Floats, Floats]:
    """Descending eigenvalues, with rounding error set to 0, and the eigenvectors as columns."""
    values, vectors = np.linalg.eigh(matrix)
    values[abs(values) < _ROUNDING * abs(values).sum()] = 0
    # A fixed sign, so that pictures do not flip as a slider moves.
    signs = np.where(np.linspace(-1, 2, len(matrix)) @ vectors < 0, -1, 1)
    return floats(values[::-1]), floats((vectors * signs)[:, ::-1])
