"""What the leader of a team does: it cuts each job into chunks, and gathers what they yield."""

import numpy as np

from ...kernels.arrays import Indices, Int
from ...kernels.compiler import inline, step
from ...kernels.randomness import below
from .board import (
    BOUND,
    CHUNKS,
    CONTRACT,
    KIND,
    LOGGED,
    PROPOSE,
    SEED,
    SPLIT,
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


@step
def post_bounds(level: Level, team: Team) -> None:
    """Post the job of bounding the margins of a level that has just been loaded."""
    n = len(level.heat)
    outdate_copies(team)
    post(team.board, BOUND, cut_evenly(team, 0, n, level.indptr[n] // LONG_CHUNKS))


@step
def start_round(level: Level, spins: Spins, team: Team, temperature: float, count: Int) -> Int:
    """Return the length of a round's waves, or 0 if its queue is too short for any."""
    wave = form_waves(spins.spare[:count], team.proposals.label, work_a_node(level))
    team.temperature[0], team.board[SEED] = temperature, below(spins.random, 2**31) << 31
    team.board[KIND], team.board[WORN] = PROPOSE if wave else VISIT, team.board[LOGGED]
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
    update_margins(level, spins, labels, team, before, start)


@inline
def work_a_node(level: Level) -> Int:
    """Return the mean work of a visit, in visits to a link."""
    return 4 + level.indptr[len(level.heat)] // len(level.heat)


@step
def post_split(level: Level, spins: Spins, team: Team, labels: Indices, count: Int) -> None:
    """Post the job of splitting ``count`` communities, in chunks of whole ones.

    The order of visits is sorted by community and kept within each. As none acts on another, that
    changes no result, and it keeps what a visit needs in the cache.
    """
    n, cursor = len(labels), spins.vacant
    chunks = chunk_count(team, level.indptr[n] // LONG_CHUNKS)
    for label in range(count):
        cursor[label] = 0
    for label in labels:
        cursor[label] += 1
    total, chunk = np.int64(0), np.int64(0)
    for label in range(count):
        if total * chunks >= chunk * n:
            team.cuts[chunk] = total
            chunk += 1
        total, cursor[label] = total + cursor[label], total
    team.cuts[chunk] = n
    for position in range(n):
        spins.spare[position] = spins.order[position]
    for node in spins.spare[:n]:
        spins.order[cursor[labels[node]]] = node
        cursor[labels[node]] += 1
    outdate_copies(team)
    post(team.board, SPLIT, chunk)


@step
def collect_groups(spins: Spins, team: Team, groups: Indices) -> None:
    """Read the groups that the chunks of a split have reported."""
    if team.board[CHUNKS] > 1:
        for position in range(len(groups)):
            groups[spins.order[position]] = spins.spare[position]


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
    post(team.board, CONTRACT, chunks)


@step
def close_gaps(coarse: Level, team: Team) -> Int:
    """Lay the chunks' links end to end, and return their number."""
    filled = team.room[0, 1]
    for chunk in range(1, team.board[CHUNKS]):
        start, end = team.room[chunk, 0], team.room[chunk, 1]
        gap = np.uint64(start - filled)
        for group in range(team.cuts[chunk], team.cuts[chunk + 1]):
            coarse.indptr[group] -= gap
        for entry in range(np.uint64(start), np.uint64(end)):
            coarse.indices[entry - gap] = coarse.indices[entry]
        for entry in range(np.uint64(start), np.uint64(end)):
            coarse.weights[entry - gap] = coarse.weights[entry]
        filled += end - start
    return filled
