"""The test of a coarser level: are its communities more than chance bunches of finer ones?

Pairs of finer communities are the observations. So what all the links between two of them share,
such as the chance correlation of two factors, counts once.
"""

import math

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from ..kernels.arrays import Indices, Integers, Mask
from ..model.labels import community_sums, majority
from ..model.network import Network
from .boundaries import LEAST_SIZE, deviance, ratio

PRIOR_PAIRS = 2  # the weight of the belief that links are independent, in pairs of communities
LEAST_CONTRAST = 1.5  # where every pair has a weight, in standard deviations of one weight
LEAST_EXCESS = 2.5  # of the weight that joins over the weight that leaves, in standard deviations
MANY = 8  # from so many communities in a parent, the weight that each has to offer is known


class Grouping:
    """A level as a partition of a finer one's communities, strays aside, within parents."""

    def __init__(self, network: Network, labels: Indices, finer: Indices, parents: Indices) -> None:
        self._network, self._finer = network, finer
        self._group = majority(finer, labels)
        self._parent = majority(labels, parents).take(self._group)
        real = (np.bincount(finer) >= LEAST_SIZE).astype(float)
        self._in_group = community_sums(self._group, real).take(self._group)
        self._in_parent = community_sums(self._parent, real).take(self._parent)
        self._kept = (real > 0) & (self._in_group < self._in_parent)

    def p_value(self) -> float:
        """Return the chance that some grouping has pairs as much denser inside as between."""
        kept = self._kept
        groups = np.unique(self._group[kept], return_index=True)[1]
        relabellings = gammaln(1 + np.bincount(self._parent[kept][groups])).sum()
        entropy = np.log(self._in_parent[kept] / self._in_group[kept]).sum() - relabellings
        surprise = sum(map(self._surprise, (1, -1) if self._network.signed else (1,)))
        return math.exp(min(max(entropy, 0) - surprise, 0))

    def joins_are_heavier(self) -> bool:
        """Whether the communities that are joined are tied more to their groups than outwards."""
        between, clump = self._between(1)
        merged = self._kept & (self._in_group > 1)
        if not clump:
            return False
        joined = self._group[between.row] == self._group[between.col]
        inward, outward = (
            np.bincount(between.row, between.data * side, len(merged))[merged]
            for side in (joined, ~joined)
        )
        # That next to nothing leaves may be luck, so it counts as if two nodes' weight did.
        excess = np.mean(np.sqrt(inward) - np.sqrt(outward + 2 * clump))
        return bool(excess >= LEAST_EXCESS * math.sqrt(clump / 2))

    def joins_many(self) -> bool:
        """Whether any community of the level holds many finer ones."""
        return bool(self._in_group.max() >= MANY)

    def joined_share(self) -> float:
        """Return the share of the nodes whose community is joined to another."""
        return float(np.mean((self._in_group > 1).take(self._finer)))

    def _across(self, own: Integers, other: Integers) -> Mask:
        kept, parent = self._kept, self._parent
        return np.asarray(kept[own] & kept[other] & (own != other) & (parent[own] == parent[other]))

    def _between(self, sign: int) -> tuple[sparse.coo_array, float]:
        """Return the weight of one sign between communities, and what one node brings to it."""
        indptr, indices, weights = self._network.links
        shape = len(self._finer), len(self._kept)
        entries = np.maximum(sign * weights, 0), self._finer.take(indices), indptr.copy()
        by_node = sparse.csr_array(entries, shape)
        by_node.sum_duplicates()
        reach = by_node.tocoo()
        own = self._finer.take(reach.row)
        across = self._across(own, reach.col) & (reach.data > 0)
        weight = reach.data[across]
        between = sparse.coo_array((weight, (own[across], reach.col[across])), (shape[1],) * 2)
        between.sum_duplicates()
        return between, float(weight @ weight / weight.sum()) if len(weight) else 0.0

    def _surprise(self, sign: int) -> float:
        """Return a log-likelihood ratio for one sign, with the scatter among pairs as the noise."""
        between, clump = self._between(sign)
        strengths = self._network.positive if sign > 0 else self._network.negative
        volume = community_sums(self._finer, strengths.out + strengths.into) * self._kept
        if self._in_parent[self._kept].min() >= MANY:
            volume = np.bincount(between.row, between.data, len(volume)).astype(float)
            clump = min(
                clump,
                float(np.square(self._network.mean_link).sum() / self._network.mean_link.sum()),
            )
        # Each array has the pairs that the level keeps apart, and then those that it joins.
        joined = (self._group[between.row] == self._group[between.col]).astype(int)
        observed = np.bincount(joined, between.data, 2) / 2
        in_parents, in_groups = (
            np.square(community_sums(labels, volume)).sum()
            for labels in (self._parent, self._group)
        )
        exposure = np.array([in_parents - in_groups, in_groups - volume @ volume]) / 2
        density = ratio(observed, exposure)
        if sign * (density[1] - density[0]) <= 0 or exposure.min() <= 0:
            return 0.0
        gain = deviance(observed, exposure * observed.sum() / exposure.sum()).sum()
        fitted = density[joined] * volume[between.row] * volume[between.col]
        scatter = (between.data**2 / fitted).sum() / 2 - observed.sum()
        freedom = (self._in_parent[self._kept] - 1).sum() / 2 - 2 + PRIOR_PAIRS
        scatter = max(scatter + PRIOR_PAIRS * clump, freedom * clump)
        return float(freedom / 2 * np.log1p(2 * gain / scatter))

    def is_clear(self) -> bool:
        """Whether anything is joined and, if every pair has a weight, stands out from its noise.

        Two blocks of correlations share an error that is nearly as large as that of one entry.
        """
        (indptr, indices, weights), n = self._network.links, self._network.n
        if not (self._in_group[self._kept] > 1).any():
            return False
        if len(indices) < 0.9 * n * (n - 1):
            return True
        own, other = np.repeat(self._finer, np.diff(indptr)), self._finer.take(indices)
        across, joined = self._across(own, other), self._group[own] == self._group[other]
        inside, outside = weights[across & joined], weights[across & ~joined]
        return bool(inside.mean() - outside.mean() >= LEAST_CONTRAST * outside.std())
