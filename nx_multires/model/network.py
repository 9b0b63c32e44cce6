"""The one array record of a graph."""

import hashlib
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..kernels.arrays import Floats, Integers, Mask
from ..lazy import lazy
from .rows import Audit, Rows, as_rows

MAX_NODES = 2**31 - 2
MAX_EDGES = 2**30 - 1  # each is stored twice, under 32-bit offsets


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

    rows: Rows  # of ``arcs``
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
    def matrix(self) -> tuple[Rows, Floats, float, bool]:
        """The first four fields, which say what ``W`` is."""
        return self.rows, self.loops, self.unit, self.directed

    @property
    def n(self) -> int:
        """The number of nodes."""
        return len(self.loops)

    @lazy
    def arcs(self) -> sparse.csr_array:
        """The weights off the diagonal, for SciPy."""
        return self.rows.matrix()

    @lazy
    def audit(self) -> Audit:
        """What one pass over ``rows`` finds."""
        return self.rows.audit()

    @lazy
    def links(self) -> Rows:
        """The symmetric part of ``arcs``: all that a sum over ordered pairs can see."""
        if not self.directed:
            return self.rows
        return as_rows((self.arcs + self.rows.transposed().matrix()) * 0.5)

    @lazy
    def signed(self) -> bool:
        """Whether any weight is negative."""
        return bool(self.loops.min(initial=self.audit.least) < 0)

    @lazy
    def positive(self) -> Strengths:
        """The strengths of the positive weights."""
        return (self._part(1) if self.signed else self)._strengths()

    @lazy
    def negative(self) -> Strengths:
        """The strengths of the negative weights, as magnitudes."""
        return self._part(-1)._strengths()

    @lazy
    def total(self) -> float:
        """The sum of the magnitudes of all weights."""
        return self.positive.total + (self.negative.total if self.signed else 0.0)

    @lazy
    def mean_link(self) -> Floats:
        """The mean magnitude of each node's links, and 0 where it has none."""
        indptr, audit = self.links.indptr, self.links.audit() if self.directed else self.audit
        return audit.magnitudes / np.maximum(indptr[1:] - indptr[:-1], 1)

    def _part(self, sign: int) -> "Network":
        """Return the magnitudes of one sign's weights, with zeros for the other's."""
        rows = self.rows._replace(weights=np.maximum(sign * self.rows.weights, 0))
        return Network(rows, np.maximum(sign * self.loops, 0), self.unit, self.directed)

    def _strengths(self) -> Strengths:
        out = self.audit.magnitudes + self.loops
        into = self.arcs.T @ np.ones(self.n) + self.loops if self.directed else out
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
        edges: list[Integers] = [self.rows.indptr, self.rows.indices, np.flatnonzero(self.loops)]
        if self.sides is not None:
            edges.append(self.sides)
        weights = [self.rows.weights * self.unit, self.loops[self.loops != 0] * self.unit]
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
        return replace(self, rows=as_rows(arcs), loops=loops, sides=sides, sizes=sizes)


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
