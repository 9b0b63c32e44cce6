"""Networks made of several graphs. A node has a *copy* in each layer that it is in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from ..kernels.arrays import Floats, Indices, Integers
from .coupling import Coupling
from .labels import gap_free
from .network import Network, check_size, digest
from .rows import Rows, as_rows


class Layer(NamedTuple):
    """One layer alone, where its nodes are in the whole, and what multiplies its weights."""

    network: Network
    nodes: Integers
    weight: float


def side_by_side(networks: Sequence[Network]) -> Network:
    """Return the network that has these as its blocks, in one unit."""
    starts = np.cumsum([0, *(network.n for network in networks)])
    entries = np.cumsum([0, *(len(network.rows.indices) for network in networks)])
    check_size(int(starts[-1]), int(entries[-1]) // 2)
    unit = max((network.unit for network in networks if network.total), default=1.0)
    indptr, indices = np.zeros(starts[-1] + 1, np.uint32), np.empty(entries[-1], np.uint32)
    weights, loops = np.empty(entries[-1]), np.empty(starts[-1])
    for network, (first, end), (low, high) in zip(
        networks, pairwise(starts), pairwise(entries), strict=True
    ):
        indptr[first + 1 : end + 1] = network.rows.indptr[1:] + low
        indices[low:high] = network.rows.indices + first
        weights[low:high] = network.rows.weights * (network.unit / unit)
        loops[first:end] = network.loops * (network.unit / unit)
    directed = any(network.directed for network in networks)
    return Network(Rows(indptr, indices, weights), loops, unit, directed)


def merged(network: Network, groups: Integers, n: int, factors: Floats | None = None) -> Network:
    """Make one node of each group of unlinked nodes. ``factors`` multiply the nodes' rows."""
    arcs = network.arcs
    factors = np.ones(network.n) if factors is None else factors
    ends = groups.astype(np.int32)
    gather = sparse.csr_array(
        (factors, (ends, np.arange(network.n, dtype=np.int32))), (n, network.n)
    )
    summed = gather @ sparse.csr_array(
        (arcs.data, ends.take(arcs.indices), arcs.indptr), (network.n, n)
    )
    summed = summed.tocsc().tocsr()  # This sorts the rows in linear time.
    return Network(as_rows(summed), gather @ network.loops, network.unit, network.directed)


class Copies(NamedTuple):
    """The layers side by side, and for each copy its node and its layer, which never falls."""

    network: Network
    node: Indices
    layer: Indices

    def taken(self, rows: Integers, node: Indices) -> "Copies":
        """Return some copies, with other numbers for their nodes."""
        return Copies(self.network.subnetwork(rows), node, self.layer[rows])

    def block(self, rows: slice) -> Network:
        """Return one layer alone. It has no link outwards, so this is quicker than a subnetwork."""
        (indptr, indices, weights), loops, unit, directed = self.network.matrix
        indptr = indptr[rows.start : rows.stop + 1]
        own = slice(indptr[0], indptr[-1])
        links = Rows(indptr - indptr[0], indices[own] - int(rows.start), weights[own])
        return Network(links, loops[rows], unit, directed)

    def blocks(self) -> Iterator[tuple[int, slice]]:
        """Yield the number and the copies of each layer that has any."""
        for number, ends in enumerate(pairwise(np.append(0, np.bincount(self.layer).cumsum()))):
            if ends[0] < ends[1]:
                yield number, slice(*ends)


@dataclass(frozen=True, eq=False, kw_only=True)
class Layered(Network):
    """A network whose weights came from layers, each of which keeps its own null model."""

    copies: Copies

    def layers(self) -> Iterator[Layer]:
        """Yield the layers that have weight, with the sides and sizes of their nodes."""
        for number, rows in self.copies.blocks():
            nodes, weight = self._placed(number, rows)
            network = self.copies.block(rows)
            sides = None if self.sides is None else self.sides[nodes]
            sizes = None if self.sizes is None else self.sizes[nodes]
            if network.total and weight:
                yield Layer(replace(network, sides=sides, sizes=sizes), nodes, weight)

    def _placed(self, number: int, rows: slice) -> tuple[Integers, float]:
        """Return where a layer's copies are in the whole, and its weight."""
        raise NotImplementedError

    def _identity_of(self, copies: Copies, parameters: Floats) -> dict[str, Any]:
        own = copies.network.identity()
        sides = [] if self.sides is None else [self.sides]
        return {
            "nodes": self.n,
            "edges": own["edges"] + digest([copies.node, copies.layer, *sides], "<i4"),
            "weights": own["weights"] + digest([parameters], "<f8"),
        }


@dataclass(frozen=True, eq=False, kw_only=True)
class Multiplexed(Layered):
    """The weighted sum of the layers, over the nodes."""

    layer_weights: Floats

    @classmethod
    def of(cls, copies: Copies, n: int, layer_weights: Floats) -> "Multiplexed":
        """Sum some layers."""
        whole = merged(copies.network, copies.node, n, layer_weights.take(copies.layer))
        return cls(*whole.matrix, copies=copies, layer_weights=layer_weights)

    def _placed(self, number: int, rows: slice) -> tuple[Integers, float]:
        return self.copies.node[rows], float(self.layer_weights[number])

    def subnetwork(self, keep: Integers | slice) -> Self:
        kept, number = np.arange(self.n)[keep], np.full(self.n, -1)
        number[kept] = np.arange(len(kept))
        rows = np.flatnonzero(number.take(self.copies.node) >= 0)
        copies = self.copies.taken(rows, number[self.copies.node[rows]].astype(np.uint32))
        return replace(super().subnetwork(keep), copies=copies)

    def identity(self) -> dict[str, Any]:
        order = np.lexsort((self.copies.node, self.copies.layer))
        return self._identity_of(
            self.copies.taken(order, self.copies.node[order]), self.layer_weights
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Sliced(Layered):
    """The layers side by side: its nodes are the copies. The coupling is not among its links."""

    coupling: Coupling

    @classmethod
    def of(cls, copies: Copies, coupling: Coupling) -> "Sliced":
        """Couple some layers."""
        return cls(*copies.network.matrix, copies=copies, coupling=coupling)

    def _placed(self, number: int, rows: slice) -> tuple[Integers, float]:
        return np.arange(rows.start, rows.stop), 1.0

    def subnetwork(self, keep: Integers | slice) -> Self:
        rows = np.arange(self.n)[keep]
        copies = self.copies.taken(rows, gap_free(self.copies.node[rows]))
        return replace(super().subnetwork(keep), copies=copies)

    def identity(self) -> dict[str, Any]:
        # Each node is known by its first copy, whatever its number.
        first = np.unique(self.copies.node, return_index=True)[1].astype(np.uint32)
        copies = self.copies._replace(node=first.take(self.copies.node))
        return self._identity_of(copies, np.append(self.coupling.omega, self.coupling.ordered))
