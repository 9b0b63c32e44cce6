"""The two sides of a bipartite network."""

import numpy as np

from ..kernels.arrays import Mask
from .labels import components
from .network import Network


def colouring(network: Network) -> Mask | None:
    """Return each node's side, or None if the network does not settle it.

    Several components could each be turned round. They are settled only if one side can come
    wholly before the other, as in a table of users by items.
    """
    from scipy.sparse.csgraph import dijkstra

    linked = np.flatnonzero(np.diff(network.links.indptr))
    if len(linked) == 0:
        return np.zeros(network.n, bool)
    roots = linked[np.unique(components(network.links)[linked], return_index=True)[1]]
    steps = dijkstra(abs(network.arcs), False, roots, unweighted=True, min_only=True)
    sides = np.asarray(np.nan_to_num(steps, posinf=0) % 2 == 1)
    return sides if len(roots) == 1 or np.count_nonzero(np.diff(sides[linked])) == 1 else None


def edge_within_a_side(network: Network, sides: Mask) -> tuple[int, int] | None:
    """Return the ends of the first edge that does not cross, if there is one."""
    sources, targets = network.arcs.nonzero()
    loops = np.flatnonzero(network.loops)
    sources, targets = np.append(sources, loops), np.append(targets, loops)
    within = np.flatnonzero(sides[sources] == sides[targets])
    return (int(sources[within[0]]), int(targets[within[0]])) if len(within) else None
