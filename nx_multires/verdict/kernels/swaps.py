"""Random swaps of links that keep every node's degree in every class of link."""

from typing import NamedTuple

import numpy as np

from ...kernels.arrays import ABORT, NONE, Flags, Indices, Int, RandomState
from ...kernels.compiler import inline, kernel
from ...kernels.randomness import below


class Dyads(NamedTuple):
    """The linked pairs of nodes, sorted by class. Swaps stay within a class."""

    ends: Indices  # pair by end
    first: Indices  # where the pair's class starts
    size: Indices  # the size of its class; 0 holds it in place
    reversible: Flags  # whether its two ends play the same part


@inline
def slot_of(table: Indices, ends: Indices, a: Int, b: Int) -> int:
    """Return the slot of the pair ``{a, b}``, or the empty one where it belongs.

    A slot whose pair has since moved no longer matches, so nothing is ever deleted.
    """
    low, high = min(a, b), max(a, b)
    mixed = (np.uint64(low) << np.uint64(32) | np.uint64(high)) * np.uint64(0x9E3779B97F4A7C15)
    slot = int(np.int64((mixed >> np.uint64(33)) * np.uint64(len(table)) >> np.uint64(31)))
    while table[slot] != NONE:
        one, other = ends[table[slot], 0], ends[table[slot], 1]
        if min(one, other) == low and max(one, other) == high:
            break
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@kernel
def swap_round(
    dyads: Dyads, apart: Indices, table: Indices, random: RandomState, signal: Flags
) -> None:
    """Offer each pair one swap on average: ``a-b`` and ``c-d`` become ``a-d`` and ``c-b``.

    Where those two exist in one class, they move the other way, so that a dense graph mixes
    too. No swap joins two nodes with the same label in ``apart``. ``table`` is empty, with
    four slots for each pair.
    """
    ends, n_pairs = dyads.ends, len(dyads.ends)
    for pair in range(n_pairs):
        table[slot_of(table, ends, ends[pair, 0], ends[pair, 1])] = pair
    for _ in range((n_pairs + 1) // 2):
        if signal[0] == ABORT:
            return
        one = np.uint32(below(random, n_pairs))
        other = np.uint32(dyads.first[one] + below(random, np.int64(dyads.size[one])))
        turn = below(random, np.int64(2)) * dyads.reversible[one]
        side = below(random, np.int64(2))
        a, b = ends[one, side], ends[one, 1 - side]
        c, d = ends[other, side ^ turn], ends[other, 1 - (side ^ turn)]
        if dyads.size[one] == 0 or a == c or b == d or apart[a] == apart[d] or apart[c] == apart[b]:
            continue
        third, fourth = table[slot_of(table, ends, a, d)], table[slot_of(table, ends, c, b)]
        if (third == NONE) != (fourth == NONE):
            continue
        if third != NONE:
            aligned = dyads.reversible[third] or (ends[third, 0] == a) == (ends[fourth, 0] == c)
            if dyads.first[third] != dyads.first[fourth] or not aligned:
                continue
            ends[third, int(ends[third, 1] == d)] = b
            ends[fourth, int(ends[fourth, 1] == b)] = d
        ends[one, 1 - side], ends[other, 1 - (side ^ turn)] = d, b
        for moved in (one, other, third, fourth):
            if moved != NONE:
                table[slot_of(table, ends, ends[moved, 0], ends[moved, 1])] = moved


@kernel
def peel(
    indptr: Indices, indices: Indices, degree: Indices, height: Indices, queue: Indices
) -> None:
    """Strip leaves round by round, and note each node's round in ``height``, which holds zeros.

    Nodes on or between cycles keep 0. ``degree`` is used up.
    """
    head, tail = 0, 0
    for node in range(len(degree)):
        if degree[node] == 1:
            height[node], queue[tail], tail = 1, node, tail + 1
    while head < tail:
        leaf, head = queue[head], head + 1
        for other in indices[indptr[leaf] : indptr[leaf + 1]]:
            degree[other] -= 1
            if degree[other] == 1 and height[other] == 0:
                height[other], queue[tail], tail = height[leaf] + 1, other, tail + 1
