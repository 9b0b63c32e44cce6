"""One objective on one network, with its constraints."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..kernels.arrays import SLACK, Floats, Indices, Integers, Mask
from ..model.labels import community_sums, gap_free, pieces
from ..model.methods import Method
from ..model.rows import Rows
from .kernels.records import Level, Limits, Masses
from .kernels.scores import score_runs
from .memory import Shape, empty_totals
from .schedules import HARD

MUCH_BALLAST = 0.05  # of the whole mass


class Solution(NamedTuple):
    """A partition, and its quality up to a constant and a positive factor."""

    score: float
    labels: Indices


def best_of(solutions: Iterable[Solution]) -> Solution:
    """Return the solution with the highest score; a tie goes to the earlier."""
    return max(solutions, key=attrgetter("score"))


class Problem(NamedTuple):
    """All that the annealer is told."""

    level: Level
    coupling: Floats
    distant: bool
    max_communities: int
    limits: Limits = Limits()
    inertia: float = 0.0  # as in `Potts`

    @classmethod
    def of(cls, method: Method, value: float) -> "Problem":
        """Return the problem at a γ or r, without constraints."""
        network, objective = method.scored, method.objective(float(value))
        pinned = np.zeros(network.n, np.uint8)
        level = Level(
            *network.links,
            Masses(objective.mass, objective.first, objective.place),
            method.heat,
            pinned,
        )
        return cls(level, objective.coupling, objective.distant, network.n)

    @property
    def n(self) -> int:
        """The number of nodes."""
        return len(self.level.heat)

    @property
    def links(self) -> Rows:
        """The level's rows."""
        return Rows(*self.level[:3])

    @property
    def constrained(self) -> bool:
        """Whether any partition is ruled out."""
        return (
            self.max_communities < self.n
            or self.level.size is not None
            or bool(self.level.pinned.any())
        )

    @property
    def massive(self) -> Mask:
        """Whether each node has any mass."""
        values, first, _ = self.level.masses
        by_row = np.asarray(values.any(axis=1))
        return (
            by_row if first is None else np.logical_or.reduceat(by_row, first[:-1].astype(np.intp))
        )

    @property
    def has_ballast(self) -> bool:
        """Whether nodes without links hold much negative mass, as isolated ones do at negative r.

        They even out the communities' masses. A move of other nodes then pays only together with
        moves of theirs, which heat seldom finds and breeding does.
        """
        if not self.distant or self.level.masses.place is not None:
            return False
        mass = self.level.masses.values[:, 0]
        ballast = mass[np.diff(self.level.indptr) == 0].clip(max=0)
        return bool(-ballast.sum() > MUCH_BALLAST * mass.sum() > 0)

    def sized(self, size: Floats, least: float, most: float) -> "Problem":
        """Return the problem with limits on size, priced at the weight that a unit of size has."""
        weight = float(abs(self.level.weights).sum()) or 1.0
        # A null model that outweighs the links, as at a high resolution, sets the price instead.
        pull = float(abs(self.coupling) @ np.square(abs(self.level.masses.values).sum(axis=0)))
        share = 1.0 if self.distant else min(least / size.sum(), 1)
        price = max(weight, share * pull) / float(size.sum())
        return self._replace(
            level=self.level._replace(size=size), limits=Limits(least, most, price)
        )

    def unlimited(self) -> "Problem":
        """Return the problem without limits on the number and the sizes of communities."""
        if self.level.size is None and self.max_communities == self.n:
            return self
        level = self.level._replace(size=None)
        return self._replace(level=level, max_communities=self.n, limits=Limits())

    def scaled(self, factor: float) -> "Problem":
        """Return the problem with the null model multiplied."""
        return self._replace(coupling=factor * self.coupling)

    def scores(self, partitions: Indices) -> Floats:
        """Return the score of each row of labels, which are below the number of nodes."""
        scores, totals = np.empty(len(partitions)), empty_totals(Shape.of(self.level))
        score_runs(*self.level[:4], self.coupling, totals, partitions, scores)
        if self.level.size is not None:
            scores -= HARD * self.limits.price * np.array(list(map(self.violation, partitions)))
        return scores

    def violation(self, labels: Indices) -> float:
        """Return by how much the sizes of a partition's communities miss their limits."""
        if self.level.size is None:
            return 0.0
        least, most, _ = self.limits
        size = community_sums(labels, self.level.size)[np.bincount(labels) > 0]
        over, under = size[size > most * (1 + SLACK)], size[size < least * (1 - SLACK)]
        return float((over - most).sum() + (least - under).sum())

    def scored(self, labels: Indices) -> Solution:
        """Return a partition with its score."""
        return Solution(float(self.scores(labels[None])[0]), labels)

    def best(self, partitions: Sequence[Indices]) -> Indices:
        """Return the partition with the highest score; a tie goes to the earlier."""
        return partitions[int(self.scores(np.array(partitions)).argmax())]

    def loosest_first(self, labels: Indices) -> Integers:
        """Return the nodes in order of the weight that they have in their own communities."""
        (_, indices, weights), owners = self.links, self.links.owners()
        held = np.bincount(owners, weights * (labels[owners] == labels[indices]), self.n)
        return np.argsort(held, kind="stable")

    def allows(self, labels: Indices) -> bool:
        """Whether a partition has few enough communities, of the right sizes."""
        limit = self.max_communities
        few = limit >= self.n or int(np.count_nonzero(np.bincount(labels))) <= limit
        return few and not self.violation(labels)

    def finished(self, labels: Indices) -> Indices:
        """Return gap-free labels, with disconnected communities split where that must gain."""
        if not self.distant and self.allows(split := pieces(self.links, labels)):
            return split
        return gap_free(labels)
