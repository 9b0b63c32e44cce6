"""One objective on one graph, with its constraints."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from .kernels.partitions import internal_weight
from .kernels.records import Floats, Indices, Level
from .labels import pieces
from .methods import Objective, expected_weight
from .network import Network, Rows


class Solution(NamedTuple):
    """A partition, and its quality up to a constant and a positive factor."""

    score: float
    labels: Indices


def best_of(solutions: Iterable[Solution]) -> Solution:
    """Return the solution with the highest score; a tie goes to the earlier."""
    return max(solutions, key=attrgetter("score"))


class Problem(NamedTuple):
    """All that the annealer is told."""

    graph: Level
    coupling: Floats
    distant: bool
    max_communities: int

    @classmethod
    def of(cls, network: Network, objective: Objective) -> "Problem":
        """Return the problem without constraints."""
        pinned = np.zeros(network.n, np.uint8)
        graph = Level(*network.links, objective.mass, network.mean_link, pinned)
        return cls(graph, objective.coupling, objective.distant, network.n)

    @property
    def n(self) -> int:
        """The number of nodes."""
        return len(self.graph.heat)

    @property
    def links(self) -> Rows:
        """The graph's rows."""
        return Rows(*self.graph[:3])

    def scored(self, labels: Indices) -> Solution:
        """Return a partition with its score."""
        channels = list(zip(self.graph.mass.T, self.coupling.tolist(), strict=True))
        return Solution(
            internal_weight(*self.links, labels) - expected_weight(channels, labels), labels
        )

    def best(self, partitions: Sequence[Indices]) -> Indices:
        """Return the partition with the highest score; a tie goes to the earlier."""
        return best_of(map(self.scored, partitions)).labels if partitions[1:] else partitions[0]

    def connected(self, labels: Indices) -> Indices:
        """Split disconnected communities, where that can only raise the quality."""
        return labels if self.distant else pieces(self.links, labels)
