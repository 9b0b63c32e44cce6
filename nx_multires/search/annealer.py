"""The working memory of the multilevel annealer, and the calls into it."""

import random
from concurrent.futures import CancelledError
from contextlib import nullcontext

import numpy as np

from ..execution.workers import Workers
from ..kernels.arrays import ABORT, FINISH, Flags, Floats, Indices
from ..lazy import lazy
from ..model.labels import lifted, pair_keys, pieces, singletons
from .crew import Crew, is_shared
from .kernels.contraction import contract_level
from .kernels.cycles import anneal
from .kernels.moves import FEW_NODES
from .kernels.records import Masses, Potts
from .memory import Shape, empty_level, working_memory
from .problem import Problem
from .schedules import SHORT, cycle_cost, priced, thinned

AS_SCHEDULED = np.ones(1)
TIE = 1e-11  # gains that differ by less than this share of a link are equal
RESTART_HEAT = (-2.0, 1.5)  # restarts scale the schedule by a power of two in this range


class Annealer:
    """Anneals problems no larger than the one it was made for. One thread uses it.

    With ``workers``, the idle ones help on a large problem. Their number changes no result.
    """

    def __init__(
        self, largest: Problem, seed: int, signal: Flags, workers: Workers | None = None
    ) -> None:
        self._seed, self._signal = seed, signal
        self._spins, self._stack = working_memory(largest.level, seed)
        self._crew = None
        if workers is not None and is_shared(largest):
            self._crew = Crew(largest, self._spins, self._stack, workers)

    @lazy
    def _random(self) -> random.Random:
        return random.Random(self._seed)

    def run(self, problem: Problem, schedule: Floats, start: Indices | None = None) -> Indices:
        """Follow a schedule from a partition, or from singletons."""
        labels = singletons(problem.n) if start is None else start.astype(np.uint32)
        self._anneal(problem, schedule, AS_SCHEDULED, labels[None])
        return labels

    def restarts(self, problem: Problem, count: int, schedule: Floats = SHORT) -> Indices:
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
        return runs[: self._anneal(problem, schedule, heats, runs)]

    def _anneal(self, problem: Problem, schedule: Floats, heats: Floats, runs: Indices) -> int:
        distant = problem.distant or problem.max_communities < problem.n or problem.limits.least > 0
        inertia, stages = max(problem.inertia, TIE), [(0.0, schedule)]
        if problem.level.size is not None:
            stages = priced(schedule)
        crew = self._crew if self._crew and is_shared(problem) else None
        for price, rows in stages:
            limits = problem.limits._replace(price=price * problem.limits.price)
            potts = Potts(
                problem.coupling, problem.max_communities, distant, limits, inertia, self._signal
            )
            helped = crew.at_work(problem.level, potts) if crew else nullcontext()
            with helped as team:
                done = anneal(
                    problem.level, potts, self._spins, self._stack, team, rows, heats, runs
                )
            runs = runs[:done]
        if self._signal[0] == ABORT:
            raise CancelledError
        return len(runs)

    def _scattered(self, problem: Problem) -> Indices:
        """Return a few random communities. Pinned and massless nodes stay alone."""
        few = self._random.choices(range(problem.n), k=self._random.randint(2, 5))
        labels = np.array(self._random.choices(few, k=problem.n), np.uint32)
        free = problem.massive & (problem.level.pinned == 0)
        return np.where(free, labels, singletons(problem.n))

    def combined(
        self, problem: Problem, schedule: Floats, mother: Indices, father: Indices, share: float = 0
    ) -> Indices:
        """Anneal from ``mother`` on the small level of what two partitions share.

        With a ``share``, the schedule is thinned to cost that much of a cycle on the whole problem.
        """
        shared = pieces(problem.links, pair_keys(mother, father))
        coarse = self.contracted(problem, shared)
        if share:
            cycles = share * cycle_cost(problem.links) / cycle_cost(coarse.links)
            schedule = thinned(schedule, int(cycles))
        return self.run(coarse, schedule, lifted(mother, shared)).take(shared)

    def contracted(self, problem: Problem, groups: Indices) -> Problem:
        """Return the problem whose nodes are the given gap-free groups."""
        level, n = problem.level, int(groups.max()) + 1
        shape = Shape.of(level)
        coarse = empty_level(shape._replace(nodes=n, rows=shape.rows if shape.places else n))
        links = contract_level(level, self._spins, groups, coarse)
        coarse = coarse._replace(indices=coarse.indices[:links], weights=coarse.weights[:links])
        values, first, place = coarse.masses
        if first is not None and place is not None:
            coarse = coarse._replace(masses=Masses(values[: first[-1]], first, place[: first[-1]]))
        return problem._replace(level=coarse)
