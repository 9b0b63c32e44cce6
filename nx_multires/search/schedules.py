"""How much annealing each effort buys. Work is counted, never timed."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..kernels.arrays import Floats
from ..model.rows import Rows
from .kernels.records import ROUNDS, TEMPERATURE


def cooling(
    start: float,
    end: float,
    rounds: int,
    depths: list[int],
    mild: float = np.inf,
    patience: int = 1,
) -> Floats:
    """Return a schedule whose cycles start at evenly spaced temperatures.

    Temperatures are in units of each node's mean link weight. ``depths`` gives the level
    from which each cycle after the first climbs: cycles that skip the finest levels are
    cheap, and most of the gain lies above those.
    """
    temperatures = np.linspace(start, end, len(depths) + 1)
    columns = np.broadcast_arrays(temperatures, rounds, [*depths, 0], mild, patience)
    return np.stack(columns, axis=1)


@cache
def drift(cycles: int) -> Floats:
    """Return a schedule with just the heat to wander among partitions that tie."""
    return cooling(0.005, 0.005, 4, [0] * (cycles - 1))


def thinned(schedule: Floats, cycles: int) -> Floats:
    """Return at most so many cycles of a schedule, evenly spread. A lone one is fairly cool."""
    cycles = min(max(cycles, 1), len(schedule))
    return schedule[((np.arange(cycles) + 0.7) * len(schedule) / cycles).astype(int)]


def cycle_cost(links: Rows) -> int:
    """Return the work of one cycle, in visits to a link."""
    return len(links.indices) + 4 * len(links.indptr)


QUICK = cooling(0.2, 0.4, 2, [1])
QUICK[0, ROUNDS] = 1  # Heat pays on the coarse levels, where it is cheap.
SLOW = cooling(0.85, 0.15, 6, [1, 2, 1, 0] * 4 + [1, 2, 1])
# In a large network cycles do more than rounds, but for weak communities, which form slowly.
SLOW_LARGE = cooling(1.2, 0.12, 2, [1, 2, 2, 1, 2, 2, 0] * 3 + [1, 2, 2], mild=0.65, patience=12)
MANY_NODES = 50_000
SHORT = cooling(0.5, 0.25, 4, [0, 0])
ONCE = cooling(0.3, 0.3, 5, [])
POLISH = cooling(0.3, 0.3, 3, [])
SKETCH = cooling(0.2, 0.2, 1, [])
REHEAT = cooling(0.6, 0.6, 3, [])
QUENCH = cooling(0, 0, 0, [])
COMBINE = cooling(0.6, 0.2, 6, [0] * 5)
LONG_COMBINE = cooling(1.0, 0.1, 4, [0] * 9)
SETTLE = cooling(0, 0, 1, [0, 0])  # Every move gains.

PRICES = (0.12, 0.35, 0.8, 2.0)  # of breaking a limit on size, against the weight of that much size
HARD = 1e5  # a price above any gain


def priced(schedule: Floats) -> list[tuple[float, Floats]]:
    """Return the stages of a schedule under limits on size, each with its price.

    Under a hard limit no node can enter a full community, so nodes cannot trade places. The limit
    therefore hardens as the search cools. Such cycles move more nodes, so fewer are run.
    """
    if not schedule[:, TEMPERATURE].any():
        return [(HARD, schedule)]
    rows = schedule[len(schedule) // 5 :]
    parts = np.array_split(rows, min(len(rows), len(PRICES)))
    prices = np.interp(np.linspace(0, 1, len(parts) + 2)[1:-1], [0.2, 0.4, 0.6, 0.8], PRICES)
    return [*zip(prices.tolist(), parts, strict=True), (HARD, POLISH)]


class Restarts(NamedTuple):
    """What a small network may spend on short runs from scratch."""

    spare_work: int  # in visits to a link
    most: int

    def on(self, links: Rows) -> int:
        """Return how many runs that buys."""
        return min(self.spare_work // (len(SHORT) * cycle_cost(links)), self.most)


class Effort(NamedTuple):
    """The work of one search."""

    schedule: Floats
    large_schedule: Floats  # from `MANY_NODES`
    restarts: Restarts
    offspring: int  # partitions bred by the population search that follows
    careful: bool  # whether large communities get a finer start, and every small network restarts


OFFSPRING = 200
EFFORTS = {
    "fast": Effort(QUICK, QUICK, Restarts(4_000, 4), 0, careful=False),
    "default": Effort(SLOW, SLOW_LARGE, Restarts(300_000, 80), 0, careful=True),
    "thorough": Effort(SLOW, SLOW_LARGE, Restarts(300_000, 80), OFFSPRING, careful=True),
}
