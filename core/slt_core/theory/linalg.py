"""Linear systems are solved here in a way that survives singular matrices and odd units."""

import contextlib

import numpy as np

from slt_core.common.arrays import Floats, floats


def solve_symmetric(matrix: Floats, columns: Floats) -> Floats:
    """Solves matrix·x = columns, for a positive semi-definite matrix in any units.

    Directions in which the matrix is flat get no weight.
    """
    scales = np.sqrt(np.maximum(matrix.diagonal(), 1e-300))[:, None]
    balanced = matrix / scales / scales.T
    with contextlib.suppress(np.linalg.LinAlgError):
        if np.linalg.cholesky(balanced).diagonal().min() > 1e-4:
            return floats(np.linalg.solve(balanced, columns / scales) / scales)
    return floats(np.linalg.pinv(balanced, 1e-13, hermitian=True) @ (columns / scales) / scales)
