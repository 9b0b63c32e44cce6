"""Random numbers from an explicit state, the same in every process and thread."""

import numpy as np

from .arrays import Indices, Int, RandomState
from .compiler import inline, step

# Adding Gumbel noise to every option and taking the maximum draws from the
# Boltzmann distribution, with no exponential in the hot loop.
NOISE_SIZE = 2048
GUMBEL = -np.log(-np.log((np.random.RandomState(0).permutation(NOISE_SIZE) + 0.5) / NOISE_SIZE))

GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
LONGEST_RUN = 512


@inline
def below(state: RandomState, bound: Int) -> Int:
    """Draw an integer in ``[0, bound)`` from a 64-bit linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(((state[0] >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))


@inline
def mixed(counter: Int) -> Int:
    """Return a state for a counter. Those of consecutive counters are unrelated."""
    state = np.uint64(counter) * GOLDEN
    return state ^ (state >> np.uint64(29))


@step
def shuffle(state: RandomState, n: int, order: Indices, spare: Indices) -> None:
    """Order the nodes at random, in runs that keep memory access local on large graphs."""
    run = min(1 + n // 512, LONGEST_RUN)
    blocks = (n + run - 1) // run
    for block in range(blocks):
        other = below(state, block + 1)
        spare[block] = spare[other]
        spare[other] = block * run
    filled = 0
    for block in range(blocks):
        for node in range(spare[block], min(spare[block] + run, n)):
            order[filled] = node
            filled += 1
