"""The cheapest cuts near a community's boundary, one inside it and one outside.

Nodes cross the boundary one at a time, always the one that lowers the cut most for
its volume. The boundary moves a long way, and then part of the way back, which smooths
it. The rival is the cheapest cut on that trip that is well away from where it started.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import ABORT, Flags, Floats, Indices, Int
from ...kernels.compiler import inline, kernel, step
from .heap import Heap, clear, pop, raise_to

NEAR, FAR = 0.3, 0.7  # how far a rival lies, as shares of the volume that could cross
INWARDS, OUTWARDS = 0, 1

# The columns of a trip, with a row for each node that crosses: the state after it has.
SHIFT = 0  # the volume that has crossed
CUT = 1
PARTING = 2  # the weight between the nodes that have crossed and those they have left

# The columns of the result, with a row for each community.
RIVAL = 0  # the cut at the community's volume, on the chord between its two rivals
CLUMP = 1  # the weight that one node brings to a rival's cut, on average over that weight
KNIT = 2  # the inner rival's parting, over what a random split of that size would cut


class Terrain(NamedTuple):
    """Positive links, and a partition whose communities lie end to end in ``members``."""

    indptr: Indices
    indices: Indices
    weights: Floats
    strength: Floats  # of these links
    volume: Floats  # more than that in a contracted node
    labels: Indices
    members: Indices
    starts: NDArray[np.int64]


class Trip(NamedTuple):
    """Working memory. The arrays by node hold zeros between trips."""

    heap: Heap
    crossed: Flags
    pull: Floats  # each node's weight to the nodes that have crossed
    across: Floats  # its weight over the community's own boundary
    seen: Indices  # the nodes whose ``pull`` or ``across`` may not be zero
    is_seen: Flags
    n_seen: NDArray[np.int64]
    path: Indices  # by direction and step; a node crosses at most twice
    states: Floats  # by direction, step and column


@step
def notice(trip: Trip, node: Int) -> None:
    """Remember that a node must be cleaned up."""
    trip.seen[trip.n_seen[0]] = node
    trip.n_seen[0] += 1 - trip.is_seen[node]
    trip.is_seen[node] = 1


@inline
def eagerness(terrain: Terrain, trip: Trip, node: Int) -> float:
    """Return by how much a node's crossing lowers the cut, for each unit of volume."""
    saved = 2.0 * (trip.across[node] + trip.pull[node]) - terrain.strength[node]
    return float(saved / terrain.volume[node])


@step
def begin(terrain: Terrain, trip: Trip, community: Int) -> float:
    """Note who touches a community's boundary, and return its cut."""
    cut = 0.0
    for node in terrain.members[terrain.starts[community] : terrain.starts[community + 1]]:
        notice(trip, node)
        for entry in range(terrain.indptr[node], terrain.indptr[node + 1]):
            other, weight = terrain.indices[entry], terrain.weights[entry]
            if terrain.labels[other] != community:
                notice(trip, other)
                trip.across[node] += weight
                trip.across[other] += weight
                cut += weight
    return cut


@step
def travel(
    terrain: Terrain, trip: Trip, community: Int, direction: Int, cut: float, room: float
) -> int:
    """Move the boundary away and back, and return the number of steps."""
    heap, strength, inside = trip.heap, terrain.strength, direction == INWARDS
    steps, shift, parting = 0, 0.0, 0.0
    for leg in range(2):
        sign = 1.0 - 2.0 * leg
        for node in trip.seen[: trip.n_seen[0]]:
            mobile = (terrain.labels[node] == community) == inside and trip.crossed[node] == leg
            if mobile and terrain.volume[node] > 0.0:
                raise_to(heap, node, sign * eagerness(terrain, trip, node))
        while heap.length[0] and (shift > NEAR * room if leg else shift < FAR * room):
            node = pop(heap)
            trip.crossed[node] = 1 - leg
            shift += sign * terrain.volume[node]
            cut += sign * (strength[node] - 2.0 * (trip.across[node] + trip.pull[node]))
            parting += sign * (strength[node] - trip.across[node] - 2.0 * trip.pull[node])
            trip.path[direction, steps] = node
            state = trip.states[direction, steps]
            state[SHIFT], state[CUT], state[PARTING] = shift, cut, parting
            steps += 1
            for entry in range(terrain.indptr[node], terrain.indptr[node + 1]):
                other = terrain.indices[entry]
                if (terrain.labels[other] == community) != inside:
                    continue
                if not trip.is_seen[other]:
                    notice(trip, other)
                trip.pull[other] += sign * terrain.weights[entry]
                if trip.crossed[other] == leg:
                    raise_to(heap, other, sign * eagerness(terrain, trip, other))
        clear(heap)
    for node in trip.seen[: trip.n_seen[0]]:
        trip.crossed[node], trip.pull[node] = 0, 0.0
    return steps


@step
def cheapest(states: Floats, room: float, slope: float) -> int:
    """Return the step whose cut lies lowest against a slope, among those far enough away."""
    best, least, least_miss = 0, np.inf, np.inf
    for at in range(len(states)):
        shift = states[at, SHIFT]
        miss = max(NEAR * room - shift, shift - FAR * room, 0.0)
        if shift < 1e-9 * room:  # The trip has come all the way back.
            miss = room
        cost = states[at, CUT] - slope * shift
        if miss < least_miss or (miss == least_miss and cost < least):
            best, least, least_miss = at, cost, miss
    return best


@step
def squared_shares(terrain: Terrain, trip: Trip, community: Int, path: Indices) -> float:
    """Sum the square of each node's weight over the new part of a rival's boundary."""
    for node in path:
        trip.crossed[node] = 1 - trip.crossed[node]
    total, inside = 0.0, terrain.labels[path[0]] == community
    for node in trip.seen[: trip.n_seen[0]]:
        if trip.crossed[node]:
            for entry in range(terrain.indptr[node], terrain.indptr[node + 1]):
                other = terrain.indices[entry]
                if (terrain.labels[other] == community) == inside and not trip.crossed[other]:
                    trip.pull[node] += terrain.weights[entry]
                    trip.pull[other] += terrain.weights[entry]
    for node in trip.seen[: trip.n_seen[0]]:
        total += trip.pull[node] ** 2
        trip.crossed[node], trip.pull[node] = 0, 0.0
    return total


@kernel
def find_rivals(
    terrain: Terrain, trip: Trip, communities: Indices, rooms: Floats, result: Floats, signal: Flags
) -> None:
    """Fill the rows of ``result`` for some communities.

    ``rooms`` holds the volume that could cross each one's boundary in each direction.
    """
    for community in communities:
        if signal[0] == ABORT:
            return
        room, cut = rooms[community], begin(terrain, trip, community)
        n_in = travel(terrain, trip, community, np.int64(INWARDS), cut, room[INWARDS])
        n_out = travel(terrain, trip, community, np.int64(OUTWARDS), cut, room[OUTWARDS])
        inner, outer = trip.states[INWARDS, :n_in], trip.states[OUTWARDS, :n_out]
        slope, weight, outer_cut, at_in, at_out = 0.0, 0.5, 0.0, 0, 0
        for _ in range(4):  # The chord and the two rivals settle together.
            at_in = cheapest(inner, room[INWARDS], -slope)
            if n_out:
                at_out = cheapest(outer, room[OUTWARDS], slope)
                span = inner[at_in, SHIFT] + outer[at_out, SHIFT]
                outer_cut, weight = outer[at_out, CUT], outer[at_out, SHIFT] / span
                slope = (outer_cut - inner[at_in, CUT]) / span
        squares = weight * squared_shares(terrain, trip, community, trip.path[INWARDS, : at_in + 1])
        parting = weight * inner[at_in, PARTING]
        if n_out:
            path = trip.path[OUTWARDS, : at_out + 1]
            squares += (1.0 - weight) * squared_shares(terrain, trip, community, path)
            parting += (1.0 - weight) * outer[at_out, PARTING]
        share = inner[at_in, SHIFT] / room[INWARDS]
        random_parting = share * (1.0 - share) * (room[INWARDS] - cut)
        row = result[community]
        row[RIVAL] = weight * inner[at_in, CUT] + (1.0 - weight) * outer_cut
        row[CLUMP] = squares / (2.0 * parting) if parting > 0.0 else 0.0
        row[KNIT] = (
            min(inner[at_in, PARTING] / random_parting, 1.0) if random_parting > 0.0 else 1.0
        )
        for node in trip.seen[: trip.n_seen[0]]:
            trip.across[node], trip.is_seen[node] = 0.0, 0
        trip.n_seen[0] = 0
