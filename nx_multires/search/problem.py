"""One objective on one network, with its constraints."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..kernels.arrays import Floats, Indices, Mask
from ..model.labels import gap_free, pieces
from ..model.methods import Objective
from ..model.network import Network, Rows
from .kernels.records import Level, Limits, Masses
from .kernels.scores import score_runs
from .memory import empty_totals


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
    def of(cls, network: Network, objective: Objective) -> "Problem":
        """Return the problem without constraints."""
        pinned = np.zeros(network.n, np.uint8)
        level = Level(
            *network.links,
            Masses(objective.mass, objective.first, objective.place),
            network.mean_link,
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
        return self.max_communities < self.n or bool(self.level.pinned.any())

    @property
    def massive(self) -> Mask:
        """Whether each node has any mass."""
        values, first, _ = self.level.masses
        by_row = np.asarray(values.any(axis=1))
        return (
            by_row if first is None else np.logical_or.reduceat(by_row, first[:-1].astype(np.intp))
        )

    def scaled(self, factor: float) -> "Problem":
        """Return the problem with the null model multiplied."""
        return self._replace(coupling=factor * self.coupling)

    def scores(self, partitions: Indices) -> Floats:
        """Return the score of each row of labels, which are below the number of nodes."""
        scores = np.empty(len(partitions))
        score_runs(
            *self.level[:4], self.coupling, empty_totals(self.level.masses), partitions, scores
        )
        return scores

    def scored(self, labels: Indices) -> Solution:
        """Return a partition with its score."""
        return Solution(float(self.scores(labels[None])[0]), labels)

    def best(self, partitions: Sequence[Indices]) -> Indices:
        """Return the partition with the highest score; a tie goes to the earlier."""
        return partitions[int(self.scores(np.array(partitions)).argmax())]

    def allows(self, labels: Indices) -> bool:
        """Whether a partition has few enough communities."""
        limit = self.max_communities
        return limit >= self.n or int(np.count_nonzero(np.bincount(labels))) <= limit

    def finished(self, labels: Indices) -> Indices:
        """Return gap-free labels, with disconnected communities split where that must gain."""
        if not self.distant and self.allows(split := pieces(self.links, labels)):
            return split
        return gap_free(labels)
