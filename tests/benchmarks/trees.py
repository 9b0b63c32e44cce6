"""Each community at its own scale, beside Leiden, Infomap and HDBSCAN."""

import numpy as np

import nx_multires as mr

from .. import planted
from ..graphs import matched, rand_index
from .measure import duration, table, timed
from .verdicts import SEED, hdbscan, igraph_of, lfr, peers


def mixed_sizes():
    """Communities of very different sizes in one graph."""

    def groups(sizes, outside):
        return lambda rng: planted.groups(sizes, 10, outside, rng)

    def wide_lfr(n, mixing, largest):
        return lambda rng: lfr(n, mixing, 20, largest // 100, largest, int(rng.integers(2**30)))

    families = {
        "2 groups of 1,500 and 40 of 15": (groups([1500] * 2 + [15] * 40, 2), 5),
        "50 groups of 10 to 5,000": (groups(np.geomspace(10, 5000, 50).astype(int), 2), 3),
        "125 groups of 10 to 5,000": (groups(np.geomspace(10, 5000, 125).astype(int), 3), 1),
        "LFR, 10 to 1,000, mixing 0.3": (wide_lfr(10_000, 0.3, 1000), 3),
        "LFR, 10 to 1,000, mixing 0.5": (wide_lfr(10_000, 0.5, 1000), 3),
        "LFR, 20 to 2,000, mixing 0.5": (wide_lfr(100_000, 0.5, 2000), 1),
        "nine cell types, few": (lambda rng: planted.cell_types(5000, rng), 5),
        "nine cell types, many": (lambda rng: planted.cell_types(100_000, rng), 1),
    }

    def scores(W, levels, cloud=None):
        seconds, ours = timed(lambda: mr.multiscale_communities(W, seed=SEED))
        found = [ours, *peers(igraph_of(W)), *([] if cloud is None else [hdbscan(cloud)])]
        return seconds, [
            (rand_index(levels[0], labels), matched(levels[0], labels)) for labels in found
        ]

    def row(name, make, graphs):
        cases = [make(np.random.default_rng(SEED + number)) for number in range(graphs)]
        seconds, found = zip(*(scores(*case) for case in cases), strict=True)
        cells = [f"{index:.2f}, {share:.0%}" for index, share in np.mean(found, axis=0)]
        return (
            name,
            f"{cases[0][0].shape[0]:,}",
            graphs,
            duration(np.mean(seconds)),
            *cells,
            *[""] * (4 - len(cells)),
        )

    header = ["family", "nodes", "graphs", "time", "multiscale", "Leiden", "Infomap", "HDBSCAN"]
    table("Mixed sizes", header, (row(name, *family) for name, family in families.items()))
