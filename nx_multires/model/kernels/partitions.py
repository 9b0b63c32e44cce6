"""Passes over a finished partition."""

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import NONE, Floats, Indices, Integers
from ...kernels.compiler import kernel, prefetch

AHEAD = 8  # nodes in a queue, whose rows are loaded early


@kernel
def internal_weight(indptr: Indices, indices: Indices, weights: Floats, labels: Indices) -> float:
    """Sum the weights over ordered pairs of linked nodes in the same community."""
    total = 0.0
    for node in range(len(labels)):
        row = 0.0
        for entry in range(indptr[node], indptr[node + 1]):
            row += weights[entry] * (labels[indices[entry]] == labels[node])
        total += row
    return total


@kernel
def connected_pieces(
    indptr: Indices, indices: Indices, labels: Integers, pieces: Indices, scratch: Indices
) -> None:
    """Number the connected pieces of the communities, in order of their first nodes.

    A search ends once it has reached every node with its label. Large labels are counted as one.
    """
    n, count = len(labels), 0
    queue, unreached = scratch[0], scratch[1]
    for node in range(n):
        pieces[node], unreached[node] = NONE, 0
    for label in labels:
        unreached[min(np.uint64(label), np.uint64(n - 1))] += 1
    for root, label in enumerate(labels):
        if pieces[root] != NONE:
            continue
        pieces[root], queue[0] = count, root
        head, tail, tally = 0, 1, min(np.uint64(label), np.uint64(n - 1))
        most = unreached[tally]
        while head < tail < most:
            member = queue[head]
            prefetch(indptr, queue[np.uint64(min(head + 2 * AHEAD, tail - 1))])
            coming = indptr[queue[np.uint64(min(head + AHEAD, tail - 1))]]
            prefetch(indices, coming)
            prefetch(indices, coming + 16)
            head += 1
            for entry in range(indptr[member], indptr[member + 1]):
                other = indices[entry]
                piece = pieces[other]
                joins = (piece == NONE) & (labels[other] == label)
                pieces[other] = np.uint32(count) if joins else piece
                queue[np.uint64(tail)] = other
                tail += joins
        unreached[tally] -= tail
        count += 1


@kernel
def shared_pairs(
    first: Indices,
    second: Indices,
    cursor: NDArray[np.int64],
    grouped: Indices,
    seen: NDArray[np.int64],
) -> int:
    """Count the pairs of nodes that both partitions join.

    ``cursor`` holds where each community of ``first`` starts, and ``seen`` holds zeros.
    """
    for node in range(len(first)):
        grouped[cursor[first[node]]] = second[node]
        cursor[first[node]] += 1
    pairs, start = 0, 0
    for end in cursor:
        for label in grouped[start:end]:
            pairs += seen[label]
            seen[label] += 1
        for label in grouped[start:end]:
            seen[label] = 0
        start = end
    return pairs


@kernel
def keep_within(
    indptr: Indices,
    indices: Indices,
    weights: Floats,
    parents: Indices,
    least: float,
    new_indptr: Indices,
    new_indices: Indices,
    new_weights: Floats,
) -> None:
    """Copy the links that stay within a parent and weigh more than ``least``."""
    filled = 0
    for node in range(len(parents)):
        new_indptr[node] = filled
        for entry in range(indptr[node], indptr[node + 1]):
            new_indices[np.uint64(filled)] = indices[entry]
            new_weights[np.uint64(filled)] = weights[entry]
            filled += (parents[indices[entry]] == parents[node]) & (weights[entry] > least)
    new_indptr[len(parents)] = filled
