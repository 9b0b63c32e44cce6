"""Null graphs: the same degrees and weights, and no structure but what is already known."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..kernels.arrays import NONE, Flags, Floats, Indices
from ..model.labels import pair_keys, renumbered
from ..model.network import Network
from .kernels.swaps import Dyads, peel, swap_round

ROUNDS = 6  # swaps offered to each link
WEIGHT_CLASSES = 8  # for each sign, each a factor of 4 wide; the last takes all lighter weights


def _weight_class(weights: Floats) -> NDArray[np.int64]:
    """Return 0 for no weight, and else a small signed number that depends on its size."""
    halvings = -np.frexp(weights / abs(weights).max() * 0.999)[1]
    return (np.sign(weights) * (1 + np.minimum(halvings // 2, WEIGHT_CLASSES - 1))).astype(np.int64)


def _tree_heights(network: Network) -> Indices:
    """Return each node's height in the tree that dangles from the graph, or 0 if it is in none."""
    indptr, indices, _ = network.links
    height = np.zeros(network.n, np.uint32)
    peel(indptr, indices, np.diff(indptr), height, np.empty_like(height))
    return height


class Rewirer:
    """Draws null graphs of a network, given a coarser and a finer partition to keep.

    Links swap ends only within a class: those that join the same two ``coarser`` communities
    (and sides), with weights of the same sign and of like size in each direction. So each
    node keeps its in- and out-degree, its reciprocated links and, roughly, its strengths.
    Ends also keep their height in any dangling tree; otherwise a very sparse graph would fall
    apart, and would beat its nulls merely by being connected. Loops and the links inside
    ``finer`` communities stay where they are.
    """

    def __init__(self, network: Network, coarser: Indices, finer: Indices) -> None:
        self._network, self._finer = network, finer
        arcs = network.arcs
        pairs = sparse.triu(arcs + 1j * arcs.T if network.directed else arcs, format="coo")
        ends = np.stack([pairs.row, pairs.col], axis=1).astype(np.uint32)
        weights = np.stack(
            [pairs.data.real, pairs.data.imag if network.directed else pairs.data], axis=1
        )
        block = renumbered(pair_keys(coarser, _tree_heights(network))).astype(np.int64) * 2
        block += 0 if network.sides is None else network.sides
        # What an end is: its block, and the class of the weight that leaves it.
        roles = block[ends] * (2 * WEIGHT_CLASSES + 1)
        roles += _weight_class(weights)
        backwards = roles[:, 0] > roles[:, 1]
        for array in (ends, weights, roles):
            array[backwards] = array[backwards, ::-1]
        held = finer[ends[:, 0]] == finer[ends[:, 1]]
        roles[held] = -2 * WEIGHT_CLASSES
        order = np.lexsort(roles.T)
        roles = roles[order]
        starts = np.flatnonzero(np.r_[True, (roles[1:] != roles[:-1]).any(axis=1)])
        counts = np.diff(starts, append=len(roles))
        self._weights = weights[order]
        self._dyads = Dyads(
            ends[order],
            np.repeat(starts, counts).astype(np.uint32),
            (np.repeat(counts, counts) * ~held[order]).astype(np.uint32),
            (roles[:, 0] == roles[:, 1]).astype(np.uint8),
        )

    def draw(self, seed: int, signal: Flags) -> Network:
        """Return one null graph."""
        dyads, state = (
            self._dyads._replace(ends=self._dyads.ends.copy()),
            np.array([seed], np.uint64),
        )
        for _ in range(ROUNDS):
            swap_round(dyads, self._finer, np.full(4 * len(dyads.ends) + 4, NONE), state, signal)
        ends = dyads.ends.astype(np.int32)
        entries = self._weights.ravel(), (ends.ravel(), ends[:, ::-1].ravel())
        arcs = sparse.csr_array(entries, shape=self._network.arcs.shape)
        arcs.eliminate_zeros()
        return replace(self._network, arcs=arcs)
