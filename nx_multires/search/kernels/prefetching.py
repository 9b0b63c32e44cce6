"""Hiding the latency of memory on levels that outgrow the processor's caches."""

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import inline, prefetch, step
from .records import Level

LARGE_LEVEL = 2**14  # nodes from which rows are loaded ahead
HUGE_LEVEL = 2**19  # and from which the neighbours' communities are too
AHEAD = 12  # nodes


@inline
def load_row(level: Level, node: Int) -> None:
    """Start to load a node's first links."""
    entry = level.indptr[node]
    prefetch(level.indices, entry)
    prefetch(level.indices, entry + 12)
    prefetch(level.weights, entry)
    prefetch(level.weights, entry + 8)
    prefetch(level.weights, entry + 16)


@inline
def look_ahead(
    level: Level, labels: Indices, link: Floats, totals: Floats, nodes: Indices, now: Int, end: Int
) -> None:
    """Start to load what visits to the coming nodes will need, each a stage ahead of the last."""
    if len(labels) < LARGE_LEVEL or now + AHEAD >= end:
        return
    last = nodes[np.uint64(now + AHEAD)]
    prefetch(level.indptr, last)
    prefetch(labels, last)
    load_row(level, nodes[np.uint64(now + AHEAD // 2)])
    if len(labels) >= HUGE_LEVEL:
        near, far = nodes[np.uint64(now + 1)], nodes[np.uint64(now + 3)]
        load_neighbours(level.indptr, level.indices, labels, link, totals, near, far)


@step
def load_neighbours(
    indptr: Indices,
    indices: Indices,
    labels: Indices,
    link: Floats,
    totals: Floats,
    near: Int,
    far: Int,
) -> None:
    """Load the labels around one node, and the communities around one whose labels have come."""
    for entry in range(indptr[far], indptr[far + 1]):
        prefetch(labels, indices[entry])
    for entry in range(indptr[near], indptr[near + 1]):
        prefetch(link, labels[indices[entry]])
        prefetch(totals, labels[indices[entry]])
