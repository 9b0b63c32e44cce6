"""Moving nodes to their likeliest communities."""

import numpy as np

from ...kernels.arrays import Floats, Indices
from ...kernels.compiler import kernel


@kernel
def place_nodes(
    indptr: Indices,
    indices: Indices,
    weights: Floats,
    labels: Indices,
    reward: Floats,
    cost: Floats,
    prior: Floats,
    link: Floats,
) -> int:
    """Move each node to the linked community with the highest score, and return how many moved.

    A score is the ``prior``, plus the node's weight there times the ``reward``, less its strength
    times the ``cost``. Those two are by sign and community. ``link`` holds zeros.
    """
    moves = 0
    for node in range(len(labels)):
        own, positive, negative = labels[node], 0.0, 0.0
        for entry in range(indptr[node], indptr[node + 1]):
            label, weight = labels[indices[entry]], weights[entry]
            link[label] += abs(weight) * reward[np.uint32(weight < 0.0), label]
            positive, negative = positive + max(weight, 0.0), negative - min(weight, 0.0)
        best = own
        best_score = prior[own] + link[own] - positive * cost[0, own] - negative * cost[1, own]
        for other in indices[indptr[node] : indptr[node + 1]]:
            label = labels[other]
            score = (
                prior[label] + link[label] - positive * cost[0, label] - negative * cost[1, label]
            )
            if score > best_score:
                best, best_score = label, score
        for other in indices[indptr[node] : indptr[node + 1]]:
            link[labels[other]] = 0.0
        labels[node] = best
        moves += best != own
    return moves
