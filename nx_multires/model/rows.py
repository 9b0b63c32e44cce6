"""Square matrices as compressed rows. A SciPy matrix costs more to make than a small search."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..kernels.arrays import Floats, Indices, Integers
from .kernels.rows import audit_rows, scatter

SLICE = 2**22  # entries converted between two looks at Ctrl-C


class Audit(NamedTuple):
    """What one pass over some rows finds."""

    magnitudes: Floats  # their sum in each row
    rising: bool  # whether the columns of each row rise strictly
    has_loops: bool
    least: float  # of the weights
    mirrored: bool  # whether the matrix is exactly symmetric


class Rows(NamedTuple):
    """Compressed sparse rows, as kernels take them."""

    indptr: Indices
    indices: Indices
    weights: Floats

    def owners(self) -> Indices:
        """Return the row of each entry."""
        numbers = np.arange(len(self.indptr) - 1, dtype=np.uint32)
        return numbers.repeat(self.indptr[1:] - self.indptr[:-1])

    def audit(self) -> Audit:
        """Look at every entry."""
        sums = np.empty(len(self.indptr) - 1)
        return Audit(sums, *audit_rows(*self, sums))

    def transposed(self) -> "Rows":
        """Return the columns as rows, which come out sorted."""
        return from_entries(self.indices, self.owners(), self.weights, len(self.indptr) - 1)

    def matrix(self) -> sparse.csr_array:
        """Return a view for SciPy."""
        arrays = self.weights, self.indices.view(np.int32), self.indptr.view(np.int32)
        return sparse.csr_array(arrays, shape=(len(self.indptr) - 1,) * 2)


def as_rows(matrix: sparse.csr_array) -> Rows:
    """Return a view of a matrix."""
    return Rows(as_indices(matrix.indptr), as_indices(matrix.indices), matrix.data)


def as_indices(numbers: Integers) -> Indices:
    """Return integers from 0 up as kernels take them, with no copy if none is needed."""
    same_bits = numbers.view(np.uint32) if numbers.dtype == np.int32 else numbers
    return np.ascontiguousarray(same_bits, np.uint32)


def from_entries(rows: Integers, columns: Integers, weights: Floats, n: int) -> Rows:
    """Gather entries by row, in their order. SciPy's single pass would delay Ctrl-C."""
    indptr = np.zeros(n + 1, np.uint32)
    indptr[1:] = np.bincount(rows, minlength=n).cumsum()
    result, cursor = (
        Rows(indptr, np.empty(len(rows), np.uint32), np.empty(len(rows))),
        indptr.copy(),
    )
    for start in range(0, len(rows), SLICE):
        part = slice(start, start + SLICE)
        scatter(
            as_indices(rows[part]), as_indices(columns[part]), weights[part], cursor, *result[1:]
        )
    return result
