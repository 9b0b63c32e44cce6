"""The working memory of the multilevel annealer, and the calls into it."""

import random
from concurrent.futures import CancelledError

import numpy as np

from ..kernels.arrays import ABORT, FINISH, Flags, Floats, Indices
from ..model.labels import lifted, pair_keys, pieces, singletons
from .kernels.coarsening import contract_level
from .kernels.cycles import anneal
from .kernels.moves import FEW_NODES
from .kernels.records import Level, Potts, Spins, Stack
from .problem import Problem
from .schedules import SHORT

AS_SCHEDULED = np.ones(1)
MAX_DEPTH = 64
SPARE_LINKS = 2**21  # for the levels of a noisy network, which contraction hardly shrinks
RESTART_HEAT = (-2.0, 1.5)  # restarts scale the schedule by a power of two in this range


def _indices(length: int) -> Indices:
    return np.empty(length, np.uint32)


def _empty_level(nodes: int, links: int, channels: int) -> Level:
    return Level(
        _indices(nodes + 1),
        _indices(links + 1),
        np.empty(links + 1),
        np.empty((nodes, channels)),
        np.empty(nodes),
        np.empty(nodes, np.uint8),
    )


def _spins(n: int, entries: int, channels: int, seed: int) -> Spins:
    """Return room for the communities of any level. Kernels check no bounds, so mind the sizes.

    Labels and groups are below ``n``. Branch-free loops write one slot past the last that they
    keep, which is the ``+ 1`` here and in a level's links.
    """
    return Spins(
        community_mass=np.empty((n, channels)),
        size=_indices(n),
        vacant=_indices(n + 1),
        n_vacant=np.zeros(1, np.int64),
        extremes=np.zeros(2 * channels, np.uint32),
        link=np.zeros(n),
        # Each link of a group may list a community, and one group may hold every link. Distant
        # moves list up to FEW_NODES more, or the extremes and a smaller number of samples.
        touched=_indices(entries + FEW_NODES + 2 * channels),
        margin=np.empty(n),
        order=_indices(n),
        spare=_indices(n + 1),
        random=np.array([seed], np.uint64),
    )


def _stack(n: int, entries: int, channels: int) -> Stack:
    """Return room for the levels of a cycle.

    When the next level might not fit, `anneal` drops all but the finest and contracts that. So
    the least that is safe is ``2 * n + 2`` nodes, for the finest level's labels and one level as
    large, and ``entries + 1`` links. The rest only makes that rare.
    """
    nodes, links = 3 * n + 256, 3 * entries // 2 + min(4 * entries + 4096, SPARE_LINKS)
    starts = np.zeros((2, MAX_DEPTH), np.int64)
    return Stack(_empty_level(nodes, links, channels), _indices(nodes), _indices(nodes), *starts)


class Annealer:
    """Anneals problems no larger than the one it was made for. One thread uses it."""

    def __init__(self, largest: Problem, seed: int, signal: Flags) -> None:
        n, channels = largest.level.mass.shape
        entries = len(largest.level.indices)
        self._random, self._signal = random.Random(seed), signal
        self._spins = _spins(n, entries, channels, seed)
        self._stack = _stack(n, entries, channels)

    def run(self, problem: Problem, schedule: Floats, start: Indices | None = None) -> Indices:
        """Follow a schedule from a partition, or from singletons."""
        labels = singletons(problem.n) if start is None else start.astype(np.uint32)
        self._anneal(problem, schedule, AS_SCHEDULED, labels[None])
        return labels

    def restarts(self, problem: Problem, count: int) -> Indices:
        """Return a row for each short run from scratch, at varied temperatures, as time allows."""
        runs = np.empty((count * (self._signal[0] != FINISH), problem.n), np.uint32)
        if not len(runs):
            return runs
        runs[:] = singletons(problem.n)
        if problem.distant and problem.n <= FEW_NODES:
            # Where masses attract, they can outweigh any heat, so chance must come from the start.
            for number in range(count):
                runs[number] = self._scattered(problem) if number % 4 else runs[number]
        heats = np.array([2 ** self._random.uniform(*RESTART_HEAT) for _ in runs])
        return runs[: self._anneal(problem, SHORT, heats, runs)]

    def _anneal(self, problem: Problem, schedule: Floats, heats: Floats, runs: Indices) -> int:
        distant = problem.distant or problem.max_communities < problem.n
        potts = Potts(problem.coupling, problem.max_communities, distant, self._signal)
        done = anneal(problem.level, potts, self._spins, self._stack, schedule, heats, runs)
        if self._signal[0] == ABORT:
            raise CancelledError
        return done

    def _scattered(self, problem: Problem) -> Indices:
        """Return a few random communities. Pinned and massless nodes stay alone."""
        few = self._random.choices(range(problem.n), k=self._random.randint(2, 5))
        labels = np.array(self._random.choices(few, k=problem.n), np.uint32)
        free = problem.level.mass.any(axis=1) & (problem.level.pinned == 0)
        return np.where(free, labels, singletons(problem.n))

    def combined(
        self, problem: Problem, schedule: Floats, mother: Indices, father: Indices
    ) -> Indices:
        """Anneal from ``mother`` on the small level of what two partitions share."""
        shared = pieces(problem.links, pair_keys(mother, father))
        return self.run(self.contracted(problem, shared), schedule, lifted(mother, shared)).take(
            shared
        )

    def contracted(self, problem: Problem, groups: Indices) -> Problem:
        """Return the problem whose nodes are the given gap-free groups."""
        level = problem.level
        coarse = _empty_level(int(groups.max()) + 1, len(level.indices), len(problem.coupling))
        links = contract_level(level, self._spins, groups, coarse)
        return problem._replace(
            level=coarse._replace(indices=coarse.indices[:links], weights=coarse.weights[:links])
        )
