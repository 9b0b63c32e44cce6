"""The loop of a helping thread.

Memory that one core writes and another reads is slow for both. So a helper keeps its own copy of
the communities, and repeats the leader's moves on it.
"""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import atomic_read, inline, kernel, step
from .board import (
    BOUND,
    CLOSED,
    CONTRACT,
    DEPTH,
    KIND,
    LOGGED,
    PROPOSE,
    UNCLAIMED,
    claim,
    finish,
    pause,
)
from .jobs import perform
from .levels import scene_at
from .moves import relocate
from .records import NEW, NODE, Level, Potts, Scene, Spins, Stack, Team


@inline
def copy_labels(source: Indices, own: Indices) -> Int:
    """Copy labels, and return the highest."""
    highest = np.uint32(0)
    for node, label in enumerate(source):
        own[node], highest = label, max(highest, label)
    return highest


@step
def catch_up(scene: Scene, team: Team, spins: Spins, copy: Spins, own: Indices, done: Int) -> None:
    """Update a copy that has seen ``done`` moves. ``own`` holds its labels, seats or groups."""
    wanted, log, kind = team.board[LOGGED], team.log, team.board[KIND]
    if wanted - done <= len(log):
        for number in range(done, wanted):
            entry = log[np.uint64(number & (len(log) - 1))]
            relocate(scene.level, copy, own, entry[NODE], entry[NEW])
    elif kind in (BOUND, PROPOSE):
        highest = copy_labels(scene.labels, own)
        # Once nodes have moved, an empty community may hold a trace of rounding.
        used = highest + 1 if kind == BOUND else len(own)
        for label in range(len(own)):
            copy.members[label] = spins.members[label] if label < used else 0
        for channel in range(spins.totals.values.shape[1]):
            mine, theirs = copy.totals.values[:, channel], spins.totals.values[:, channel]
            for label in range(len(own)):
                mine[label] = theirs[label] if label < used else 0.0
    else:
        copy_labels(scene.groups, own)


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
    """Help until the board is closed. ``spins`` are the leader's, and ``copy`` this thread's."""
    board, done = team.board, np.int64(0)
    while not atomic_read(board, CLOSED):
        low, high = claim(board, True)
        if low == high:
            pause(board, UNCLAIMED, False)
            continue
        kind = board[KIND]
        scene = scene_at(finest, potts, stack, board[DEPTH], np.int64(kind == CONTRACT))
        own = labels[: len(scene.labels)]
        catch_up(scene, team, spins, copy, own, done)
        done, moves = board[LOGGED], kind in (BOUND, PROPOSE)
        scene = Scene(scene.level, potts, own if moves else scene.labels, own, scene.coarse)
        perform(scene, copy, team, low, high)
        finish(board, high - low)
