"""The one array record of a graph."""

import hashlib
import math
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..kernels.arrays import Floats, Indices, Integers, Mask
from .kernels.rows import asymmetry, scatter, sum_magnitudes, survey

MAX_NODES = 2**31 - 2
MAX_EDGES = 2**30 - 1  # each is stored twice, under 32-bit offsets
SLICE = 2**22  # entries converted between two looks at Ctrl-C

# Correlation matrices are symmetric only up to rounding. Treating this much relative
# asymmetry as none changes a quality by less than 1e-12.
ROUNDING = 4e-7


class Rows(NamedTuple):
    """Compressed sparse rows, as kernels take them."""

    indptr: Indices
    indices: Indices
    weights: Floats

    def magnitudes(self) -> Floats:
        """Return the sum of the magnitudes in each row."""
        sums = np.empty(len(self.indptr) - 1)
        sum_magnitudes(self.indptr, self.weights, sums)
        return sums


def as_rows(matrix: sparse.csr_array) -> Rows:
    """Return a view of a matrix."""
    indptr = matrix.indptr.astype(np.int32, copy=False).view(np.uint32)
    return Rows(indptr, matrix.indices.astype(np.int32, copy=False).view(np.uint32), matrix.data)


class Strengths(NamedTuple):
    """The strengths of the positive weights, or of the magnitudes of the negative ones."""

    out: Floats
    into: Floats
    total: float


@dataclass(frozen=True, eq=False)
class Network:
    """A weight matrix ``W = unit * (arcs + diag(loops))`` in canonical form.

    Rows are sorted and hold no duplicate and no zero, so that every host gives the same
    arrays. ``unit`` is a power of two that brings the weights near 1 without rounding.
    """

    arcs: sparse.csr_array
    loops: Floats
    unit: float
    directed: bool
    sides: Mask | None = None  # set for the bipartite null model
    sizes: Floats | None = None  # the nodes' masses under the uniform null models, if not 1

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to workers without what they can derive."""
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        return partial(type(self), **given), ()

    @property
    def matrix(self) -> tuple[sparse.csr_array, Floats, float, bool]:
        """The first four fields, which say what ``W`` is."""
        return self.arcs, self.loops, self.unit, self.directed

    @property
    def n(self) -> int:
        """The number of nodes."""
        return len(self.loops)

    @cached_property
    def links(self) -> Rows:
        """The symmetric part of ``arcs``: all that a sum over ordered pairs can see."""
        return as_rows((self.arcs + to_rows(self.arcs.T)) * 0.5 if self.directed else self.arcs)

    @cached_property
    def signed(self) -> bool:
        """Whether any weight is negative."""
        return bool(min(self.arcs.data.min(initial=0), self.loops.min(initial=0)) < 0)

    @cached_property
    def positive(self) -> Strengths:
        """The strengths of the positive weights."""
        return self._strengths(self.arcs.maximum(0) if self.signed else self.arcs, self.loops)

    @cached_property
    def negative(self) -> Strengths:
        """The strengths of the negative weights, as magnitudes."""
        return self._strengths((-self.arcs).maximum(0), -self.loops)

    @cached_property
    def total(self) -> float:
        """The sum of the magnitudes of all weights."""
        return self.positive.total + (self.negative.total if self.signed else 0.0)

    @cached_property
    def mean_link(self) -> Floats:
        """The mean magnitude of each node's links, and 0 where it has none."""
        indptr = self.links.indptr
        return self.links.magnitudes() / np.maximum(indptr[1:] - indptr[:-1], 1)

    def _strengths(self, arcs: sparse.csr_array, loops: Floats) -> Strengths:
        loops = np.maximum(loops, 0)
        out = as_rows(arcs).magnitudes() + loops
        into = arcs.T @ np.ones(self.n) + loops if self.directed else out
        return Strengths(out, into, float(out.sum()))

    def edges(self) -> sparse.csr_array:
        """Return the weights as the hosts list them: an undirected edge, or loop, only once."""
        if self.directed:
            return (self.arcs + sparse.diags_array(self.loops)) * self.unit
        return (
            sparse.triu(self.arcs, format="csr") + sparse.diags_array(self.loops / 2)
        ) * self.unit

    def identity(self) -> dict[str, Any]:
        """Return the size, and digests of the edges and weights: the same from every host."""
        edges = [self.arcs.indptr, self.arcs.indices, np.flatnonzero(self.loops)]
        if self.sides is not None:
            edges.append(self.sides)
        weights = [self.arcs.data * self.unit, self.loops[self.loops != 0] * self.unit]
        return {"nodes": self.n, "edges": digest(edges, "<i4"), "weights": digest(weights, "<f8")}

    def with_sizes(self, sizes: Floats) -> "Network":
        """Return the network whose nodes have these sizes."""
        return replace(self, sizes=sizes)

    def subnetwork(self, keep: Integers | slice) -> Self:
        """Return the network that some nodes induce, in their order."""
        sides = None if self.sides is None else self.sides[keep]
        sizes = None if self.sizes is None else self.sizes[keep]
        arcs, loops = self.arcs[keep][:, keep], self.loops[keep]
        arcs.sort_indices()
        return replace(self, arcs=arcs, loops=loops, sides=sides, sizes=sizes)


def digest(arrays: list[NDArray[np.generic]], dtype: str) -> str:
    """Return the SHA-256 of some arrays in one type."""
    hashed = hashlib.sha256()
    for array in arrays:
        hashed.update(np.ascontiguousarray(array, dtype).data)
    return hashed.hexdigest()


def check_size(nodes: int, edges: int) -> None:
    """Refuse a graph that 32-bit indices cannot hold."""
    for count, limit, name in ((nodes, MAX_NODES, "nodes"), (edges, MAX_EDGES, "edges")):
        if count > limit:
            raise ValueError(f"the graph has {count:,} {name}; the limit is {limit:,}")


def to_rows(matrix: sparse.sparray) -> sparse.csr_array:
    """Convert to compressed rows. SciPy's single pass would delay Ctrl-C on a large graph."""
    if matrix.format == "csr" or matrix.nnz <= SLICE:
        return matrix.tocsr()
    entries = matrix.tocoo(copy=False)
    rows, columns = (ends.astype(np.int32, copy=False) for ends in entries.coords)
    indptr = np.r_[0, np.bincount(rows, minlength=matrix.shape[0]).cumsum()].astype(np.int32)
    cursor, indices, data = indptr.copy(), np.empty_like(rows), np.empty(len(rows))
    for part in (slice(start, start + SLICE) for start in range(0, len(rows), SLICE)):
        scatter(rows[part], columns[part], entries.data[part], cursor, indices, data)
    return sparse.csr_array((data, indices, indptr), shape=matrix.shape)


def build_network(matrix: sparse.sparray, *, symmetric: bool = False) -> Network:
    """Make the record of ``W``, given as a float64 sparse array that may be overwritten.

    ``symmetric`` spares the test for symmetry where the caller knows the answer.
    """
    largest = max(matrix.data.max(initial=0), -matrix.data.min(initial=0))
    unit = 2.0 ** min(max(math.frexp(largest)[1] - 1, -1000), 1000) if largest else 1.0
    if unit != 1:
        matrix.data /= unit
    arcs = to_rows(matrix)
    arcs.indptr = arcs.indptr.astype(np.int32, copy=False)
    arcs.indices = arcs.indices.astype(np.int32, copy=False)
    rising, has_loops, has_zeros, mirrored = _surveyed(arcs)
    if not rising:
        arcs.sum_duplicates()
        _, has_loops, has_zeros, mirrored = _surveyed(arcs)
    loops = arcs.diagonal() if has_loops else np.zeros(arcs.shape[0])
    if has_loops:
        owners = np.repeat(np.arange(len(loops), dtype=np.int32), np.diff(arcs.indptr))
        arcs.data[arcs.indices == owners] = 0
    if has_loops or has_zeros:
        arcs.eliminate_zeros()
    gap = 0.0 if symmetric or mirrored else _asymmetry(arcs)
    if 0 < gap <= ROUNDING:
        arcs.data = (arcs.data + to_rows(arcs.T).data) / 2
    return Network(arcs, loops, unit, directed=gap > ROUNDING)


def _surveyed(arcs: sparse.csr_array) -> tuple[bool, bool, bool, bool]:
    indptr, indices, weights = as_rows(arcs)
    return survey(indptr, indices, weights.view(np.uint64))


def _asymmetry(arcs: sparse.csr_array) -> float:
    cuts = [0, *np.searchsorted(arcs.indptr, range(SLICE, arcs.nnz, SLICE)).tolist(), arcs.shape[0]]
    cursor = arcs.indptr.copy()
    return max(
        asymmetry(arcs.indptr, arcs.indices, arcs.data, cursor, *rows) for rows in pairwise(cuts)
    )
