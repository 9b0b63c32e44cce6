"""The tuples of arrays that kernels work on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Flags, Floats, Indices, RandomState

# The columns of a schedule, which has a row for each cycle.
TEMPERATURE = 0  # at which each level starts to cool
ROUNDS = 1  # of visits that cool each level
NEXT_DEPTH = 2  # from which the next cycle climbs
MILD = 3  # the highest temperature until the first groups prove firm
PATIENCE = 4  # times as many rounds on the finest level, while it is liquid

NODE, OLD, NEW = range(3)  # the columns of a log of moves


class Masses(NamedTuple):
    """The nodes' masses. Without ``first`` and ``place``, node ``i`` has just row ``i``.

    With them a node has any number of rows, each in a *place* such as a layer, and masses act on
    each other only within a place. Kernels are compiled apart for each case.
    """

    values: Floats  # row by channel
    first: Indices | None = None  # each node's first row, and the end of the last
    place: Indices | None = None  # by row


class Level(NamedTuple):
    """A network, fine or contracted: symmetric rows of links without the diagonal."""

    indptr: Indices
    indices: Indices
    weights: Floats
    masses: Masses
    heat: Floats  # each node's unit of temperature
    pinned: Flags  # nodes that never move
    size: Floats | None = None  # only where the sizes of communities are limited


class Limits(NamedTuple):
    """The sizes that a community may have, and the price of each unit beyond them."""

    least: float = 0.0
    most: float = np.inf
    price: float = 0.0


class Potts(NamedTuple):
    """What is maximised, and under which rules.

    The score of a partition is the sum over its communities of
    ``internal weight - sum(coupling * community_mass**2)``.
    """

    coupling: Floats  # one per channel
    max_communities: int
    distant: bool  # whether the best move can be to a community with no neighbour
    limits: Limits
    inertia: float  # the gain, in units of its heat, for which a node will not move
    signal: Flags


class Directory(NamedTuple):
    """A hash table for each place, from a label to its row of `Totals`."""

    labels: Indices  # by slot; NONE where it is empty
    start: NDArray[np.int64]  # each place's first slot, and the end of the last
    used: NDArray[np.int64]  # by place


class Totals(NamedTuple):
    """The masses of the communities. Without a directory, a label is its row."""

    values: Floats
    directory: Directory | None = None


class Spins(NamedTuple):
    """The communities of the level that is being annealed."""

    totals: Totals
    members: Indices  # the number of each community's nodes
    size: Floats  # the sum of their sizes, where those are limited
    vacant: Indices  # a stack of unused labels
    n_vacant: NDArray[np.int64]
    extremes: Indices  # the rows of the lightest and the heaviest totals of each channel
    link: Floats  # weight from the node in hand to each community; zero between nodes
    touched: Indices  # the communities that ``link`` holds
    margin: Floats  # a bound on each node's lead over its second choice
    order: Indices  # the order in which nodes are visited
    spare: Indices
    random: RandomState


class Stack(NamedTuple):
    """Room for the levels of one cycle, laid end to end. The finest level is depth 0."""

    levels: Level
    labels: Indices
    groups: Indices  # each node's node on the next level
    node_start: NDArray[np.int64]  # by depth
    link_start: NDArray[np.int64]
    row_start: NDArray[np.int64]  # of the masses


class Proposals(NamedTuple):
    """The moves that a wave of nodes would make, by position in the queue."""

    label: Indices  # to go to
    margin: Floats
    allowance: Floats  # the extra cost of the new community at which the move stops paying


class Team(NamedTuple):
    """What the threads of one search share. A job is cut into chunks, which any of them does."""

    board: NDArray[np.int64]  # the counters and the terms of the job in hand
    temperature: Floats  # one number
    cuts: NDArray[np.int64]  # where each chunk starts, and the end of the last
    room: NDArray[np.int64]  # by chunk: where its contracted links start, and where they end
    proposals: Proposals
    log: Indices  # a ring of the last moves, whose length is a power of two


class Scene(NamedTuple):
    """What a job works on."""

    level: Level
    potts: Potts
    labels: Indices
    groups: Indices
    coarse: Level  # the level that contraction fills
