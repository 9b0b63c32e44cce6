"""Passes over the entries of a matrix. The caller runs the slow ones in slices."""

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import kernel
from ...kernels.randomness import mixed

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
def survey(
    indptr: Indices, indices: Indices, bits: NDArray[np.uint64]
) -> tuple[bool, bool, bool, bool]:
    """Return whether rows rise strictly, have a loop, have a zero, and are their own mirror image.

    ``bits`` are the weights'. The last answer is by a 64-bit checksum, which reads memory in order.
    """
    falls, loops, zeros, balance = 0, 0, 0, np.uint64(0)
    for row in range(len(indptr) - 1):
        before: Int = -1
        for entry in range(indptr[row], indptr[row + 1]):
            column: Int = np.int64(indices[entry])
            falls += column <= before
            loops += column == row
            zeros += bits[entry] << np.uint64(1) == 0
            before = column
            pair = mixed(min(row, column) << 32 | max(row, column))
            code = mixed(mixed(pair ^ bits[entry] ^ (bits[entry] >> np.uint64(32))))
            balance += code * np.uint64(np.int64(column > row) - np.int64(column < row))
    return falls == 0, loops > 0, zeros > 0, balance == 0


@kernel
def sum_magnitudes(indptr: Indices, weights: Floats, sums: Floats) -> None:
    """Sum the magnitudes of each row's weights."""
    for row in range(len(sums)):
        total = 0.0
        for entry in range(indptr[row], indptr[row + 1]):
            total += abs(weights[entry])
        sums[row] = total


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
