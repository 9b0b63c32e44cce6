"""How the threads of a search hand out the chunks of a job.

One thread leads. It posts a job, does chunks until none is left, and waits for those that helpers
have begun. It never waits for a helper to arrive, so a busy machine costs little. It works from the
front and they from the back, so that a thread tends to meet the data that it met in the last job.
"""

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Int
from ...kernels.compiler import atomic_add, atomic_read, atomic_swap, give_way, inline
from .records import Team

# The entries of a board. The three counters have a line of the cache each.
UNCLAIMED, UNFINISHED = 0, 16
CLOSED, THREADS, KIND, CHUNKS, DEPTH, SEED = range(32, 38)
LOGGED = 38  # the moves so far
WORN, BEFORE, BUSY = range(48, 51)  # the moves that the margins know of, and before this round
BOARD_SIZE = 64

BOUND, VISIT, PROPOSE, SPLIT, CONTRACT = range(5)  # the kinds of job

CHUNK_WORK = 500  # links: a smaller chunk costs more to hand out than to do
HALF = 16  # bits. UNCLAIMED holds the number of open chunks, and above that where they end.
SPINS = 2_000  # looks at a counter, before the core is offered to another thread


@inline
def packed(left: Int, end: Int) -> Int:
    """Return the value of UNCLAIMED for some chunks in a row."""
    return (end << HALF | left) * (left > 0)


@inline
def chunk_count(team: Team, work: Int) -> Int:
    """Return into how many chunks a job should be cut."""
    return max(1, min(len(team.cuts) - 1, np.int64(work) // CHUNK_WORK))


@inline
def cut_evenly(team: Team, first: Int, end: Int, work: Int) -> Int:
    """Cut a range into chunks, and return how many."""
    chunks = chunk_count(team, work)
    for chunk in range(chunks + 1):
        team.cuts[chunk] = first + (end - first) * chunk // chunks
    return chunks


@inline
def announce(team: Team | None, depth: Int) -> None:
    """Say on which level the next jobs are."""
    if team is not None:
        team.board[DEPTH] = depth


@inline
def outdate_copies(team: Team) -> None:
    """Make the helpers read the communities anew, as if they had missed more than the log holds."""
    team.board[LOGGED] += len(team.log) + 1


@inline
def post(board: NDArray[np.int64], kind: Int, chunks: Int) -> None:
    """Offer a job, whose other terms are written. The first chunk is the leader's."""
    board[KIND], board[CHUNKS] = kind, chunks
    atomic_add(board, UNFINISHED, chunks)
    atomic_add(board, UNCLAIMED, packed(chunks - 1, chunks))


@inline
def claim(board: NDArray[np.int64], from_back: bool) -> tuple[Int, Int]:
    """Take a range of chunks, if any is left. The job's terms hold until they are finished.

    The ranges shrink with what is left, so that the threads end together.
    """
    state = atomic_read(board, UNCLAIMED)
    while state:
        left, end = state & (2**HALF - 1), state >> HALF
        count = max(1, left // (2 * board[THREADS]))
        if atomic_swap(board, UNCLAIMED, state, packed(left - count, end - count * from_back)):
            first = end - (count if from_back else left)
            return first, first + count
        state = atomic_read(board, UNCLAIMED)
    return np.int64(0), np.int64(0)


@inline
def finish(board: NDArray[np.int64], chunks: Int) -> None:
    """Report chunks as done."""
    atomic_add(board, UNFINISHED, -chunks)


@inline
def pause(board: NDArray[np.int64], counter: Int, until_zero: bool) -> None:
    """Wait briefly for a counter to reach zero, or to leave it."""
    for _ in range(SPINS):
        if (atomic_read(board, counter) == 0) == until_zero:
            return
    give_way()
