"""Bounds on each node's lead over its second choice, which spare most visits."""

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import inline, step
from .gains import attraction_bound, repulsion, self_repulsion
from .records import Level, Potts, Spins
from .sizes import in_breach


@step
def bound_margins(
    level: Level, potts: Potts, spins: Spins, labels: Indices, first: Int, end: Int
) -> None:
    """Give a range of nodes a first bound."""
    masses, totals = level.masses, spins.totals
    for position in range(first, end):
        node = np.uint32(position)
        own, margin = labels[node], -np.inf
        if level.pinned[node]:
            margin = np.inf
        elif spins.members[own] > 1:
            # No rival can offer more than all the node's links outside its community.
            margin = self_repulsion(masses, node, potts.coupling)
            margin -= repulsion(masses, node, potts.coupling, totals, own)
            wanted = in_breach(level.size, node, potts.limits, spins.size, own)
            for entry in range(level.indptr[node], level.indptr[node + 1]):
                weight, label = level.weights[entry], labels[level.indices[entry]]
                outside = max(weight, 0.0)
                margin += (label == own) * (weight + outside) - outside
                wanted |= in_breach(level.size, node, potts.limits, spins.size, label)
            if potts.distant:
                margin -= attraction_bound(masses, node, potts.coupling, totals, spins.extremes)
            margin = -np.inf if wanted else margin
        spins.margin[node] = margin


@inline
def wear_margins(level: Level, margin: Floats, labels: Indices, node: Int, old: Int) -> None:
    """Lower the bounds of a node's neighbours, now that it has left a community."""
    new = labels[node]
    for entry in range(level.indptr[node], level.indptr[node + 1]):
        other, weight = level.indices[entry], level.weights[entry]
        side = np.int64(labels[other] == old) - np.int64(labels[other] == new)
        margin[other] -= abs(weight) + side * weight
