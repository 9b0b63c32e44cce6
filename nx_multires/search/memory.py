"""The annealer's working memory. Kernels check no bounds, so mind the sizes."""

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..kernels.arrays import Floats, Indices, RandomState
from .kernels.moves import FEW_NODES
from .kernels.records import Directory, Level, Masses, Spins, Stack, Totals
from .kernels.totals import SLOTS

MAX_DEPTH = 64
SPARE_LINKS = 2**21  # for the levels of a noisy network, which contraction hardly shrinks
LINE = 64  # bytes in a line of the cache
BLOCK = 256  # bytes for each node, in one block of an arena
MANY_NODES = 20_000  # from which a block is large enough for huge pages


class Arena:
    """Cuts arrays from large blocks. Those come in huge pages, with a tenth of the faults."""

    def __init__(self, nodes: int) -> None:
        self._size, self._free = BLOCK * nodes * (nodes >= MANY_NODES), np.empty(0, np.uint8)

    def take(self, length: int, dtype: DTypeLike) -> NDArray[Any]:
        """Return an empty array that shares no line of the cache with another."""
        size = length * np.dtype(dtype).itemsize
        if 2 * (size + LINE) > self._size:
            return np.empty(length, dtype)
        if size + LINE > len(self._free):
            self._free = np.empty(self._size, np.uint8)
        array, self._free = self._free[:size].view(dtype), self._free[(size // LINE + 2) * LINE :]
        return array

    def indices(self, length: int) -> Indices:
        """Return room for some nodes, labels or offsets."""
        return self.take(length, np.uint32)

    def floats(self, length: int) -> Floats:
        """Return room for some numbers."""
        return self.take(length, np.float64)


NO_ARENA = Arena(0)


class Shape(NamedTuple):
    """All that the size of a level's memory depends on."""

    nodes: int
    links: int
    rows: int  # of masses
    channels: int
    places: int = 0  # none, if each node has one row
    sized: bool = False

    @classmethod
    def of(cls, level: Level) -> "Shape":
        """Return a level's shape."""
        values, _, place = level.masses
        places = 0 if place is None else int(place.max()) + 1
        rows, channels = values.shape
        return cls(
            len(level.heat), len(level.indices), rows, channels, places, level.size is not None
        )


def empty_level(shape: Shape, arena: Arena = NO_ARENA) -> Level:
    """Return room for a level."""
    nodes, links, rows, channels, places, sized = shape
    masses = Masses(arena.floats(rows * channels).reshape(rows, channels))
    if places:
        masses = Masses(masses.values, arena.indices(nodes + 1), arena.indices(rows))
    return Level(
        arena.indices(nodes + 1),
        arena.indices(links + 1),
        arena.floats(links + 1),
        masses,
        arena.floats(nodes),
        arena.take(nodes, np.uint8),
        arena.floats(nodes) if sized else None,
    )


def empty_totals(shape: Shape, arena: Arena = NO_ARENA) -> Totals:
    """Return room for the communities' masses: `SLOTS` for each row, if rows have places."""
    slots = shape.rows * (SLOTS if shape.places else 1)
    values = arena.floats(slots * shape.channels).reshape(slots, shape.channels)
    if not shape.places:
        return Totals(values)
    start, used = np.zeros(shape.places + 1, np.int64), np.zeros(shape.places, np.int64)
    return Totals(values, Directory(arena.indices(slots), start, used))


def random_state(seed: int) -> RandomState:
    """Return the state of a generator, alone in its line of the cache."""
    state = np.empty(32, np.uint64)[16:17]
    state[0] = seed
    return state


def empty_spins(shape: Shape, arena: Arena) -> Spins:
    """Return room for the communities of any level.

    Labels and groups are below ``n``. Branch-free loops write one slot past the last that they
    keep, which is the ``+ 1`` here and in a level's links.
    """
    n, link = shape.nodes, arena.floats(shape.nodes)
    link[:] = 0
    return Spins(
        totals=empty_totals(shape, arena),
        members=arena.indices(n),
        vacant=arena.indices(n + 1),
        n_vacant=np.zeros(1, np.int64),
        extremes=np.zeros(2 * shape.channels, np.uint32),
        link=link,
        margin=arena.floats(n),
        order=arena.indices(n),
        spare=arena.indices(n + 1),
        size=arena.floats(n * shape.sized),
        # Each link of a group may list a community, and one group may hold every link. Distant
        # moves list up to FEW_NODES more, or the extremes and a smaller number of samples.
        # A wave lists its movers here, and a split the new labels.
        touched=arena.indices(max(shape.links, n) + FEW_NODES + 2 * shape.channels),
        random=random_state(0),
    )


def empty_stack(shape: Shape, arena: Arena) -> Stack:
    """Return room for the levels of a cycle.

    When the next level might not fit, `anneal` drops all but the finest and contracts that. So
    the least that is safe is ``2 * n + 2`` nodes, for the finest level's labels and one level as
    large, and as many links and rows of masses as the finest has. The rest only makes that rare.
    """
    room = shape._replace(
        nodes=3 * shape.nodes + 256,
        links=3 * shape.links // 2 + min(4 * shape.links + 4096, SPARE_LINKS),
        rows=3 * shape.rows + 256,
    )
    labels, groups = arena.indices(room.nodes), arena.indices(room.nodes)
    return Stack(empty_level(room, arena), labels, groups, *np.zeros((3, MAX_DEPTH), np.int64))


SMALL = Shape(nodes=512, links=16_384, rows=512, channels=0)
_kept = threading.local()


def working_memory(finest: Level, seed: int) -> tuple[Spins, Stack]:
    """Return the memory of one annealer.

    To allocate it takes longer than to search a small level, so a thread keeps that of those.
    Annealers can share it, as only the generator holds anything from one kernel to the next.
    """
    shape = Shape.of(finest)
    small = shape.nodes <= SMALL.nodes and shape.links <= SMALL.links and not shape.places
    kept, key = vars(_kept) if small else {}, f"{shape.channels} {shape.sized}"
    if key not in kept:
        if small:
            shape = SMALL._replace(channels=shape.channels, sized=shape.sized)
        arena = Arena(shape.nodes)
        kept[key] = empty_spins(shape, arena), empty_stack(shape, arena)
    spins, stack = kept[key]
    return spins._replace(random=random_state(seed)), stack
