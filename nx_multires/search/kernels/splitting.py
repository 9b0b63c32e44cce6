"""Splitting communities into tight groups.

Each community's nodes take consecutive *seats*, and all that a split keeps is kept by seat. One
community's data then fits the cache however the nodes are numbered, and no thread meets another's.
"""

from typing import NamedTuple

import numpy as np

from ...kernels.arrays import ABORT, Indices, Int
from ...kernels.compiler import inline, step
from .gains import note_link, repulsion
from .prefetching import look_ahead
from .records import Level, Potts, Spins
from .totals import add_mass, clear_totals, has_many_rows

FAINT = 1e-4  # a link below this share of the heat may be the trace of an attraction
COHESION = 2.0  # groups form at this multiple of the resolution, so that they are tight


class Seating(NamedTuple):
    """The scratch of a split. Each node's seat is kept where its group will be."""

    node: Indices  # by seat
    founder: Indices  # by seat: the seat of the node that its group formed around
    end: Indices  # by community: the seat after its last


@inline
def seating_in(spins: Spins) -> Seating:
    """Name the arrays that a split borrows."""
    return Seating(spins.spare, spins.order, spins.vacant)


@step
def take_seats(spins: Spins, labels: Indices, seats: Indices) -> None:
    """Close the gaps between labels, and seat each community's nodes in the order of visits."""
    seating, number, count, taken = seating_in(spins), spins.touched, 0, 0
    for label, size in enumerate(spins.members[: len(labels)]):
        number[label], seating.end[count] = count, taken
        count += size > 0
        taken += size
    for node in spins.order[: len(labels)]:
        label = number[labels[node]]
        seat = seating.end[label]
        labels[node], seats[node], seating.node[seat] = label, seat, node
        seating.end[label] = seat + 1


@step
def join_groups(
    level: Level, potts: Potts, spins: Spins, labels: Indices, seats: Indices, first: Int, end: Int
) -> None:
    """Let each lone node join the best linked group, in the communities that start in a range."""
    link, touched, totals, members = spins.link, spins.touched, spins.totals, spins.members
    nodes, founder, ends = seating_in(spins)
    start = np.int64(ends[labels[nodes[first - 1]]] if first else 0)
    stop = np.int64(ends[labels[nodes[end - 1]]])
    clear_totals(level.masses, totals, len(labels), start, stop)
    for position in range(start, stop):
        seat = np.uint32(position)
        founder[seat], members[seat] = seat, 1
        add_mass(level.masses, nodes[seat], 1.0, totals, seat)
    low = high = np.uint32(start)
    for position in range(start, stop):
        seat = np.uint32(position)
        node = nodes[seat]
        look_ahead(level, seats, nodes, position, stop)
        if seat == high:
            low, high = high, ends[labels[node]]
        if members[seat] > 1 or potts.signal[0] == ABORT:
            continue
        count = np.int64(0)
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            other = seats[level.indices[entry]]
            inside = bool(np.uint32(other - low) < np.uint32(high - low))
            group = founder[other if inside else seat]  # A link outwards adds nothing to itself.
            count = note_link(link, touched, count, group, level.weights[entry] * inside, inside)
        best, best_gain, prunes = seat, 0.0, has_many_rows(level.masses.first, node)
        for slot in range(count):
            group = touched[slot]
            gain = link[group] if link[group] != 0.0 else -np.inf  # Else it was listed before.
            if not (prunes and (FAINT * level.heat[node] < gain <= best_gain or gain == -np.inf)):
                gain -= COHESION * repulsion(level.masses, node, potts.coupling, totals, group)
            link[group] = 0.0
            best = group if gain > best_gain else best
            best_gain = gain if gain > best_gain else best_gain
        founder[seat] = best
        members[best] += 1
        add_mass(level.masses, node, 1.0 * (best != seat), totals, best)


@step
def number_groups(spins: Spins, groups: Indices) -> int:
    """Replace each node's seat by its group, and return how many there are.

    They are numbered community by community, which keeps linked ones close in memory.
    """
    founder, number, count = seating_in(spins).founder, spins.members, 0
    for seat in range(len(groups)):
        number[seat] = count
        count += founder[seat] == seat
    for node, seat in enumerate(groups):
        groups[node] = number[founder[seat]]
    return count
