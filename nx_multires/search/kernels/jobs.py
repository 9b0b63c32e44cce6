"""The jobs that threads share, and the loop in which the leader does them."""

import numpy as np

from ...kernels.arrays import Int
from ...kernels.compiler import atomic_read, spliced, step
from .board import BOUND, CONTRACT, KIND, SPLIT, UNFINISHED, claim, finish, pause
from .coarsening import contract_links, join_groups
from .margins import bound_margins
from .moves import visit
from .records import Scene, Spins, Team


@spliced
def perform(scene: Scene, spins: Spins, team: Team, chunk: Int) -> None:
    """Do a chunk that this thread has claimed."""
    level, potts, labels, groups, coarse = scene
    kind, first, end = team.board[KIND], team.cuts[chunk], team.cuts[chunk + 1]
    if kind == BOUND:
        bound_margins(level, potts, spins, labels, first, end)
    elif kind == SPLIT:
        join_groups(level, potts, spins, labels, groups, first, end)
        for position in range(np.uint64(first), np.uint64(end)):
            spins.spare[position] = groups[spins.order[position]]
    elif kind == CONTRACT:
        start = team.room[chunk, 0]
        team.room[chunk, 1] = contract_links(level, spins, groups, coarse, first, end, start)
    else:
        state = spins.random[0]  # Proposals draw from a counter.
        visit(level, potts, spins, labels, team.temperature[0], first, end, team)
        spins.random[0] = state
    finish(team.board)


@step
def lead(scene: Scene, spins: Spins, team: Team) -> None:
    """See the job on the board through."""
    chunk = np.int64(0)
    while chunk >= 0:
        perform(scene, spins, team, chunk)
        chunk = claim(team.board)
    while atomic_read(team.board, UNFINISHED):
        pause(team.board, UNFINISHED, True)
