"""igraph graphs in, ``VertexClustering`` out."""

import math
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Floats, Indices
from ..lazy import lazy
from ..model.canonical import build_network
from ..model.network import Network, check_size
from ..model.rows import Rows
from .host import Host, Scoring, positions_by_name
from .weights import as_weights, offsets, unknown_attribute


class IgraphHost(Host):
    """Reads one vertex at a time: ``get_edgelist`` is slower and takes 130 bytes an edge."""

    side_attribute = "type"

    def __init__(self, graph: Any, weight: Any) -> None:
        n, directed = graph.vcount(), graph.is_directed()
        check_size(n, graph.ecount())
        self.graph, self.nodes = graph, range(n)
        self._names = vertex_names(graph)
        self.weights = self._edge_weights(weight)
        self.weight = weight if isinstance(weight, str) else self.weights
        degrees = graph.degree(mode="out")
        indptr = offsets(degrees)
        if self.weights is None:
            indices = self._rows(graph.neighbors)
            weights = np.ones(len(indices))
        else:
            edges = self._rows(graph.incident)
            indices, weights = self._far_ends(edges, degrees), self.weights.take(edges)
        self.network = build_network(Rows(indptr, indices, weights), symmetric=not directed)

    def _rows(self, row: Callable[[int, int], list[int]], *, outgoing: bool = True) -> Indices:
        """Join the vertices' lists. Naming the mode, or ``np.fromiter``, takes a third longer."""
        from igraph import IN, OUT

        entries = array("I")
        for listed in map(row, range(len(self.nodes)), repeat(OUT if outgoing else IN)):
            entries.fromlist(listed)
        return np.frombuffer(entries, np.uint32)

    def _far_ends(self, edges: Indices, degrees: list[int]) -> Indices:
        """Return the other end of each edge in the vertices' rows of outgoing edges."""
        vertices = np.arange(len(self.nodes), dtype=np.uint32)
        ends = np.zeros(self.graph.ecount(), np.uint32)
        if self.graph.is_directed():
            incoming = self._rows(self.graph.incident, outgoing=False)
            ends[incoming] = np.repeat(vertices, self.graph.degree(mode="in"))
            return ends.take(edges)
        near = np.repeat(vertices, degrees)
        np.add.at(ends, edges, near)  # Every edge is listed at both its ends.
        return ends.take(edges) - near

    def _edge_weights(self, weight: Any) -> Floats | None:
        edges = self.graph.es
        if isinstance(weight, str):
            if weight not in edges.attributes():
                if weight != "weight" and len(edges):
                    raise unknown_attribute(weight, edges.attributes())
                return None
            weight = [1 if value is None else value for value in edges[weight]]
        elif weight is None:
            return None
        elif isinstance(weight, Mapping) or not isinstance(weight, Iterable):
            raise TypeError(
                "weight must be an edge attribute's name, a sequence or None for an igraph "
                f"graph, not {type(weight).__name__}"
            )
        values = weight if isinstance(weight, list | np.ndarray) else list(weight)
        if len(values) != len(edges):
            raise ValueError(
                f"weight has {len(values)} values, but the graph has {len(edges)} edges"
            )
        return as_weights(values, lambda edge: edges[edge].tuple)

    @lazy
    def index(self) -> dict[Hashable, int]:
        """The position of each vertex, by its index or, as igraph allows, its name."""
        named = positions_by_name(self.attribute("name"))
        texts = {name: position for name, position in named.items() if isinstance(name, str)}
        return positions_by_name(self.nodes) | texts

    @property
    def names(self) -> Sequence[Hashable]:
        return self._names

    @property
    def counts_arcs(self) -> bool:
        return bool(self.graph.is_directed())

    def keys(self, nodes: Iterable[Any]) -> list[Hashable]:
        from igraph import Vertex

        return [node.index if isinstance(node, Vertex) else node for node in nodes]

    def attribute(self, name: str) -> list[Any]:
        vertices = self.graph.vs
        return vertices[name] if name in vertices.attributes() else super().attribute(name)

    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> Any:
        quality = scoring.quality()
        # Left to itself, igraph would score the graph as it is when asked, and no negative weight.
        modularity = (
            quality if scoring.is_modularity or self.network.signed else scoring.modularity()
        )
        modularity = modularity if self.network.total else math.nan
        return clustering(self.graph, membership, modularity, quality, scoring, self.weights)


def clustering(
    graph: Any,
    membership: NDArray[np.int64],
    modularity: float | None,
    quality: float,
    scoring: Scoring,
    weights: Floats | None = None,
) -> Any:
    """Return a ``VertexClustering`` that knows its scores."""
    from igraph import VertexClustering

    if graph.vcount() != len(membership):
        raise ValueError(
            f"the graph had {len(membership)} vertices when it was read, and has been edited "
            "since; use membership, or repeat the call"
        )
    return VertexClustering(
        graph,
        membership.tolist(),
        modularity=modularity,
        params={"quality": quality, scoring.parameter: scoring.value},
        modularity_params={
            "weights": weights,
            "resolution": scoring.value if scoring.is_modularity else 1,
        },
    )


def as_igraph(network: Network) -> Any:
    """Return a network as an igraph graph with the attribute ``weight``."""
    from igraph import Graph

    entries = network.edges().tocoo()
    ends, weights = np.transpose(entries.coords).tolist(), entries.data.tolist()
    return Graph(network.n, ends, network.directed, edge_attrs={"weight": weights})


def vertex_names(graph: Any) -> Sequence[Hashable]:
    """Return the attribute ``name`` if every vertex has it, and else the indices."""
    names = graph.vs["name"] if "name" in graph.vs.attributes() else [None]
    return range(graph.vcount()) if None in names else names
