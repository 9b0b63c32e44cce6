"""The ties between one node's copies in different layers."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..kernels.arrays import Floats, Indices, Integers
from .labels import pair_keys
from .network import check_size

MOST_LINKS = 12  # for the mean copy, when all layers are coupled alike
TRACE = 1e-9  # the share of ω in a link that only shows the annealer where to look


class Ties(NamedTuple):
    """A coupling on some copies, as a symmetric matrix of links, a field, or both.

    A *field* rewards each ordered pair of one node's copies in one community, without a link
    for the pair. The links are then only a trace, and count for nothing.
    """

    links: sparse.csr_array
    field: float
    total: float  # the sum of ω over the ordered pairs


class Coupling(NamedTuple):
    """One ω, or a symmetric matrix of them by layer, for which ``ordered`` is false."""

    omega: float | Floats
    ordered: bool

    @classmethod
    def of(cls, omega: float | Floats, ordered: bool) -> "Coupling":
        """Return a coupling, with a single ω wherever that says as much as a matrix."""
        if not isinstance(omega, np.ndarray):
            return cls(omega, ordered)
        top, size = float(omega.max()), len(omega)
        for ordered, pattern in (
            (True, np.eye(size, k=1) + np.eye(size, k=-1)),
            (False, 1 - np.eye(size)),
        ):
            if (omega == top * pattern).all():
                return cls(top, ordered)
        return cls(omega, False)

    def ties(self, node: Indices, layer: Indices, unit: float) -> Ties:
        """Return the ties between some copies, in a unit of weight."""
        n, omega = len(node), self.omega / unit
        if isinstance(omega, np.ndarray):
            return _linked(*_by_matrix(node, layer, omega), n)
        order = np.argsort(node, kind="stable")
        first, second = _apart(order, node, 1)
        if self.ordered:
            successive = layer[second] == layer[first] + 1
            return _linked(first[successive], second[successive], omega, n)
        counts = np.bincount(node, minlength=1)
        pairs = int(counts @ (counts - 1))
        if pairs > MOST_LINKS * n and omega:
            return Ties(_linked(first, second, TRACE * omega, n).links, omega, omega * pairs)
        steps = range(1, 1 + counts.max() * (omega > 0))
        first, second = np.hstack(
            [(first[:0], second[:0]), *(_apart(order, node, k) for k in steps)]
        )
        return _linked(first, second, omega, n)


def joined_pairs(node: Indices, labels: Indices) -> int:
    """Return the number of ordered pairs of one node's copies that share a community."""
    counts = np.unique(pair_keys(node, labels), return_counts=True)[1]
    return int(counts @ (counts - 1))


def _apart(order: Integers, node: Indices, step: int) -> tuple[Integers, Integers]:
    """Return the pairs of one node's copies that lie so many steps apart in an order."""
    first, second = order[:-step], order[step:]
    same = node[first] == node[second]
    return first[same], second[same]


def _by_matrix(node: Indices, layer: Indices, omega: Floats) -> tuple[Integers, Integers, Floats]:
    """Return each pair of copies that a matrix couples, once, and its ω."""
    later = sparse.csr_array(np.triu(omega, 1))
    check_size(0, int(np.diff(later.indptr).take(layer).sum()))
    wanted = later[layer].tocoo()  # Each copy, with each later layer that its own is coupled to.
    keys = pair_keys(layer, node)
    order = np.argsort(keys)
    sought = pair_keys(wanted.col.astype(np.uint32), node.take(wanted.row))
    second = order.take(np.searchsorted(keys, sought, sorter=order), mode="clip")
    present = keys[second] == sought
    return wanted.row[present], second[present], wanted.data[present]


def _linked(first: Integers, second: Integers, omega: float | Floats, n: int) -> Ties:
    ends = first.astype(np.int32), second.astype(np.int32)
    half = sparse.csr_array((np.broadcast_to(omega, len(first)), ends), shape=(n, n), dtype=float)
    return Ties(half + half.T, 0.0, 2 * float(half.sum()))
