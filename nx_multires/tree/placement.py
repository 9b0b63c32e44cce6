"""Each node in its likeliest community, whatever the communities' sizes.

Modularity at any one resolution hands the fringe of a large community to small ones. A block
model with a density for each community does not.
"""

import numpy as np

from ..kernels.arrays import Floats, Indices
from ..model.labels import community_sums, gap_free
from ..model.network import Network
from ..verdict.kernels.tallies import INTERNAL, SQUARES, STRENGTH, tally_nodes
from .kernels.placement import place_nodes

ROUNDS, SETTLED = 8, 0.001  # the most rounds, and the share of nodes whose moves need no other


def placed(network: Network, labels: Indices, least_size: int) -> Indices:
    """Return gap-free labels, without the communities below a size if a larger one is in reach."""
    labels = gap_free(labels)
    for done in range(network.n):
        size = np.bincount(labels)
        small = size < least_size
        if small.all():
            break
        reward, cost, link = _block_model(network, labels)
        prior = np.where(small, -np.inf, link * np.log(size))
        moves = place_nodes(*network.links, labels, reward, cost, prior, np.zeros(len(size)))
        labels = gap_free(labels)
        settled = done + 1 >= ROUNDS or moves <= SETTLED * network.n
        if not moves or (settled and np.bincount(labels).min() >= least_size):
            break
    return labels


def _block_model(network: Network, labels: Indices) -> tuple[Floats, Floats, float]:
    """Return the rewards and costs of `place_nodes`, and the weight of a typical link."""
    by_node = np.zeros((2, 3, network.n))
    tally_nodes(*network.links, labels, by_node[: 1 + network.signed])
    link = float(by_node[:, SQUARES].sum() / (by_node[:, STRENGTH].sum() or 1))
    reward, cost = np.zeros((2, 2, int(labels.max()) + 1))
    for sign, sums in enumerate(by_node):
        volume, internal = (community_sums(labels, sums[column]) for column in (STRENGTH, INTERNAL))
        if total := volume.sum():
            # Densities are relative to a random graph's, and start from one link's worth of it.
            expected = volume**2 / total
            outside = (total - internal.sum() + link) / (total - expected.sum() + link)
            inside = (internal + link * outside) / (expected + link)
            reward[sign], cost[sign] = np.log(inside / outside), (inside - outside) * volume / total
    return reward, cost, link
