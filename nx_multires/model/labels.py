"""Operations on partitions given as one label for each node."""

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Floats, Indices, Integers
from .kernels.partitions import connected_pieces, keep_within, shared_pairs
from .rows import Rows


def singletons(n: int) -> Indices:
    """Return the partition with every node alone."""
    return np.arange(n, dtype=np.uint32)


def community_sums(labels: Indices, values: Floats) -> Floats:
    """Sum a value of the nodes over each label."""
    return np.bincount(labels, values).astype(float, copy=False)


def renumbered(keys: NDArray[np.generic]) -> Indices:
    """Return gap-free labels that are equal where the keys are."""
    return np.unique(keys, return_inverse=True)[1].astype(np.uint32)


def gap_free(labels: Indices) -> Indices:
    """Close the gaps between labels, keeping their order."""
    return (np.bincount(labels) > 0).cumsum(dtype=np.uint32).take(labels) - np.uint32(1)


def lifted(labels: Indices, groups: Indices) -> Indices:
    """Return the gap-free labels of groups that each lie inside one community."""
    coarse = np.empty(int(groups.max()) + 1, np.uint32)
    coarse[groups] = labels
    return gap_free(coarse)


def pair_keys(first: Indices, second: Indices) -> NDArray[np.int64]:
    """Return keys that are equal where both partitions join two nodes."""
    return first.astype(np.int64) << 32 | second


def overlay(partitions: list[Indices]) -> Indices:
    """Return the partition that joins two nodes where all of these do."""
    by_node = np.stack(partitions, axis=1)
    return renumbered(by_node.view(f"V{by_node.strides[0]}").ravel())


def largest_parts(groups: Indices, sizes: Integers) -> Integers:
    """Return the size of each group's largest part, given the size of each node's part."""
    largest = np.zeros(len(groups), sizes.dtype)
    np.maximum.at(largest, groups, sizes)
    return largest


def majority(labels: Indices, others: Indices) -> Indices:
    """Return, for each community, the label in ``others`` that most of its nodes have."""
    result = np.zeros(int(labels.max()) + 1, np.uint32)
    if others.any():
        keys, counts = np.unique(pair_keys(labels, others), return_counts=True)
        keys = keys[np.lexsort((counts, keys >> 32))]
        last = np.append(np.diff(keys >> 32) != 0, True)
        result[keys[last] >> 32] = keys[last] & 0xFFFFFFFF
    return result


def members_of(labels: Indices) -> list[Integers]:
    """Return the nodes of each community, in rising order."""
    return np.split(np.argsort(labels, kind="stable"), np.bincount(labels).cumsum()[:-1])


def pieces(links: Rows, labels: Integers) -> Indices:
    """Split every community into its connected pieces."""
    result, scratch = np.empty(len(labels), np.uint32), np.empty((2, len(labels) + 1), np.uint32)
    connected_pieces(links.indptr, links.indices, labels, result, scratch)
    return result


def links_within(links: Rows, parents: Indices, least: float = -np.inf) -> Rows:
    """Return the links that stay within a parent and weigh more than ``least``."""
    room = len(links.indices) + 1  # The slot past the last is written too.
    kept = Rows(np.empty_like(links.indptr), np.empty(room, np.uint32), np.empty(room))
    keep_within(*links, parents, least, *kept)
    return Rows(kept.indptr, kept.indices[: kept.indptr[-1]], kept.weights[: kept.indptr[-1]])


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
    rank[(first - sizes * n).argsort()] = np.arange(len(sizes))
    return rank.take(labels)


def adjusted_rand(first: Indices, second: Indices) -> float:
    """Return the adjusted Rand index: 1 for equal partitions, and about 0 by chance."""
    n = len(first)
    sizes, other_sizes = np.bincount(first), np.bincount(second)
    starts = np.cumsum(sizes) - sizes
    both = shared_pairs(first, second, starts, np.empty_like(second), np.zeros_like(other_sizes))
    mine, theirs = (int((size * (size - 1)).sum()) // 2 for size in (sizes, other_sizes))
    pairs = n * (n - 1) // 2
    most = (mine + theirs) * pairs - 2 * mine * theirs
    return 2 * (both * pairs - mine * theirs) / most if most else 1.0
