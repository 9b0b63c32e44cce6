"""SciPy and NumPy matrices in, label arrays out."""

import copy
import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..model.canonical import build_network
from ..model.network import MAX_EDGES, check_size
from ..model.rows import Rows, as_rows, from_entries
from .host import Host, Scoring
from .weights import as_weights, row_of

MAX_DENSE_ROWS = math.isqrt(MAX_EDGES)
OTHER_TABLES = (
    "For points X, build a graph with sklearn.neighbors.kneighbors_graph(X, 15), or use "
    "MultiresClustering; for a list of edges, pass networkx.from_pandas_edgelist(edges); for a "
    "table B of users by items, pass scipy.sparse.block_array([[None, B], [B.T, None]])"
)
SEVERAL = "For several graphs at once, pass Multiplex(graphs) or Multislice(graphs)"


class MatrixHost(Host):
    """The matrix is ``W`` itself."""

    def __init__(self, matrix: Any, weight: Any, nodes: Sequence[Hashable] | None = None) -> None:
        if weight is not None and not (isinstance(weight, str) and weight == "weight"):
            raise ValueError(
                f"a matrix has no edge attribute {weight!r}; pass weight='weight' to use its "
                "entries, or None to count each nonzero entry as 1"
            )
        n = checked_order(matrix)
        self.nodes, self.weight = range(n) if nodes is None else nodes, weight
        entries = (
            _sparse_entries(matrix)
            if sparse.issparse(matrix)
            else _dense_entries(matrix, self.nodes)
        )
        if weight is None:
            summed = entries.matrix()
            summed.sum_duplicates()
            entries = as_rows(summed)._replace(weights=(summed.data != 0).astype(float))
        self.network = build_network(entries)

    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> NDArray[np.int64]:
        return membership.copy()


def checked_order(matrix: Any) -> int:
    """Return the number of rows of a matrix that is square and not too large."""
    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        advice = SEVERAL if len(shape) == 3 else OTHER_TABLES
        raise ValueError(f"the matrix must be square, not of shape {shape}. {advice}")
    if shape[0] > MAX_DENSE_ROWS and not sparse.issparse(matrix):
        raise ValueError(
            f"the dense matrix has {shape[0]:,} rows; the limit is {MAX_DENSE_ROWS:,}. "
            "Pass a sparse matrix"
        )
    return int(shape[0])


def _from_triples(rows: Any, columns: Any, values: Any, nodes: Sequence[Hashable]) -> Rows:
    weights = as_weights(values, lambda entry: (nodes[rows[entry]], nodes[columns[entry]]))
    return from_entries(rows, columns, weights, len(nodes))


def _dense_entries(matrix: Any, nodes: Sequence[Hashable]) -> Rows:
    array = np.asarray(np.ma.filled(matrix, 0))
    # Objects such as pandas' NA cannot be compared with 0, so every one of them is checked.
    rows, columns = np.nonzero(np.ones(array.shape) if array.dtype == object else array != 0)
    return _from_triples(rows, columns, array[rows, columns], nodes)


def _sparse_entries(matrix: Any) -> Rows:
    """Return a checked float copy. SciPy's own loops trust the indices they are given."""
    check_size(matrix.shape[0], 0)
    try:
        if hasattr(matrix, "indptr"):
            matrix = copy.copy(matrix)  # The check may rebind the matrix's arrays.
            matrix.check_format(full_check=True)
            if (np.diff(matrix.indptr) < 0).any():
                raise ValueError("indptr must not decrease")
        elif matrix.format == "lil" and list(map(len, matrix.rows)) != list(map(len, matrix.data)):
            raise ValueError("rows and data differ in length")
        if matrix.format != "csr":
            triples = matrix.tocoo()
            matrix = sparse.coo_array(
                (triples.data, (triples.row, triples.col)), shape=matrix.shape
            )
    except ValueError as error:
        raise ValueError(f"the sparse matrix is malformed: {error}") from None
    check_size(matrix.shape[0], matrix.nnz)
    if matrix.format == "coo":
        return _from_triples(matrix.row, matrix.col, matrix.data, range(matrix.shape[0]))
    indptr, indices = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
    weights = as_weights(matrix.data, lambda entry: (row_of(indptr, entry), int(indices[entry])))
    return Rows(indptr, indices, weights)
