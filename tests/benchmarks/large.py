"""One search on a million edges or more, on one thread and on two."""

import random
from functools import partial

import igraph as ig
import numpy as np

import nx_multires as mr

from .. import planted
from ..graphs import random_matrix, real
from .measure import duration, race, table
from .verdicts import SEED, lfr


def _attached():
    random.seed(SEED)
    return ig.Graph.Barabasi(250_000, 5).get_adjacency_sparse().astype(float)


GRAPHS = {
    "com-dblp": lambda: real("com-dblp").sparse(),
    "200,000 points": lambda: planted.overlapping(200_000, np.random.default_rng(SEED), 5)[0],
    "LFR": lambda: lfr(150_000, 0.35, 20, 20, 2000, SEED)[0],
    "planted groups": lambda: random_matrix(150_000, 1_500_000, SEED, 500, 0.2),
    "preferential attachment": _attached,
}


def shared_searches():
    """Two threads beside one, and the fast effort beside libreville's two iterations."""
    import cluster_libreville

    def row(name, make):
        W = make()
        W.sort_indices()

        def search(effort, threads, seed):
            return mr.rb_communities(W, effort=effort, seed=seed, n_jobs=threads)

        calls = {(e, t): partial(search, e, t) for e in ("fast", "default") for t in (1, 2)}
        calls["peer"] = lambda seed: cluster_libreville.leiden(
            W, seed=seed, n_iterations=2, threads=2
        )
        found, cells = race(calls, partial(mr.rb_quality, W), 5, 7), []
        for effort in "fast", "default":
            (one, _), (two, _) = found[effort, 1], found[effort, 2]
            cells += [duration(two), f"{one / two:.2f}×, {2 * two / one - 1:.0%}"]
        (t, q), (peer_t, peer_q) = found["fast", 2], found["peer"]
        return name, f"{W.nnz // 2:,}", *cells, f"{peer_t / t:.1f}×, {q - peer_q:+.4f}"

    header = ["graph", "edges", "fast", "gain, serial", "default", "gain, serial"]
    rows = (row(*item) for item in GRAPHS.items())
    table("Shared searches", [*header, "fast against libreville"], rows)
