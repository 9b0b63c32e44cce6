"""Rival cuts: the cheapest boundaries that lie near a community's own."""

from collections.abc import Iterable
from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np

from ..execution.archive import narrowed
from ..execution.workers import Workers
from ..kernels.arrays import ABORT, NONE, Flags, Floats, Indices
from ..lazy import lazy
from ..model.labels import community_sums, lifted, links_within
from ..model.rows import Rows
from ..search.annealer import Annealer
from ..search.kernels.records import Level, Masses
from ..search.problem import Problem
from ..search.schedules import QUICK
from .kernels.heap import Heap
from .kernels.rivals import KNIT, RIVAL, Terrain, Trip, find_rivals

THIN, MANY_NODES = 0.3, 150  # a community with a long boundary is knit less, and has more nodes
CELL_RESOLUTION = 2.0
SHARED_LINKS, BATCHES = 200_000, 64  # from which idle threads help, each with some communities
REACH = 2.0  # an outer rival looks among this many times a community's volume


class Rivals(NamedTuple):
    """For each of some communities, the columns that `find_rivals` explains."""

    cut: Floats
    clump: Floats
    knit: Floats


class RivalFinder:
    """Finds and remembers the rivals of a partition of positive links.

    ``rest`` is the volume beside each community in its parent.
    """

    def __init__(
        self,
        links: Rows,
        strength: Floats,
        labels: Indices,
        rest: Floats,
        signal: Flags,
        workers: Workers | None,
    ) -> None:
        self._workers = workers
        self._links, self._strength, self._labels, self._signal = links, strength, labels, signal
        volume = self._volume = community_sums(labels, strength)
        self._rooms = np.stack([volume, np.minimum(REACH * volume, rest)], axis=1)
        self._known = np.full((len(volume), len(Rivals._fields)), np.nan)

    def of(self, which: Indices) -> Rivals:
        """Return the rivals of some communities."""
        if len(new := which[np.isnan(self._known[which, 0])]):
            self._known[new] = self._found(self._by_node, new)
            # One trip of single nodes misses the cheap detours of a long boundary, which the
            # search that drew the community's own did find. Cells from that search have them.
            long = (self._known[new, KNIT] < THIN) & (np.bincount(self._labels)[new] >= MANY_NODES)
            if long.any():
                cuts = self._found(self._by_cell, new[long])[:, RIVAL]
                self._known[new[long], RIVAL] = np.minimum(self._known[new[long], RIVAL], cuts)
        return Rivals(*self._known[which].T)

    @lazy
    def _by_node(self) -> Terrain:
        return _terrain(self._links, self._strength, self._strength, self._labels)

    @lazy
    def _by_cell(self) -> Terrain:
        """The network contracted to cells: the communities of each community alone."""
        labels, strength, n = self._labels, self._strength, len(self._labels)
        heat = strength / np.maximum(np.diff(self._links.indptr), 1)
        mass = strength / np.sqrt(np.where(self._volume > 0, self._volume, 1)).take(labels)
        level = Level(*self._links, Masses(mass[:, None]), heat, np.zeros(n, np.uint8))
        whole = Problem(level, np.array([CELL_RESOLUTION]), False, n)
        inner = links_within(self._links, labels)
        apart = whole._replace(level=level._replace(**inner._asdict()))
        annealer = Annealer(whole, 0, self._signal, self._workers)
        cells = apart.finished(annealer.run(apart, QUICK))
        links = annealer.contracted(whole, cells).links
        outward = np.diff(np.append(0, links.weights.cumsum())[links.indptr])
        return _terrain(links, outward, community_sums(cells, strength), lifted(labels, cells))

    def _found(self, terrain: Terrain, which: Indices) -> Floats:
        result, linked = np.zeros_like(self._known), which[self._volume[which] > 0]

        def work(batches: Iterable[Indices]) -> None:
            trip = _empty_trip(len(terrain.labels))
            for batch in batches:
                find_rivals(terrain, trip, batch, self._rooms, result, self._signal)

        if self._workers and len(terrain.indices) >= SHARED_LINKS:
            largest_first = linked[np.argsort(-self._volume[linked])]
            self._workers.share(
                work, np.array_split(largest_first, np.clip(len(linked), 1, BATCHES))
            )
        else:
            work([linked])
        if self._signal[0] == ABORT:
            raise CancelledError
        return np.maximum(result[which], 0)


def _empty_trip(n: int) -> Trip:
    return Trip(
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


def _terrain(links: Rows, strength: Floats, volume: Floats, labels: Indices) -> Terrain:
    members = np.argsort(narrowed(labels), kind="stable").astype(np.uint32)
    return Terrain(
        *links, strength, volume, labels, members, np.append(0, np.bincount(labels).cumsum())
    )
