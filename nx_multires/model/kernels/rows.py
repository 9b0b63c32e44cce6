"""Passes over the entries of a matrix, which the caller runs in slices."""

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Floats
from ...kernels.compiler import kernel

Positions = NDArray[np.int32]


@kernel
def scatter(
    rows: Positions,
    columns: Positions,
    values: Floats,
    cursor: Positions,
    indices: Positions,
    data: Floats,
) -> None:
    """Append each entry to its row, whose next free place ``cursor`` holds."""
    for entry in range(len(rows)):
        place = cursor[rows[entry]]
        cursor[rows[entry]] = place + 1
        indices[place], data[place] = columns[entry], values[entry]


@kernel
def asymmetry(
    indptr: Positions, indices: Positions, data: Floats, cursor: Positions, first: int, last: int
) -> float:
    """Return the largest relative gap between an entry in some sorted rows and its mirror image.

    ``cursor`` holds each row's first entry that no earlier row has matched.
    """
    worst = 0.0
    for row in range(first, last):
        for entry in range(cursor[row], indptr[row + 1]):
            column = indices[entry]
            mirror = cursor[column]
            if mirror == indptr[column + 1] or indices[mirror] != row:
                return np.inf
            cursor[column] = mirror + 1
            worst = max(worst, abs(data[mirror] / data[entry] - 1.0))
    return worst
