"""Rival cuts: the cheapest boundaries that lie near a community's own."""

from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np

from ..execution.archive import narrowed
from ..kernels.arrays import ABORT, NONE, Flags, Floats, Indices
from ..model.labels import community_sums
from ..model.network import Rows
from .kernels.heap import Heap
from .kernels.rivals import Terrain, Trip, find_rivals

REACH = 2.0  # an outer rival looks among this many times a community's volume


class Rivals(NamedTuple):
    """For each of some communities, the columns that `find_rivals` explains."""

    cut: Floats
    clump: Floats
    knit: Floats


def rivals_of(
    links: Rows, strength: Floats, labels: Indices, rest: Floats, which: Indices, signal: Flags
) -> Rivals:
    """Measure some communities of positive links. ``rest`` is the volume beside each one."""
    n, volume = len(labels), community_sums(labels, strength)
    members = np.argsort(narrowed(labels), kind="stable").astype(np.uint32)
    terrain = Terrain(*links, strength, labels, members, np.append(0, np.bincount(labels).cumsum()))
    trip = Trip(
        Heap(np.empty(n, np.uint32), np.empty(n), np.full(n, NONE), np.zeros(1, np.int64)),
        crossed=np.zeros(n, np.uint8),
        pull=np.zeros(n),
        across=np.zeros(n),
        seen=np.empty(n + 1, np.uint32),  # The slot past the last is written too.
        is_seen=np.zeros(n, np.uint8),
        n_seen=np.zeros(1, np.int64),
        path=np.empty((2, 2 * n), np.uint32),
        states=np.empty((2, 2 * n, 3)),
    )
    rooms = np.stack([volume, np.minimum(REACH * volume, rest)], axis=1)
    result = np.zeros((len(volume), 3))
    find_rivals(terrain, trip, which[volume[which] > 0], rooms, result, signal)
    if signal[0] == ABORT:
        raise CancelledError
    return Rivals(*np.maximum(result[which], 0).T)
