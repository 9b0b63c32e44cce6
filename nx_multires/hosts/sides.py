"""The two sides of a bipartite graph."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..kernels.arrays import Mask
from ..model.network import Network
from ..model.sides import colouring, edge_within_a_side
from .host import Host
from .nodes import is_missing, read_values


def with_sides(host: Host, given: Any) -> Network:
    """Return the host's network with its sides: as given, as declared, or else by colouring."""
    network = host.network
    values = (
        host.attribute(host.side_attribute) if given is None else read_values(host, given, "sides")
    )
    if given is not None or any(side is not None for side in values):
        sides = _two_kinds(host, values)
    elif (coloured := colouring(network)) is not None:
        sides = coloured
    else:
        raise ValueError(
            "the sides of a disconnected bipartite graph are ambiguous; "
            "pass sides, with a value for each node"
        )
    if edge := edge_within_a_side(network, sides):
        ends = host.nodes[edge[0]], host.nodes[edge[1]]
        raise ValueError(
            f"the graph is not bipartite: edge {ends} lies within one side; use another null_model"
        )
    return replace(network, sides=sides)


def _two_kinds(host: Host, values: list[Any]) -> Mask:
    for node, side in zip(host.nodes, values, strict=True):
        if is_missing(side):
            raise ValueError(f"node {node!r} has no side; give every node one")
    if len(kinds := set(values)) > 2:
        raise ValueError(f"a bipartite graph has two sides, but its nodes name {len(kinds)}")
    return np.array([side != values[0] for side in values], bool)
