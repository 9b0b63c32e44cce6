"""The resolution limit: Eqs. (4) and (5) of Kumpula, Saramäki, Kaski and Kertész (2007)."""

import math
from typing import Any

import numpy as np
from scipy import sparse

from ..kernels.arrays import Floats, Indices, Integers
from .labels import community_sums
from .methods import Method


def smallest_size(method: Method, value: float, link_weight: float) -> float:
    """Return the size below which two equal communities with this link between them merge."""
    network, zoom = method.network, method.zoom(value)
    if network.total == 0:
        raise ValueError("a graph without weight has no resolution limit")
    if zoom == 0:
        return math.inf
    return network.n * math.sqrt(link_weight / network.unit / network.total / zoom)


def merge_values(method: Method, labels: Indices) -> tuple[Integers, Integers, Floats]:
    """Return the linked pairs of communities, and the γ or r below which each pair merges."""
    network, arcs = method.network, method.network.arcs.tocoo()
    between = sparse.coo_array(
        (arcs.data, (labels[arcs.row], labels[arcs.col])),
        shape=(int(labels.max(initial=0)) + 1,) * 2,
    ).tocsr()
    pairs = sparse.triu(between + between.T, 1, format="coo")
    first, second = pairs.row, pairs.col
    out, into = (community_sums(labels, strength) for strength in network.positive[:2])

    def both_ways(one: Any, other: Any) -> Any:
        return one[first] * other[second] + one[second] * other[first]

    if method.name == "rb":
        thresholds = pairs.data * network.total / both_ways(out, into)
    else:  # Merging pays where square * r**2 + linear * r + constant < 0.
        size = np.bincount(labels).astype(float)
        square, linear = both_ways(size, size), both_ways(out + into, size) - pairs.data * network.n
        discriminant = linear**2 - 4 * square * (both_ways(out, into) - pairs.data * network.total)
        roots = (np.sqrt(np.maximum(discriminant, 0)) - linear) / (2 * square) * network.unit
        thresholds = np.where(discriminant > 0, np.maximum(roots, method.floor), method.floor)
    return first, second, thresholds
