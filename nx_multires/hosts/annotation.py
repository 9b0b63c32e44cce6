"""Writing results to the nodes of a user's graph."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .host import SHARED, Host, positions_by_name
from .igraph import vertex_names
from .layered import MultisliceHost
from .layers import Layers, Multislice


def annotate(G: Any, source: Host, columns: dict[str, NDArray[np.int64]]) -> None:
    """Give each node its values, which are in the order of ``source``. An error writes nothing."""
    sliced = isinstance(source, MultisliceHost)
    if sliced != isinstance(G, Multislice):
        raise TypeError("a Multislice takes the result of a Multislice, and nothing else does")
    graphs = G.graphs if isinstance(G, Layers) else [G]
    index, found = positions_by_name(source.names), []
    for layer, graph in enumerate(graphs):
        names = _names(graph)
        keys = [(name, layer) for name in names] if sliced else names
        found.append(_positions(keys, source, index, nameless=isinstance(names, range)))
    for graph, positions in zip(graphs, found, strict=True):
        for attribute, values in columns.items():
            _write(graph, attribute, values[positions].tolist())


def _names(graph: Any) -> Sequence[Hashable]:
    if hasattr(graph, "vcount"):
        return vertex_names(graph)
    if hasattr(graph, "adjacency"):
        return list(graph)
    raise TypeError(
        f"annotate needs a NetworkX or igraph graph, not {type(graph).__name__}; use nodes()"
    )


def _positions(
    names: Sequence[Hashable], source: Host, index: dict[Hashable, int], *, nameless: bool
) -> Any:
    """Match nodes by name, or by position where the result has no names."""
    if len(names) == len(source.names) and list(names) == list(source.names):
        return slice(None)
    if nameless and isinstance(source.names, range):
        raise ValueError(f"the graph has {len(names)} unnamed nodes, not {len(source.names)}")
    positions = np.array([index.get(name, SHARED) for name in names], np.int64)
    if (positions != SHARED).all():
        return positions
    if len(names) == len(source.names) and (nameless or isinstance(source.names, range)):
        return slice(None)
    raise ValueError(f"node {names[int(positions.argmin())]!r} is not in the result, or not once")


def _write(graph: Any, attribute: str, values: list[int]) -> None:
    if hasattr(graph, "vcount"):
        graph.vs[attribute] = values
    else:
        import networkx as nx

        nx.set_node_attributes(graph, dict(zip(graph, values, strict=True)), attribute)
