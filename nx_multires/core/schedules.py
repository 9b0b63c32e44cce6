"""How much annealing each effort buys. Work is counted, never timed."""

from typing import NamedTuple

import numpy as np

from .kernels.records import Floats
from .network import Rows


def cooling(start: float, end: float, sweeps: int, depths: list[int]) -> Floats:
    """Return a schedule whose cycles start ever cooler.

    Temperatures are in units of each node's mean link weight. ``depths`` gives the level
    from which each cycle after the first climbs: cycles that skip the finest levels are
    cheap, and most of the gain lies above those.
    """
    temperatures = np.linspace(start, end, len(depths) + 1)
    return np.stack([temperatures, np.full(len(temperatures), sweeps), [*depths, 0]], axis=1)


def drift(cycles: int) -> Floats:
    """Return a schedule with just the heat to wander among partitions that tie."""
    return cooling(0.005, 0.005, 4, [0] * (cycles - 1))


def cycle_cost(links: Rows) -> int:
    """Return the work of one cycle, in visits to a link."""
    return len(links.indices) + 4 * len(links.indptr)


QUICK = np.array([[0.2, 1, 1], [0.3, 4, 0]])  # Heat pays on the coarse levels, where it is cheap.
SLOW = cooling(0.85, 0.15, 6, [1, 2, 1, 0] * 4 + [1, 2, 1])
SHORT = cooling(0.5, 0.25, 4, [0, 0])
POLISH = cooling(0.3, 0.3, 3, [])
REHEAT = cooling(0.6, 0.6, 3, [])
QUENCH = cooling(0, 0, 0, [])
CROSS = cooling(0.6, 0.2, 6, [0] * 5)


class Effort(NamedTuple):
    """The work of one search."""

    schedule: Floats
    spare_work: int  # what a small graph may spend on restarts, in visits to a link
    most_restarts: int
    offspring: int  # partitions bred by the population search that follows

    def restarts(self, links: Rows) -> int:
        """Return how many short runs follow the first."""
        return min(self.spare_work // (len(SHORT) * cycle_cost(links)), self.most_restarts)


EFFORTS = {
    "fast": Effort(QUICK, 4_000, 4, 0),
    "default": Effort(SLOW, 300_000, 80, 0),
    "thorough": Effort(SLOW, 300_000, 80, 200),
}
