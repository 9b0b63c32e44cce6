"""Layers of any one host in, that host's results out."""

import math
from collections.abc import Hashable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Indices
from ..model.coupling import Coupling
from ..model.layers import Copies, Multiplexed, Sliced, side_by_side
from .host import SHARED, Host, Scoring, positions_by_name
from .igraph import IgraphHost, as_igraph, clustering
from .layers import Multiplex, Multislice
from .networkx import NetworkXHost, node_sets
from .nodes import is_collection, is_series

MISSING = -1  # in an array of layers by nodes


class LayeredHost(Host):
    """What both kinds share: ``union`` has every node's name, in order of first appearance."""

    def __init__(self, layers: Sequence[Host], weight: Any) -> None:
        _check_alike(layers)
        self.weight, self.side_attribute = weight, layers[0].side_attribute
        self.union, node = _matched([layer.names for layer in layers])
        sizes = [len(layer.nodes) for layer in layers]
        self._ends = list(pairwise(np.cumsum([0, *sizes]).tolist()))
        self._copies = Copies(
            side_by_side([layer.network for layer in layers]),
            node,
            np.repeat(np.arange(len(layers), dtype=np.uint32), sizes),
        )
        self._layers = layers
        for layer in layers:
            del layer.network  # The copies hold it all.

    def _by_copy(self, name: str) -> list[Any]:
        return [value for layer in self._layers for value in layer.attribute(name)]


class MultiplexHost(LayeredHost):
    """Its nodes are those of any layer."""

    def __init__(self, given: Multiplex, layers: Sequence[Host], weight: Any) -> None:
        super().__init__(layers, weight)
        self.nodes = self.union
        self.network = Multiplexed.of(self._copies, len(self.union), given.layer_weights)

    def attribute(self, name: str) -> list[Any]:
        pairs = zip(self._copies.node.tolist(), self._by_copy(name), strict=True)
        first = {node: value for node, value in reversed(list(pairs)) if value is not None}
        return [first.get(node) for node in range(len(self.nodes))]

    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> Any:
        first = self._layers[0]
        if isinstance(first, NetworkXHost):
            return node_sets(self.nodes, membership)
        if not isinstance(first, IgraphHost):
            return membership.copy()
        graph, quality = first.graph, scoring.quality()
        if len(first.nodes) < len(self.nodes):  # Then only the sum of the layers has every node.
            graph = as_igraph(self.network)
            if not isinstance(self.nodes, range):
                graph.vs["name"] = self.nodes
        return clustering(graph, membership, quality, quality, scoring)


class MultisliceHost(LayeredHost):
    """Its nodes are the copies, each called ``(node, layer)``."""

    def __init__(self, given: Multislice, layers: Sequence[Host], weight: Any) -> None:
        super().__init__(layers, weight)
        self.nodes = _CopyNames(self.union, self._copies)
        self.network = Sliced.of(self._copies, Coupling.of(given.coupling, given.ordered))

    def attribute(self, name: str) -> list[Any]:
        return self._by_copy(name)

    def shaped(self, values: NDArray[Any]) -> NDArray[Any]:
        blank = np.nan if values.dtype.kind == "f" else MISSING
        table = np.full((len(self._layers), len(self.union)), blank, values.dtype)
        table[self._copies.layer, self._copies.node] = values
        return table

    def flattened(self, values: Any) -> Any:
        values = getattr(values, "membership", values)
        if (
            isinstance(values, Mapping | Set)
            or is_series(values)
            or not is_collection(type(values))
        ):
            return values
        rows = [getattr(row, "membership", row) for row in values]
        if len(rows) != len(self._layers) or not all(map(_holds_values, rows)):
            return values if hasattr(values, "__len__") else rows
        # An array has a column for every node. A list may have a row in each layer's own order.
        wide = isinstance(values, np.ndarray) or any(
            len(row) != end - first for row, (first, end) in zip(rows, self._ends, strict=True)
        )
        if wide and any(len(row) != len(self.union) for row in rows):
            raise ValueError(
                f"each layer needs a value for each of its nodes, or of all {len(self.union)} nodes"
            )
        if wide:
            return np.asarray(rows)[self._copies.layer, self._copies.node]
        return [value for row in rows for value in row]

    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> Any:
        if isinstance(self._layers[0], NetworkXHost):
            return node_sets(self.nodes, membership)
        layers = [layer for layer in self._layers if isinstance(layer, IgraphHost)]
        if not layers:
            return self.shaped(membership)
        # igraph works out each layer's own modularity when asked, if no weight is negative.
        quality, modularity = scoring.quality(), math.nan if self.network.signed else None
        return [
            clustering(layer.graph, membership[a:b], modularity, quality, scoring, layer.weights)
            for layer, (a, b) in zip(layers, self._ends, strict=True)
        ]


class _CopyNames(Sequence[Hashable]):
    """Millions of tuples would outweigh the layers, so each is made when it is asked for."""

    def __init__(self, union: Sequence[Hashable], copies: Copies) -> None:
        self._union, self._node, self._layer = union, copies.node, copies.layer

    def __len__(self) -> int:
        return len(self._node)

    def __getitem__(self, copy: Any) -> Any:
        return self._union[self._node[copy]], int(self._layer[copy])

    def __iter__(self) -> Any:
        names = map(self._union.__getitem__, self._node.tolist())
        return zip(names, self._layer.tolist(), strict=True)


def _holds_values(row: Any) -> bool:
    """Whether a row lists a value for each node, and not the members of a community."""
    listed = isinstance(row, list | tuple | np.ndarray)
    return listed and not (len(row) and isinstance(row[0], tuple))


def _check_alike(layers: Sequence[Host]) -> None:
    kinds = [(isinstance(layer, NetworkXHost), isinstance(layer, IgraphHost)) for layer in layers]
    if odd := next((at for at, kind in enumerate(kinds) if kind != kinds[0]), None):
        raise TypeError(f"layers 0 and {odd} are of different hosts; convert them to one")
    unnamed = {
        at for at, layer in enumerate(layers) if isinstance(layer.names, range) and layer.nodes
    }
    for at, layer in enumerate(layers):
        if unnamed and at not in unnamed and list(layer.names) != list(range(len(layer.names))):
            raise ValueError(
                f"layer {at} names its nodes, but layer {min(unnamed)} does not name them all"
            )


def _matched(names: list[Sequence[Hashable]]) -> tuple[Sequence[Hashable], Indices]:
    """Return all the names, and each copy's position among them."""
    if all(isinstance(own, range) for own in names):
        return max(names, key=len), np.concatenate(
            [np.arange(len(own), dtype=np.uint32) for own in names]
        )
    number: dict[Hashable, int] = {}
    nodes = []
    for at, own in enumerate(names):
        if not (at and own == names[at - 1]):
            if len(set(own)) < len(own):
                name = next(name for name, at in positions_by_name(own).items() if at == SHARED)
                raise ValueError(f"layer {at} has several nodes called {name!r}")
            positions = np.array([number.setdefault(name, len(number)) for name in own], np.uint32)
        nodes.append(positions)
    return list(number), np.concatenate(nodes)
