"""Operations on partitions given as one label for each node."""

import numpy as np
from numpy.typing import NDArray

from .kernels.partitions import connected_pieces
from .kernels.records import Floats, Indices
from .network import Rows


def singletons(n: int) -> Indices:
    """Return the partition with every node alone."""
    return np.arange(n, dtype=np.uint32)


def community_sums(labels: Indices, values: Floats) -> Floats:
    """Sum a value of the nodes over each label."""
    return np.bincount(labels, values).astype(float, copy=False)


def renumbered(keys: NDArray[np.generic]) -> Indices:
    """Return gap-free labels that are equal where the keys are."""
    return np.unique(keys, return_inverse=True)[1].astype(np.uint32)


def overlay(first: Indices, second: Indices) -> Indices:
    """Return the partition that joins two nodes only where both partitions do."""
    return renumbered(first.astype(np.int64) << 32 | second)


def pieces(links: Rows, labels: Indices) -> Indices:
    """Split every community into its connected pieces."""
    result = np.empty_like(labels)
    connected_pieces(links.indptr, links.indices, labels, result, np.empty(len(labels) + 1, np.uint32))
    return result


def components(links: Rows) -> Indices:
    """Return the connected components."""
    return pieces(links, np.zeros(len(links.indptr) - 1, np.uint32))


def largest_first(labels: Indices) -> NDArray[np.int64]:
    """Renumber communities by falling size; ties go by first node."""
    n = len(labels)
    sizes = np.bincount(labels)
    first = np.full(len(sizes), n)
    np.minimum.at(first, labels, np.arange(n))
    rank = np.empty(len(sizes), np.int64)
    rank[np.argsort(first - sizes * n)] = np.arange(len(sizes))
    return rank.take(labels)
