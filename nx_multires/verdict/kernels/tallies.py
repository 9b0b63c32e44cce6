"""Sums over the links of each community."""

from ...kernels.arrays import Floats, Indices
from ...kernels.compiler import kernel

# The columns of a node's sums, for the positive weights and for the negative ones' magnitudes.
STRENGTH = 0
INTERNAL = 1  # within its community
SQUARES = 2

# The columns of a community's counts of pairs of different links that start at one node.
OWN_PAIRS = 0  # all such pairs, at its own nodes
OWN_FIRST = 1  # those whose first link ends in the community, at its own nodes
OTHER_FIRST = 2  # the same, at other nodes
BOTH = 3  # those whose links both end in it, at any node


@kernel
def tally_nodes(
    indptr: Indices, indices: Indices, weights: Floats, labels: Indices, sums: Floats
) -> None:
    """Fill ``sums``, which is by sign, column and node."""
    for node in range(len(labels)):
        for sign in range(len(sums)):
            strength = internal = squares = 0.0
            for entry in range(indptr[node], indptr[node + 1]):
                weight = max(-weights[entry] if sign else weights[entry], 0.0)
                strength += weight
                internal += weight * (labels[indices[entry]] == labels[node])
                squares += weight * weight
            sums[sign, STRENGTH, node], sums[sign, INTERNAL, node] = strength, internal
            sums[sign, SQUARES, node] = squares


@kernel
def tally_pairs(
    indptr: Indices, indices: Indices, labels: Indices, say: Floats, link: Floats, sums: Floats
) -> None:
    """Add to ``sums``, by community and column. Each of a node's pairs counts for its ``say``.

    ``link`` holds a zero for each community.
    """
    for node in range(len(labels)):
        own, others = labels[node], indices[indptr[node] : indptr[node + 1]]
        for other in others:
            link[labels[other]] += 1.0
        for other in others:
            label, pairs = labels[other], say[node] * (len(others) - 1)
            sums[own, OWN_PAIRS] += pairs
            sums[label, OWN_FIRST if label == own else OTHER_FIRST] += pairs
            sums[label, BOTH] += say[node] * (link[label] - 1.0)
        for other in others:
            link[labels[other]] = 0.0


@kernel
def find_leads(
    indptr: Indices,
    indices: Indices,
    weights: Floats,
    labels: Indices,
    share: Floats,
    least_share: Floats,
    link: Floats,
    leads: Floats,
) -> None:
    """Write how much more weight each node has in its community than in its second choice.

    Each weight counts beyond the node's strength times the community's ``share``. A choice that
    the node has no link to has ``least_share``. ``link`` holds a zero for each community.
    """
    for node in range(len(labels)):
        own, strength = labels[node], 0.0
        for entry in range(indptr[node], indptr[node + 1]):
            link[labels[indices[entry]]] += weights[entry]
            strength += weights[entry]
        first, second = link[own] - strength * share[own], -strength * least_share[own]
        link[own] = 0.0
        for entry in range(indptr[node], indptr[node + 1]):
            label = labels[indices[entry]]
            if link[label] != 0.0:
                second = max(second, link[label] - strength * share[label])
                link[label] = 0.0
        leads[node] = first - second
