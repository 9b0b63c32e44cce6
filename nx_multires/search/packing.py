"""Meeting tight limits on size, where the annealer's moves have not."""

import heapq

import numpy as np

from ..kernels.arrays import Floats, Indices
from ..model.constraints import community_counts
from ..model.labels import community_sums, gap_free
from .problem import Problem

MOST_COUNTS = 12  # numbers of communities that are tried


def packed(problem: Problem, labels: Indices) -> Indices:
    """Return an allowed partition, with as few nodes moved as a greedy packing can."""
    size, (least, most, _) = problem.level.size, problem.limits
    assert size is not None
    fewest, room = community_counts(size, least, most)
    counts = np.arange(
        max(fewest, int(problem.level.pinned.sum())), min(room, problem.max_communities) + 1
    )
    labels = gap_free(labels)
    nearest = counts[np.argsort(abs(counts - (labels.max() + 1.0)), kind="stable")]
    for afresh in False, True:
        for count in nearest[:MOST_COUNTS].tolist():
            if problem.allows(result := _packing(problem, size, labels, count, afresh=afresh)):
                return result
    raise ValueError(
        f"no way was found to pack the nodes' sizes into communities from min_size={least:g} to "
        f"max_size={most:g} under the other constraints; widen the limits"
    )


def _packing(
    problem: Problem, size: Floats, labels: Indices, count: int, *, afresh: bool
) -> Indices:
    """Keep some communities, lift out the nodes that they can spare, and deal those out."""
    least, most, _ = problem.limits
    pinned, totals = problem.level.pinned > 0, community_sums(labels, size)
    rank = np.argsort(np.lexsort((-totals, np.bincount(labels, pinned) == 0)))
    labels = rank.take(labels).astype(np.uint32)
    loose = (labels >= count) | (afresh & ~pinned)
    totals = np.bincount(labels[~loose], size[~loose], count).astype(float)
    wanted = np.maximum(least - totals, 0).sum() - size[loose].sum()

    loosest = problem.loosest_first(labels)
    for over in True, False:
        for node in loosest[~(loose | pinned)[loosest]].tolist():
            total = totals[labels[node]]
            if total > most if over else wanted > 0 and total - size[node] >= least:
                loose[node], wanted = True, wanted - size[node]
                totals[labels[node]] -= size[node]

    lightest = sorted(zip(totals.tolist(), range(count), strict=True))
    for node in sorted(np.flatnonzero(loose).tolist(), key=size.item, reverse=True):
        total, labels[node] = lightest[0]
        heapq.heapreplace(lightest, (total + size[node], lightest[0][1]))
    return labels
