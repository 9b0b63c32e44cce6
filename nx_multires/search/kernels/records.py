"""The tuples of arrays that kernels work on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Flags, Floats, Indices, RandomState

# The columns of a schedule, which has a row for each cycle.
TEMPERATURE = 0  # at which each level starts to cool
ROUNDS = 1  # of visits that cool each level
NEXT_DEPTH = 2  # from which the next cycle climbs


class Level(NamedTuple):
    """A network, fine or contracted: symmetric rows of links without the diagonal."""

    indptr: Indices
    indices: Indices
    weights: Floats
    mass: Floats  # node by channel
    heat: Floats  # each node's unit of temperature
    pinned: Flags  # nodes that never move


class Potts(NamedTuple):
    """What is maximised, and under which rules.

    The score of a partition is the sum over its communities of
    ``internal weight - sum(coupling * community_mass**2)``.
    """

    coupling: Floats  # one per channel
    max_communities: int
    distant: bool  # whether the best move can be to a community with no neighbour
    signal: Flags


class Spins(NamedTuple):
    """The communities of the level that is being annealed."""

    community_mass: Floats
    size: Indices
    vacant: Indices  # a stack of unused labels
    n_vacant: NDArray[np.int64]
    extremes: Indices  # the lightest and the heaviest community of each channel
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
