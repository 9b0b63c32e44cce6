"""The loop of a helping thread.

Memory that one core writes and another reads is slow for both. So a helper keeps its own copy of
the communities, and repeats the leader's moves on it.
"""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import atomic_read, kernel, step
from .board import CLOSED, CONTRACT, DEPTH, KIND, LOGGED, PROPOSE, SPLIT, UNCLAIMED, claim, pause
from .coarsening import start_groups
from .jobs import perform
from .levels import scene_at
from .moves import relocate
from .records import NEW, NODE, Level, Potts, Scene, Spins, Stack, Team


@step
def catch_up(scene: Scene, team: Team, spins: Spins, copy: Spins, own: Indices, done: Int) -> None:
    """Update a copy that has seen ``done`` moves. ``own`` holds its labels, or its groups."""
    wanted, log = team.board[LOGGED], team.log
    if wanted - done <= len(log):
        for number in range(done, wanted):
            entry = log[np.uint64(number & (len(log) - 1))]
            relocate(scene.level, copy, own, entry[NODE], entry[NEW])
    elif team.board[KIND] == SPLIT:
        start_groups(scene.level, copy, own)
    else:
        for node in range(len(own)):
            own[node], copy.members[node] = scene.labels[node], spins.members[node]
        for channel in range(spins.totals.values.shape[1]):
            for label in range(len(own)):
                copy.totals.values[label, channel] = spins.totals.values[label, channel]


@kernel
def assist(
    finest: Level,
    potts: Potts,
    stack: Stack,
    team: Team,
    spins: Spins,
    copy: Spins,
    labels: Indices,
) -> None:
    """Help until the board is closed. ``spins`` and ``copy`` have this thread's own scratch."""
    board, done = team.board, np.int64(0)
    while not atomic_read(board, CLOSED):
        chunk = claim(board)
        if chunk < 0:
            pause(board, UNCLAIMED, False)
            continue
        kind = board[KIND]
        scene = scene_at(finest, potts, stack, board[DEPTH], np.int64(kind == CONTRACT))
        private = kind in (PROPOSE, SPLIT)
        if private:
            own = labels[: len(scene.labels)]
            catch_up(scene, team, spins, copy, own, done)
            done = board[LOGGED]
            scene = Scene(
                scene.level, potts, own if kind == PROPOSE else scene.labels, own, scene.coarse
            )
        perform(scene, copy if private else spins, team, chunk)
