"""The annealer's working memory. Kernels check no bounds, so mind the sizes."""

import numpy as np

from ..kernels.arrays import Indices
from .kernels.moves import FEW_NODES
from .kernels.records import Directory, Level, Masses, Spins, Stack, Totals
from .kernels.totals import SLOTS

MAX_DEPTH = 64
SPARE_LINKS = 2**21  # for the levels of a noisy network, which contraction hardly shrinks


def _indices(length: int) -> Indices:
    return np.empty(length, np.uint32)


def empty_level(like: Level, nodes: int, links: int, rows: int) -> Level:
    """Return room for a level of the same kind as another."""
    values = np.empty((rows, like.masses.values.shape[1]))
    placed = like.masses.place is not None
    return Level(
        _indices(nodes + 1),
        _indices(links + 1),
        np.empty(links + 1),
        Masses(values, _indices(nodes + 1), _indices(rows)) if placed else Masses(values),
        np.empty(nodes),
        np.empty(nodes, np.uint8),
        None if like.size is None else np.empty(nodes),
    )


def empty_totals(masses: Masses) -> Totals:
    """Return room for the communities' masses: `SLOTS` for each row, if rows have places."""
    rows, channels = masses.values.shape
    if masses.place is None:
        return Totals(np.empty((rows, channels)))
    places = int(masses.place.max()) + 1
    directory = Directory(
        _indices(SLOTS * rows), np.zeros(places + 1, np.int64), np.zeros(places, np.int64)
    )
    return Totals(np.empty((SLOTS * rows, channels)), directory)


def empty_spins(finest: Level, seed: int) -> Spins:
    """Return room for the communities of any level.

    Labels and groups are below ``n``. Branch-free loops write one slot past the last that they
    keep, which is the ``+ 1`` here and in a level's links.
    """
    n, channels = len(finest.heat), finest.masses.values.shape[1]
    return Spins(
        totals=empty_totals(finest.masses),
        members=_indices(n),
        size=np.empty(n),
        vacant=_indices(n + 1),
        n_vacant=np.zeros(1, np.int64),
        extremes=np.zeros(2 * channels, np.uint32),
        link=np.zeros(n),
        # Each link of a group may list a community, and one group may hold every link. Distant
        # moves list up to FEW_NODES more, or the extremes and a smaller number of samples.
        # A wave lists its movers here.
        touched=_indices(max(len(finest.indices), n) + FEW_NODES + 2 * channels),
        margin=np.empty(n),
        order=_indices(n),
        spare=_indices(n + 1),
        random=np.full(32, seed, np.uint64)[16:17],  # alone in its line of the cache
    )


def empty_stack(finest: Level) -> Stack:
    """Return room for the levels of a cycle.

    When the next level might not fit, `anneal` drops all but the finest and contracts that. So
    the least that is safe is ``2 * n + 2`` nodes, for the finest level's labels and one level as
    large, and as many links and rows of masses as the finest has. The rest only makes that rare.
    """
    n, entries, rows = len(finest.heat), len(finest.indices), len(finest.masses.values)
    nodes, links = 3 * n + 256, 3 * entries // 2 + min(4 * entries + 4096, SPARE_LINKS)
    levels = empty_level(finest, nodes, links, 3 * rows + 256)
    return Stack(levels, _indices(nodes), _indices(nodes), *np.zeros((3, MAX_DEPTH), np.int64))
