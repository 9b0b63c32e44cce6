"""The two sides of a bipartite graph."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..core.labels import components
from ..core.network import Network
from .base import Host

HOW_TO_DECLARE = "the node attribute 'bipartite' in NetworkX or 'type' in igraph"


def with_sides(host: Host) -> Network:
    """Return the host's network with its sides: as declared, or else by colouring."""
    network, declared = host.network, host.declared_sides() or []
    if any(side is not None for side in declared):
        for node, side in zip(host.nodes, declared, strict=True):
            if side is None:
                raise ValueError(f"node {node!r} has no side; set {HOW_TO_DECLARE} on every node")
        if len(kinds := set(declared)) > 2:
            raise ValueError(f"a bipartite graph has two sides, but its nodes name {len(kinds)}")
        sides = np.array([side != declared[0] for side in declared])
    else:
        sides = _colouring(network)
    sources, targets = network.arcs.nonzero()
    loops = np.flatnonzero(network.loops)
    sources, targets = np.append(sources, loops), np.append(targets, loops)
    for edge in np.flatnonzero(sides[sources] == sides[targets])[:1]:
        ends = host.nodes[sources[edge]], host.nodes[targets[edge]]
        raise ValueError(
            f"the graph is not bipartite: edge {ends} lies within one side; use another null_model"
        )
    return replace(network, sides=sides)


def _colouring(network: Network) -> NDArray[np.bool_]:
    from scipy.sparse.csgraph import dijkstra

    linked = np.flatnonzero(np.diff(network.links.indptr))
    if len(linked) == 0:
        return np.zeros(network.n, bool)
    if len(np.unique(components(network.links)[linked])) > 1:
        raise ValueError(
            f"the sides of a disconnected bipartite graph are ambiguous; set {HOW_TO_DECLARE}"
        )
    steps = dijkstra(abs(network.arcs), directed=False, indices=linked[0], unweighted=True)
    return np.asarray(np.nan_to_num(steps, posinf=0) % 2 == 1)
