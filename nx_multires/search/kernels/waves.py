"""Waves: sets of nodes that choose on the same state, so that any threads can share them."""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import prefetch, step
from .board import LOGGED, WORN
from .margins import wear_margins
from .moves import ALONE, extra_cost, move
from .prefetching import load_row
from .records import NEW, NODE, OLD, Level, Potts, Spins, Team

WAVES = 16  # the fewest in a round
LEAST_WORK, MOST_WORK = 2_000, 40_000  # in a wave, in visits to a link
LOG_LENGTH = 2**14  # moves; no wave has more nodes
STRIDE = 4  # waves among which consecutive nodes are dealt, as they are often linked
AHEAD = 8


@step
def form_waves(queue: Indices, spare: Indices, work_a_node: Int) -> Int:
    """Arrange a queue in waves. Return their length, or 0 if nodes should move one by one."""
    count = len(queue)
    wave = min(count // WAVES, 1 + MOST_WORK // work_a_node, LOG_LENGTH)
    if wave * work_a_node < LEAST_WORK:
        return 0
    for position in range(count):
        spare[position] = queue[position]
    filled = 0
    for start in range(0, count, STRIDE * wave):
        for offset in range(STRIDE):
            for position in range(start + offset, min(start + STRIDE * wave, count), STRIDE):
                queue[np.uint64(filled)] = spare[np.uint64(position)]
                filled += 1
    return wave


@step
def commit(
    level: Level,
    potts: Potts,
    spins: Spins,
    labels: Indices,
    team: Team,
    first: Int,
    end: Int,
) -> None:
    """Make a wave's moves, but for those that its earlier ones have spoilt."""
    proposals, log, logged = team.proposals, team.log, team.board[LOGGED]
    queue, movers, count = spins.spare, spins.touched, 0
    for position in range(np.uint64(first), np.uint64(end)):
        prefetch(proposals.allowance, position)  # Another core may hold these.
        prefetch(proposals.margin, position)
        movers[np.uint64(count)] = position
        count += proposals.label[position] != labels[queue[position]]
    for position in movers[:count]:
        node, new = queue[position], proposals.label[position]
        old = labels[node]
        exists = spins.members[old] > 1 if new == ALONE else spins.members[new] > 0
        extra = extra_cost(level, potts, spins, node, old, new)
        if exists and extra <= proposals.allowance[position]:
            move(level, spins, labels, node, new)
            entry = log[np.uint64(logged & (len(log) - 1))]
            entry[NODE], entry[OLD], entry[NEW] = node, old, labels[node]
            logged += 1
        else:
            proposals.margin[position] = -np.inf
    team.board[LOGGED] = logged


@step
def update_margins(
    level: Level,
    spins: Spins,
    labels: Indices,
    team: Team,
    first: Int,
    end: Int,
) -> None:
    """Bring the margins up to date with the wave that was committed last."""
    for position in range(np.uint64(first), np.uint64(end)):
        spins.margin[spins.spare[position]] = team.proposals.margin[position]
    log, mask, last = team.log, len(team.log) - 1, team.board[LOGGED] - 1
    for number in range(team.board[WORN], last + 1):
        prefetch(level.indptr, log[np.uint64(min(number + 2 * AHEAD, last) & mask), NODE])
        load_row(level, log[np.uint64(min(number + AHEAD, last) & mask), NODE])
        entry = log[np.uint64(number & mask)]
        wear_margins(level, spins.margin, labels, entry[NODE], entry[OLD])
    team.board[WORN] = last + 1
