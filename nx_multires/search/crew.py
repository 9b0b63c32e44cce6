"""The threads that share one search, and their working memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np

from ..execution.workers import Workers
from .kernels.board import BOARD_SIZE, CLOSED, THREADS
from .kernels.helpers import assist
from .kernels.records import Level, Potts, Proposals, Spins, Stack, Team
from .kernels.waves import LOG_LENGTH
from .memory import Arena, Shape, empty_spins
from .problem import Problem
from .schedules import cycle_cost

SHARED_COST = 1_000_000  # the cost of a cycle from which a search is made for sharing
THREAD_COST = 100_000  # for each thread that takes part
CHUNKS_A_THREAD = 16


def is_shared(problem: Problem) -> bool:
    """Whether a problem is large, and its nodes can move in waves.

    Moves that are chosen together could break a limit together, and a copy of the totals of
    layers would be too large.
    """
    return (
        cycle_cost(problem.links) >= SHARED_COST
        and problem.max_communities >= problem.n
        and problem.level.size is None
        and problem.level.masses.place is None
    )


class Crew:
    """Lends the idle workers to an annealer. Their number changes no result."""

    def __init__(self, largest: Problem, spins: Spins, stack: Stack, workers: Workers) -> None:
        self._workers, self._spins, self._stack = workers, spins, stack
        self._shape, self._own = Shape.of(largest.level), threading.local()
        self._threads = min(workers.threads, cycle_cost(largest.links) // THREAD_COST)
        chunks = CHUNKS_A_THREAD * self._threads if self._threads > 1 else 1
        arena, n = Arena(largest.n), largest.n
        self._team = Team(
            board=np.zeros(BOARD_SIZE, np.int64),
            temperature=np.zeros(1),
            cuts=np.zeros(chunks + 1, np.int64),
            room=np.zeros((chunks, 2), np.int64),
            proposals=Proposals(arena.indices(n), arena.floats(n), arena.floats(n)),
            log=np.empty((LOG_LENGTH, 3), np.uint32),
        )

    @contextmanager
    def at_work(self, finest: Level, potts: Potts) -> Iterator[Team]:
        """Start the helpers. Each call has a new board, which no late helper can mistake."""
        team = self._team._replace(board=np.zeros(BOARD_SIZE, np.int64))
        team.board[THREADS] = self._threads
        try:
            with self._workers.offered(partial(self._help, finest, potts, team), self._threads - 1):
                yield team
        finally:
            team.board[CLOSED] = 1

    def _help(self, finest: Level, potts: Potts, team: Team) -> None:
        """Assist the leader. A thread gets its memory only if it arrives in time."""
        if not hasattr(self._own, "spins"):
            self._own.spins = empty_spins(self._shape, Arena(self._shape.nodes))
        own, spins = self._own.spins, self._spins
        copy = spins._replace(link=own.link, touched=own.touched, random=own.random)
        copy = copy._replace(totals=own.totals, members=own.members)
        assist(finest, potts, self._stack, team, spins, copy, own.order)
