"""How firmly each node belongs to its community."""

import numpy as np
from scipy import sparse

from ..kernels.arrays import Floats, Indices
from ..model.labels import community_sums, largest_parts, pair_keys, renumbered
from ..model.methods import Method


def confidence(method: Method, value: float, labels: Indices, others: list[Indices]) -> Floats:
    """Multiply how strongly a node prefers its community by how often other runs keep it there."""
    return np.asarray(
        _preference(method, value, labels)
        * np.mean([_loyalty(labels, other) for other in others], axis=0)
    )


def _preference(method: Method, value: float, labels: Indices) -> Floats:
    """Return each node's chance to stay in a heat bath at the temperature of its mean link."""
    network, (mass, coupling, _) = method.network, method.objective(value)
    indptr, indices, weights = network.links
    nodes = np.arange(network.n)
    owners = np.repeat(nodes, np.diff(indptr))
    # The weight from each node to each community that it touches, and to its own.
    entries = (
        np.r_[weights, np.zeros(network.n)],
        (np.r_[owners, nodes], np.r_[labels[indices], labels]),
    )
    options = sparse.coo_array(entries).tocsr().tocoo()
    node, own = options.row, options.col == labels[options.row]
    gain = options.data
    for channel, strength in zip(mass.T, coupling, strict=True):
        gain -= (
            strength
            * channel[node]
            * (community_sums(labels, channel)[options.col] - own * channel[node])
        )
    lead = (gain - gain[own][node]) / np.where(network.mean_link > 0, network.mean_link, 1)[node]
    return 1 / np.bincount(node, np.exp(np.minimum(lead, 100)))


def _loyalty(labels: Indices, other: Indices) -> Floats:
    """Return how much of each node's community it stays with, against the part that is largest."""
    parts = renumbered(pair_keys(labels, other))
    size = np.bincount(parts).take(parts)
    return np.asarray(size / largest_parts(labels, size)[labels])
