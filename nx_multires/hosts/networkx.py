"""NetworkX graphs and views in, lists of sets out."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Indices
from ..model.canonical import build_network
from ..model.network import Network, check_size
from ..model.rows import Rows
from .host import Host, Scoring
from .weights import as_weights, offsets, row_of, unknown_attribute


class NetworkXHost(Host):
    """Reads the adjacency rows, which is the fastest way through a NetworkX graph."""

    side_attribute = "bipartite"

    def __init__(self, graph: Any, weight: Any) -> None:
        if not isinstance(weight, Hashable) or callable(weight):
            raise TypeError(
                "weight must be an edge attribute's name or None for a NetworkX graph, "
                f"not {type(weight).__name__}"
            )
        check_size(len(graph), 0)
        self._graph, self.nodes, self.weight = graph, list(graph), weight
        self.network = self._read(graph)
        if self.network.directed and not graph.is_directed():
            # A view can show an edge differently from its two ends. Its copy chooses one.
            self.network = self._read(graph.copy())

    def _read(self, graph: Any) -> Network:
        weight = self.weight
        adjacency = dict(graph.adjacency())
        rows = neighbours = [adjacency[node] for node in self.nodes]
        if graph.is_multigraph():
            neighbours = [[other for other, keys in row.items() for _ in keys] for row in rows]
            rows = [
                dict(enumerate(data for keys in row.values() for data in keys.values()))
                for row in rows
            ]
        entries, directed = sum(map(len, neighbours)), graph.is_directed()
        check_size(len(graph), entries if directed else entries // 2)
        indptr, indices = offsets(map(len, neighbours)), self._positions(neighbours, entries)

        if weight is None:
            weights = np.ones(entries)
        else:
            values = [data.get(weight, 1) for row in rows for data in row.values()]
            weights = as_weights(
                values,
                lambda entry: (self.nodes[row_of(indptr, entry)], self.nodes[indices[entry]]),
            )
            del values
            if (
                weight != "weight"
                and entries
                and not any(weight in data for data in _edge_data(rows))
            ):
                raise unknown_attribute(
                    weight, {name for data in _edge_data(rows) for name in data}
                )
        matrix = Rows(indptr, indices, weights)
        if not directed:
            weights[matrix.owners() == indices] *= 2  # A loop is listed once, and counts twice.
            matrix = matrix.transposed()  # This sorts symmetric rows.
        is_view = getattr(graph, "frozen", False)
        return build_network(matrix, symmetric=not (directed or is_view))

    def _positions(self, rows: Sequence[Iterable[Hashable]], entries: int) -> Indices:
        """Return the position of every neighbour in every row."""
        n = len(self.nodes)
        neighbours = chain.from_iterable(row for row in rows)  # a generator lets Ctrl-C in
        numbers: Any = self.nodes
        if (
            set(map(type, numbers)) == {int}
            and min(numbers) >= 0
            and max(numbers) < min(8 * n, 2**31)
        ):
            # A table is several times as fast as a dictionary.
            table = np.empty(max(numbers) + 1, np.uint32)
            table[numbers] = np.arange(n)
            return table.take(np.fromiter(neighbours, np.uint32, entries))
        return np.fromiter(map(self.index.__getitem__, neighbours), np.uint32, entries)

    @property
    def counts_arcs(self) -> bool:
        return bool(self._graph.is_directed())

    def attribute(self, name: str) -> list[Any]:
        return [value for _, value in self._graph.nodes(data=name)]

    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> list[set[Hashable]]:
        return node_sets(self.nodes, membership)


def node_sets(nodes: Sequence[Hashable], membership: NDArray[np.int64]) -> list[set[Hashable]]:
    """Return the nodes of each community."""
    members = np.fromiter(nodes, object, len(nodes))[np.argsort(membership, kind="stable")].tolist()
    return [
        set(members[a:b]) for a, b in pairwise(offsets(np.bincount(membership).tolist()).tolist())
    ]


def _edge_data(rows: Iterable[Any]) -> Iterable[dict[Hashable, Any]]:
    return (data for row in rows for data in row.values())
