"""What a node gains in a community: its links there, less the null model's repulsion.

Moving a node changes the score by twice the difference of two such gains.
"""

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import inline


@inline
def repulsion(
    mass: Floats, node: Int, coupling: Floats, community_mass: Floats, label: Int
) -> float:
    """Return the null model's weight between a node and a community."""
    total = coupling[0] * mass[node, 0] * community_mass[label, 0]
    for channel in range(1, len(coupling)):
        total += coupling[channel] * mass[node, channel] * community_mass[label, channel]
    return total


@inline
def attraction_bound(
    mass: Floats, node: Int, coupling: Floats, community_mass: Floats, extremes: Indices
) -> float:
    """Return the most that a node can gain in a community where it has no link."""
    total = 0.0
    for channel in range(len(coupling)):
        pull = -coupling[channel] * mass[node, channel]
        extreme = extremes[2 * channel + (pull > 0.0)]
        total += max(0.0, pull * community_mass[extreme, channel])
    return total


@inline
def add_mass(mass: Floats, node: Int, sign: float, community_mass: Floats, label: Int) -> None:
    """Add a node's masses to a community's, or take them away."""
    community_mass[label, 0] += sign * mass[node, 0]
    for channel in range(1, mass.shape[1]):
        community_mass[label, channel] += sign * mass[node, channel]


@inline
def add_link(link: Floats, touched: Indices, count: Int, label: Int, weight: float) -> Int:
    """Add weight towards a community, and return how many are now touched.

    A community whose links cancel to zero on the way is listed again.
    """
    before = link[label]
    link[label] = before + weight
    touched[np.uint64(count)] = label
    return count + (before == 0.0)
