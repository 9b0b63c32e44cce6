"""Hiding the latency of memory on levels that outgrow the processor's caches."""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import inline, prefetch
from .records import Level, Spins

LARGE_LEVEL = 2**14  # nodes from which rows are loaded ahead
HUGE_LEVEL = 2**19  # and from which their neighbours are, which slows a smaller level
LEAST_DEGREE = 5  # the mean, below which that does not pay either
AHEAD = 16  # nodes


@inline
def load_row(level: Level, node: Int) -> None:
    """Start to load a node's first links."""
    entry = level.indptr[node]
    for line in range(3):
        prefetch(level.indices, entry + 16 * line)
    for line in range(5):
        prefetch(level.weights, entry + 8 * line)


@inline
def look_ahead(level: Level, labels: Indices, nodes: Indices, now: Int, end: Int) -> None:
    """Start to load what visits to the coming nodes will need, each a stage ahead of the last."""
    if len(labels) < LARGE_LEVEL or now + AHEAD >= end:
        return
    last = nodes[np.uint64(now + AHEAD)]
    prefetch(level.indptr, last)
    prefetch(labels, last)
    load_row(level, nodes[np.uint64(now + AHEAD // 2)])


@inline
def load_neighbours(
    level: Level, spins: Spins, labels: Indices, nodes: Indices, now: Int, end: Int
) -> None:
    """Start to load the labels around a coming node, and the communities around the next."""
    n = len(labels)
    if n < HUGE_LEVEL or level.indptr[n] < LEAST_DEGREE * n or now + 3 >= end:
        return
    node = nodes[np.uint64(now + 3)]
    for entry in range(level.indptr[node], level.indptr[node + 1]):
        prefetch(labels, level.indices[entry])
    node = nodes[np.uint64(now + 1)]
    for entry in range(level.indptr[node], level.indptr[node + 1]):
        prefetch(spins.link, labels[level.indices[entry]])
        prefetch(spins.totals.values, labels[level.indices[entry]])
