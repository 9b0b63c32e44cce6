"""What a run learns from its hot rounds about where heat is wasted."""

from typing import NamedTuple

import numpy as np

from ...kernels.arrays import Int
from ...kernels.compiler import inline

NEVER = 2**31  # a depth
QUIET = 0.5  # moves for each community
FIRM, MOLTEN = 0.1, 0.45  # the share of a level's nodes that moves in a round
SURE_OF_QUIET, SURE_OF_MOLTEN = 2_000, 100  # nodes on a level
CHILL = 0.12  # the share of the heat that is left on a molten level


class Pace(NamedTuple):
    """Where heat moves next to none of some new groups, their level need not be split again.

    Where it moves most nodes of a level although the first groups are firm, those nodes are whole
    communities. They merge by small gains, which so much heat would only drown.
    """

    floor: Int  # this many levels are left alone until the last descent
    firm: bool
    molten: Int  # the depth from which levels get little heat


@inline
def first_pace() -> Pace:
    """Return the pace before anything is known."""
    return Pace(np.int64(0), False, np.int64(NEVER))


@inline
def learned(
    pace: Pace, began: Int, depth: Int, n: Int, n_communities: Int, moves: Int, rounds: Int
) -> Pace:
    """Return the pace after a level has cooled, in a climb that ``began`` at some depth."""
    regrouped = began <= pace.floor == depth - 1
    quiet = regrouped and n >= SURE_OF_QUIET and moves < QUIET * n_communities
    firm = moves < FIRM * n * rounds if depth == 1 else pace.firm
    molten = firm and depth > 1 and n >= SURE_OF_MOLTEN and moves > MOLTEN * n * rounds
    return Pace(pace.floor + quiet, firm, min(pace.molten, depth if molten else NEVER))


@inline
def paced(pace: Pace, depth: Int, temperature: float, rounds: Int) -> tuple[float, Int]:
    """Return the temperature and the rounds that a level gets of those in the schedule."""
    if depth >= pace.molten:
        return CHILL * temperature, (rounds + 1) // 2
    return temperature, rounds
