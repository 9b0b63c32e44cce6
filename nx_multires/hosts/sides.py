"""The two sides of a bipartite graph."""

from dataclasses import replace

import numpy as np

from ..kernels.arrays import Mask
from ..model.network import Network
from ..model.sides import colouring, edge_within_a_side
from .host import Host

HOW_TO_DECLARE = "the node attribute 'bipartite' in NetworkX or 'type' in igraph"


def with_sides(host: Host) -> Network:
    """Return the host's network with its sides: as declared, or else by colouring."""
    network, declared = host.network, host.declared_sides() or []
    sides: Mask | None
    if any(side is not None for side in declared):
        for node, side in zip(host.nodes, declared, strict=True):
            if side is None:
                raise ValueError(f"node {node!r} has no side; set {HOW_TO_DECLARE} on every node")
        if len(kinds := set(declared)) > 2:
            raise ValueError(f"a bipartite graph has two sides, but its nodes name {len(kinds)}")
        sides = np.array([side != declared[0] for side in declared])
    elif (sides := colouring(network)) is None:
        raise ValueError(
            f"the sides of a disconnected bipartite graph are ambiguous; set {HOW_TO_DECLARE}"
        )
    if edge := edge_within_a_side(network, sides):
        ends = host.nodes[edge[0]], host.nodes[edge[1]]
        raise ValueError(
            f"the graph is not bipartite: edge {ends} lies within one side; use another null_model"
        )
    return replace(network, sides=sides)
