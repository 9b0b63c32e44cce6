"""The jobs that threads share, and the loop in which the leader does them."""

import numpy as np

from ...kernels.arrays import Int
from ...kernels.compiler import atomic_read, spliced, step
from .board import BOUND, CONTRACT, KIND, SPLIT, UNFINISHED, claim, finish, pause
from .contraction import contract_links
from .margins import bound_margins
from .moves import visit
from .records import Scene, Spins, Team
from .splitting import join_groups


@spliced
def perform(scene: Scene, spins: Spins, team: Team, low: Int, high: Int) -> None:
    """Do a range of chunks that this thread has claimed."""
    level, potts, labels, groups, coarse = scene
    kind, first, end = team.board[KIND], team.cuts[low], team.cuts[high]
    if kind == BOUND:
        bound_margins(level, potts, spins, labels, first, end)
    elif kind == SPLIT:
        join_groups(level, potts, spins, labels, groups, first, end)
    elif kind == CONTRACT:
        filled = team.room[low, 0]
        for chunk in range(low, high):
            first, end, team.room[chunk, 0] = team.cuts[chunk], team.cuts[chunk + 1], filled
            filled = team.room[chunk, 1] = contract_links(
                level, spins, groups, coarse, first, end, filled
            )
    else:
        state = spins.random[0]  # Proposals draw from a counter.
        visit(level, potts, spins, labels, team.temperature[0], first, end, team)
        spins.random[0] = state


@step
def lead(scene: Scene, spins: Spins, team: Team) -> None:
    """See the job on the board through."""
    low, high, done = np.int64(0), np.int64(1), np.int64(0)
    while low < high:
        if team.board[KIND] == CONTRACT and low:  # The leader's own chunks need leave no gap.
            team.room[low, 0] = team.room[low - 1, 1]
        perform(scene, spins, team, low, high)
        done = high
        low, high = claim(team.board, False)
    finish(team.board, done)
    while atomic_read(team.board, UNFINISHED):
        pause(team.board, UNFINISHED, True)
