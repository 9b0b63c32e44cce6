"""The population search behind ``effort="thorough"`` and ``time_limit``.

Two good partitions agree on most nodes. Contracting what they share leaves a small
level that holds both, and annealing it combines their best parts. A population breeds
until it stalls; then a larger one starts afresh, so that a short search gets a good
answer early and a long one keeps its diversity.
"""

import random
from collections.abc import Sequence

from ..execution.seeds import derive
from ..execution.workers import Workers
from .annealer import Annealer
from .problem import Problem, Solution, best_of
from .schedules import COMBINE, POLISH, SHORT

FIRST_SIZE, LARGEST_SIZE = 4, 64
PATIENCE = 3  # generations without progress that end a population
PROGRESS = 1e-6  # the least relative gain that counts

Parents = tuple[Solution, Solution]


class Breeder:
    """Makes partitions in batches, until the budget or the time is spent."""

    def __init__(self, problem: Problem, budget: float, seed: int, workers: Workers) -> None:
        self._problem, self._budget, self._workers = problem, budget, workers
        self._random = random.Random(derive(seed, "population"))

    @property
    def spent(self) -> bool:
        """Whether the search must end."""
        return self._budget <= 0 or self._workers.out_of_time

    def improve(self, rival: Solution, size: int) -> Solution:
        """Breed a new population until it stalls, and combine its best with a rival."""
        members = self._batch([None] * size)
        best, stalled = best_of(members or [rival]), 0
        while stalled < PATIENCE and not self.spent:
            shift = self._random.randrange(1, size)
            members = self._batch(
                list(zip(members, members[shift:] + members[:shift], strict=True))
            )
            leader = best_of([best, *members])
            stalled = 0 if leader.score - best.score > PROGRESS * abs(best.score) else stalled + 1
            best = leader
        return best_of([rival, best, *self._batch([(best, rival), (rival, best)])])

    def _batch(self, families: Sequence[Parents | None]) -> list[Solution]:
        """Return a child for each pair of parents, or a founder for None, as time allows."""
        self._budget -= len(families)
        tasks = [(parents, self._random.getrandbits(64)) for parents in families]
        return [child for child in self._workers.map(self._child, tasks) if child]

    def _child(self, task: tuple[Parents | None, int]) -> Solution | None:
        if self._workers.out_of_time:
            return None
        (parents, seed), problem = task, self._problem
        annealer = Annealer(problem, seed, self._workers.signal)
        if parents is None:
            return problem.scored(annealer.run(problem, SHORT))
        mother, father = parents
        combined = annealer.combined(problem, COMBINE, mother.labels, father.labels)
        polished = annealer.run(problem, POLISH, combined)
        return best_of([mother, problem.scored(combined), problem.scored(polished)])


def evolve(
    problem: Problem, best: Solution, budget: float, seed: int, workers: Workers
) -> Solution:
    """Improve on ``best`` with about ``budget`` more partitions, or until the deadline."""
    breeder, size = Breeder(problem, budget, seed, workers), FIRST_SIZE
    while not breeder.spent:
        best, size = breeder.improve(best, size), min(2 * size, LARGEST_SIZE)
    return best
