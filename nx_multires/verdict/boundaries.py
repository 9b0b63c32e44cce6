"""Measurements of the boundaries of a partition's communities, each within its parent."""

import math
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from ..execution.workers import Workers
from ..kernels.arrays import Flags, Floats, Indices, Mask
from ..lazy import lazy
from ..model.labels import community_sums, links_within, majority
from ..model.network import Network
from ..model.rows import Rows
from .kernels import tallies
from .kernels.tallies import INTERNAL, SQUARES, STRENGTH
from .rivals import RivalFinder

SIGNS = 1, -1
LEAST_SIZE = 3  # nodes in smaller communities are strays
TORN = 0.4  # a node is torn if its lead is below this share of its community's mean lead
HUB = 2.0  # no node has more say on bundling than one with this many times the mean degree
LEAST_DISPERSION = 0.02  # as a share of that of independent links


def ratio(top: Any, bottom: Floats) -> Floats:
    """Divide, with 0 where the divisor is not positive."""
    return np.divide(top, bottom, out=np.zeros(len(bottom)), where=bottom > 0)


def deviance(observed: Any, expected: Any) -> Any:
    """Return the log-likelihood ratio of Poisson counts against their expected values."""
    return (
        xlogy(observed, observed)
        - xlogy(observed, np.maximum(expected, 1e-300))
        + expected
        - observed
    )


class Boundaries:
    """A gap-free partition, set within coarser ``parents``. Links between parents are left out.

    Each community goes to the parent that holds most of it. Arrays have a value for each
    community unless they say otherwise. Volumes and cuts are of the positive weights.
    """

    def __init__(
        self,
        network: Network,
        labels: Indices,
        parents: Indices,
        signal: Flags,
        workers: Workers | None = None,
    ) -> None:
        self.labels, self.size, self._workers = labels, np.bincount(labels), workers
        self.parent = majority(labels, parents)
        self._parents, self._signal, self.signed = self.parent.take(labels), signal, network.signed
        self._links = links_within(network.links, self._parents) if parents.any() else network.links
        self._by_node = np.empty((1 + network.signed, 3, len(labels)))
        tallies.tally_nodes(*self._links, labels, self._by_node)
        self.volume, internal, squares = map(self._summed, self._by_node[0])
        self.cut = np.maximum(self.volume - internal, 0)
        self.share = ratio(self.volume, self.in_parent(self.volume))
        # The weight of a typical link, each counted by its weight.
        self.link = ratio(self.in_parent(squares), self.in_parent(self.volume))

    def _summed(self, by_node: Any) -> Floats:
        return community_sums(self.labels, by_node)

    def in_parent(self, values: Any) -> Floats:
        """Sum a value of the communities over each one's parent."""
        return community_sums(self.parent, values).take(self.parent)

    @lazy
    def concerned(self) -> Mask:
        """Whether a community's parent is split, strays aside."""
        return self.in_parent(self.size >= LEAST_SIZE) > 1

    @lazy
    def split_off(self) -> Indices:
        """The communities of the parents that are split, without the strays."""
        return np.flatnonzero(self.concerned & (self.size >= LEAST_SIZE)).astype(np.uint32)

    @lazy
    def _cuts(self) -> list[tuple[Floats, Floats, Floats]]:
        """For each sign: the volumes, the cuts, and the cuts that a random graph would have."""
        cuts = []
        for by_node in self._by_node:
            volume, internal = self._summed(by_node[STRENGTH]), self._summed(by_node[INTERNAL])
            total = self.in_parent(volume)
            cuts.append(
                (volume, np.maximum(volume - internal, 0), volume * ratio(total - volume, total))
            )
        return cuts

    @lazy
    def retention(self) -> Floats:
        """How much of the weight that chance would send out stays in: from 0 to 1.

        Negative weight counts the other way round.
        """
        kept = sum(
            sign * (expected - cut)
            for sign, (_, cut, expected) in zip(SIGNS, self._cuts, strict=False)
        )
        return np.clip(ratio(kept, np.sum([expected for *_, expected in self._cuts], axis=0)), 0, 1)

    @property
    def entropy(self) -> Floats:
        """Each community's part in the logarithm of the number of partitions with these sizes."""
        return np.asarray(self.size * np.log(self.in_parent(self.size) / self.size))

    @property
    def leak(self) -> Floats:
        """How many nodes' worth of a community's links lead out of it, against chance's share.

        A community that holds most of its parent has no more boundary than the rest has.
        """
        return np.asarray(self.size * (1 - self.retention) * np.minimum(2 * (1 - self.share), 1))

    @property
    def density(self) -> Floats:
        """The share of the pairs in each community's parent that are linked."""
        degrees, nodes = self._summed(np.diff(self._links.indptr)), self.in_parent(self.size)
        return ratio(self.in_parent(degrees), nodes * (nodes - 1))

    @lazy
    def surprise(self) -> tuple[Floats, Floats]:
        """The log-likelihood ratio of each cut against a random graph with the same strengths.

        The first array sees the cut from the community, and the second from the rest.
        """
        sides = np.zeros((2, len(self.size)))
        for sign, by_node, (volume, cut, expected) in zip(
            SIGNS, self._by_node, self._cuts, strict=False
        ):
            total, squares = self.in_parent(volume), self.in_parent(self._summed(by_node[SQUARES]))
            # The variance of a pair's weight over its mean is 1 for sparse links of weight 1.
            second, fourth = (self.in_parent(self._summed(by_node[STRENGTH] ** p)) for p in (2, 4))
            variance = squares - ratio(second**2 - fourth, total**2)
            dispersion = ratio(np.maximum(variance, LEAST_DISPERSION * squares), total)
            for side, own in zip(sides, (volume, total - volume), strict=True):
                both = deviance(cut, expected) + deviance(np.maximum(own - cut, 0), own - expected)
                side += ratio(both, 2 * dispersion) * (sign * (expected - cut) > 0)
        return sides[0], sides[1]

    @lazy
    def _strength(self) -> Floats:
        return self._by_node[:, STRENGTH].sum(axis=0)

    @lazy
    def leads(self) -> Floats:
        """Each node's lead over its second choice, as a share of its strength.

        It is about 1 where every link stays in the community, and 0 for a tie.
        """
        least = np.ones(int(self.parent.max()) + 1)
        np.minimum.at(least, self.parent, self.share)
        least_share = np.where(
            self.in_parent(np.ones(len(self.size))) == 2, 1 - self.share, least[self.parent]
        )
        leads, link = np.empty(len(self.labels)), np.zeros(len(self.size))
        tallies.find_leads(*self._links, self.labels, self.share, least_share, link, leads)
        return ratio(leads, self._strength * (1 - self.share + least_share).take(self.labels))

    @lazy
    def torn(self) -> Floats:
        """How many of a community's nodes nearly prefer another, each counted by its strength."""
        return self._leading_by_less(TORN)

    @lazy
    def wavering(self) -> Floats:
        """How many have a lead in the next band, which is as wide."""
        return self._leading_by_less(2 * TORN) - self.torn

    def _leading_by_less(self, share: float) -> Floats:
        volume = self._summed(self._strength)
        mean_lead = ratio(self._summed(self._strength * self.leads), volume)
        below = self.leads < share * mean_lead.take(self.labels)
        shares = ratio(self._summed(self._strength * below), volume)
        return np.where(mean_lead > 0, shares, 1.0) * self.size.astype(float)

    @lazy
    def _positive(self) -> Rows:
        return links_within(self._links, self._parents, 0.0) if self.signed else self._links

    def bundling(self, which: Indices) -> float:
        """Return how far the links that cross some boundaries come in bundles, ignoring weights.

        It is the variance among a community's nodes in where their links lead, beyond chance and
        against that between communities: 0 for independent links, and about 0.5 in a continuum.
        """
        within, between = self._variances
        if not between[which].any():
            return np.inf
        return float(within[which].sum() / between[which].sum())

    @lazy
    def _variances(self) -> tuple[Floats, Floats]:
        indptr, indices, _ = self._positive
        degree = np.diff(indptr).astype(float)
        typical = ratio(
            community_sums(self._parents, degree), np.bincount(self._parents).astype(float)
        )
        say = ratio(np.minimum(degree, HUB * typical.take(self._parents)), degree**2)
        sums, link = np.zeros((len(self.size), 4)), np.zeros(len(self.size))
        tallies.tally_pairs(indptr, indices, self.labels, say, link, sums)
        own, own_first, other_first, both = sums.T
        other = self.in_parent(own) - own
        own_share, other_share = ratio(own_first, own), ratio(other_first, other)
        within = both - own_first * own_share - other_first * other_share
        contrast = np.maximum(own_share - other_share, 0)
        between = ratio(own * other, own + other) * contrast**2
        return within, between * np.maximum(1 - contrast, 1e-6)

    def remoteness(self) -> float:
        """Return the mean length of a small network's paths, over about that of a random one's."""
        from scipy.sparse.csgraph import shortest_path

        indptr, indices = (array.astype(np.int32) for array in self._links[:2])
        n, degree = len(self.labels), np.diff(indptr)
        steps = shortest_path(sparse.csr_array((np.ones(len(indices)), indices, indptr), (n, n)))
        branching = max(degree @ degree / degree.sum() - 1, 1.1)
        return float(steps[steps < np.inf].mean() / (0.5 + math.log(n) / math.log(branching)))

    @lazy
    def rivals(self) -> RivalFinder:
        """The rival cuts of the communities."""
        rest, strength = self.in_parent(self.volume) - self.volume, self._by_node[0, STRENGTH]
        return RivalFinder(self._positive, strength, self.labels, rest, self._signal, self._workers)
