"""What a run learns from its hot rounds about where heat is wasted."""

from typing import NamedTuple

import numpy as np

from ...kernels.arrays import Floats, Int
from ...kernels.compiler import inline
from .records import MILD, PATIENCE, ROUNDS, TEMPERATURE

NEVER = 2**31  # a depth
QUIET = 0.5  # moves for each community
RIGID, FIRM, MOLTEN = 0.04, 0.2, 0.45  # the share of a level's nodes that moves in a round
SURE_OF_QUIET, SURE_OF_MOLTEN = 2_000, 100  # nodes on a level
CHILL = 0.12  # the share of the heat that is left on a molten level


class Pace(NamedTuple):
    """Where heat moves next to none of some new groups, their level need not be split again.

    Where it moves most nodes of a level although the first groups are rigid, those nodes are whole
    communities. They merge by small gains, which so much heat would only drown.
    """

    floor: Int  # this many levels are left alone until the last descent
    unrest: float  # the share of the first groups that moved in a round
    molten: Int  # the depth from which levels get little heat


class Cooling(NamedTuple):
    """How a level is to cool. The fields are as in a schedule."""

    temperature: float
    rounds: Int
    patience: float


class Cooled(NamedTuple):
    """What happened on a level."""

    depth: Int
    n: Int
    n_communities: Int
    moves: Int
    rounds: Int  # of heat


@inline
def first_pace() -> Pace:
    """Return the pace before anything is known."""
    return Pace(np.int64(0), np.inf, np.int64(NEVER))


@inline
def learned(pace: Pace, cooled: Cooled, first_cycle: bool, began: Int) -> Pace:
    """Return the pace after a level has cooled, in a climb that ``began`` at some depth.

    In the first cycle nodes also move because they are not yet in place, so only quiet counts.
    """
    depth, n, n_communities, moves, rounds = cooled
    regrouped = began <= pace.floor == depth - 1
    quiet = regrouped and n >= SURE_OF_QUIET and moves < QUIET * n_communities
    share, unrest = moves / (n * rounds), pace.unrest
    if depth == 1 and (quiet or not first_cycle):
        unrest = share
    molten = unrest < RIGID and n >= SURE_OF_MOLTEN and share > MOLTEN
    return Pace(pace.floor + quiet, unrest, min(pace.molten, depth if molten and depth else NEVER))


@inline
def paced(pace: Pace, depth: Int, row: Floats, heat: float, climbing: bool) -> Cooling:
    """Return how a level cools, from a row of the schedule. On the way down it gets no heat."""
    temperature, rounds = heat * row[TEMPERATURE], int(row[ROUNDS]) * climbing
    if depth >= pace.molten:
        return Cooling(CHILL * temperature, (rounds + 1) // 2, 1.0)
    temperature = temperature if pace.unrest < FIRM else min(temperature, row[MILD])
    return Cooling(temperature, rounds, 1.0 if depth else row[PATIENCE])
