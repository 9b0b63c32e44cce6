"""Passes over the entries of a matrix. The caller runs the slow ones in slices."""

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import kernel
from ...kernels.randomness import GOLDEN, mixed


@kernel
def scatter(
    rows: Indices,
    columns: Indices,
    values: Floats,
    cursor: Indices,
    indices: Indices,
    data: Floats,
) -> None:
    """Append each entry to its row, whose next free place ``cursor`` holds."""
    for entry in range(len(rows)):
        place = cursor[rows[entry]]
        cursor[rows[entry]] = place + 1
        indices[place], data[place] = columns[entry], values[entry]


@kernel
def audit_rows(
    indptr: Indices, indices: Indices, weights: Floats, sums: Floats
) -> tuple[bool, bool, float, bool]:
    """Sum each row's magnitudes, and return the other fields of an `Audit`.

    Symmetry is tested by a checksum, which reads memory in order: mirrored entries cancel in it.
    """
    steps, least = np.int64(0), np.inf  # A column that fails to rise sets the sign of ``steps``.
    nearest, balance = np.uint64(1), np.uint64(0)
    for row in range(len(sums)):
        before: Int = -1
        total = 0.0
        for entry in range(indptr[row], indptr[row + 1]):
            column, weight = np.int64(indices[entry]), np.float64(weights[entry])
            offset = np.uint64(column - row)
            steps |= column - before - 1
            before, nearest = column, min(nearest, offset)
            total, least = total + abs(weight), weight if weight < least else least
            code = (np.uint64(row) + GOLDEN) * (np.uint64(column) + GOLDEN) + weight.view(np.uint64)
            balance += mixed(code ^ (code >> np.uint64(32))) * offset
        sums[row] = total
    return bool(steps >= 0), bool(nearest == 0), least, bool(balance == 0)


@kernel
def set_loops_apart(indptr: Indices, indices: Indices, weights: Floats, loops: Floats) -> None:
    """Move the diagonal to ``loops``, and close the gaps that it and any zeros leave."""
    filled, start = np.uint32(0), indptr[0]
    for row in range(len(loops)):
        for entry in range(start, indptr[row + 1]):
            column, weight = indices[entry], weights[entry]
            if column == row:
                loops[row] = weight
            indices[filled], weights[filled] = column, weight
            filled = np.uint32(filled + ((column != row) & (weight != 0.0)))
        start, indptr[row + 1] = indptr[row + 1], filled


@kernel
def asymmetry(
    indptr: Indices, indices: Indices, data: Floats, cursor: Indices, first: int, last: int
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
