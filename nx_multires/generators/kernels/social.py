"""One time step of the weighted social network model."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Floats, RandomState
from ...kernels.compiler import kernel, step
from ...kernels.randomness import below


class Ties(NamedTuple):
    """Each node's contacts and their weights, in rows of a fixed width."""

    contacts: NDArray[np.int64]
    weights: Floats
    degree: NDArray[np.int64]


@step
def uniform(random: RandomState) -> float:
    """Draw a number in ``[0, 1)``."""
    return float(below(random, np.int64(2**31))) / 2**31


@step
def place_of(ties: Ties, node: int, contact: int) -> int:
    """Return a contact's place in a node's row, or the first free place."""
    place = 0
    while place < ties.degree[node] and ties.contacts[node, place] != contact:
        place += 1
    return place


@step
def weighted_contact(ties: Ties, node: int, skipped: int, random: RandomState) -> int:
    """Draw one of a node's contacts by weight, or return -1 if there is none."""
    chosen, total = -1, 0.0
    for place in range(ties.degree[node]):
        if ties.contacts[node, place] != skipped:
            total += ties.weights[node, place]
            if uniform(random) * total < ties.weights[node, place]:
                chosen = ties.contacts[node, place]
    return chosen


@step
def strengthen(ties: Ties, one: int, other: int, gain: float) -> None:
    """Add to a link's weight, or create it with weight 1."""
    for node, contact in ((one, other), (other, one)):
        place = place_of(ties, node, contact)
        if place < ties.degree[node]:
            ties.weights[node, place] += gain
        else:
            ties.contacts[node, place], ties.weights[node, place] = contact, 1.0
            ties.degree[node] += 1


@step
def isolate(ties: Ties, node: int) -> None:
    """Remove all of a node's links."""
    for contact in ties.contacts[node, : ties.degree[node]]:
        place, last = place_of(ties, contact, node), ties.degree[contact] - 1
        ties.contacts[contact, place] = ties.contacts[contact, last]
        ties.weights[contact, place] = ties.weights[contact, last]
        ties.degree[contact] = last
    ties.degree[node] = 0


@kernel
def social_step(
    ties: Ties,
    first: int,
    p_triangle: float,
    p_random: float,
    p_delete: float,
    delta: float,
    random: RandomState,
) -> int:
    """Let the nodes from ``first`` on act. Return the next one, early if a row is nearly full."""
    n, width = ties.contacts.shape
    for node in range(first, n):
        third = friend = weighted_contact(ties, node, node, random)
        if friend >= 0:
            third = weighted_contact(ties, friend, node, random)
        if third >= 0:
            strengthen(ties, node, friend, delta)
            strengthen(ties, friend, third, delta)
            if place_of(ties, node, third) < ties.degree[node] or uniform(random) < p_triangle:
                strengthen(ties, node, third, delta)
        stranger = (node + 1 + below(random, n - 1)) % n
        if friend < 0 or uniform(random) < p_random:
            strengthen(ties, node, stranger, 0.0)
        if uniform(random) < p_delete:
            isolate(ties, node)
        if max(ties.degree[node], ties.degree[third], ties.degree[stranger]) + 2 > width:
            return node + 1
    return int(n)
