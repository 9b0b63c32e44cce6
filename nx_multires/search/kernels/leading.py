"""What the leader of a team does: it cuts each job into chunks, and gathers what they yield."""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import inline, step
from ...kernels.randomness import below
from .board import (
    BEFORE,
    BUSY,
    CHUNKS,
    CONTRACT,
    KIND,
    LOGGED,
    PROPOSE,
    SEED,
    VISIT,
    WORN,
    chunk_count,
    cut_evenly,
    outdate_copies,
    post,
)
from .records import Level, Scene, Spins, Team
from .waves import commit, form_waves, update_margins

LONG_CHUNKS = 8  # times the least work of a chunk, in jobs that start by sharing a whole level
MANY_MOVES = 0.3  # of the nodes. After such a round, to visit all is cheaper than to keep margins.


@step
def post_nodes(level: Level, team: Team, kind: Int) -> None:
    """Post a job on all the nodes of a level, or on their seats."""
    n = len(level.heat)
    outdate_copies(team)
    post(team.board, kind, cut_evenly(team, 0, n, level.indptr[n] // LONG_CHUNKS))


@step
def start_round(level: Level, spins: Spins, team: Team, temperature: float, count: Int) -> Int:
    """Return the length of a round's waves, or 0 if its queue is too short for any."""
    wave = form_waves(spins.spare[:count], team.proposals.label, work_a_node(level))
    team.temperature[0], team.board[SEED] = temperature, below(spins.random, 2**31) << 31
    team.board[KIND], team.board[BUSY] = PROPOSE if wave else VISIT, 0
    team.board[WORN] = team.board[BEFORE] = team.board[LOGGED]
    if not wave:
        outdate_copies(team)
    return wave


@step
def next_wave(scene: Scene, spins: Spins, team: Team, first: Int, wave: Int, count: Int) -> None:
    """Commit the wave before ``first``, and post the one from there. Either may be empty."""
    level, labels = scene.level, scene.labels
    before, start, end = max(first - wave, 0), min(first, count), min(first + wave, count)
    commit(level, scene.potts, spins, labels, team, before, start)
    post(team.board, PROPOSE, cut_evenly(team, start, end, (end - start) * work_a_node(level)))
    # Proposals read no margin, so the helpers can already begin.
    moves = team.board[LOGGED] - team.board[BEFORE]
    team.board[BUSY] |= team.temperature[0] > 0 and moves * count > MANY_MOVES * start * len(labels)
    if not team.board[BUSY]:
        update_margins(level, spins, labels, team, before, start)
    elif start == count:
        for node, pinned in enumerate(level.pinned):
            spins.margin[node] = np.inf if pinned else -np.inf


@inline
def work_a_node(level: Level) -> Int:
    """Return the mean work of a visit, in visits to a link."""
    return 4 + level.indptr[len(level.heat)] // len(level.heat)


@step
def post_contraction(level: Level, team: Team, groups: Indices, n_groups: Int) -> None:
    """Post the job of contracting links. Each chunk gets room for all the links of its nodes."""
    chunks, shift = chunk_count(team, level.indptr[len(groups)] // LONG_CHUNKS), 0
    while chunks << shift < n_groups:
        shift += 1
    for chunk in range(chunks):
        team.cuts[chunk], team.room[chunk, 1] = min(chunk << shift, n_groups), 0
    team.cuts[chunks], total = n_groups, 0
    if chunks > 1:
        for node, group in enumerate(groups):
            team.room[group >> shift, 1] += level.indptr[node + 1] - level.indptr[node]
    for chunk in range(chunks):
        team.room[chunk, 0], total = total, total + team.room[chunk, 1]
    outdate_copies(team)
    post(team.board, CONTRACT, chunks)


@step
def close_gaps(coarse: Level, team: Team) -> Int:
    """Lay the chunks' links end to end, and return their number."""
    filled = team.room[0, 1]
    for chunk in range(1, team.board[CHUNKS]):
        start, end = team.room[chunk, 0], team.room[chunk, 1]
        gap = np.uint64(start - filled)
        filled += end - start
        if not gap:
            continue
        for group in range(team.cuts[chunk], team.cuts[chunk + 1]):
            coarse.indptr[group] -= gap
        for entry in range(np.uint64(start), np.uint64(end)):
            coarse.indices[entry - gap] = coarse.indices[entry]
        for entry in range(np.uint64(start), np.uint64(end)):
            coarse.weights[entry - gap] = coarse.weights[entry]
    return filled
