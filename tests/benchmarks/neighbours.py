"""Neighbour graphs of overlapping clusters, beside igraph's Leiden."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

import nx_multires as mr

from .. import planted
from ..processes import python
from .measure import duration, race, table, timed
from .speed import leiden, ours
from .verdicts import SEED, igraph_of

VERDICT = """
import resource, sys, time, nx_multires as mr
from scipy import sparse
W, began = sparse.load_npz(sys.argv[1]), time.perf_counter()
scales = mr.find_scales(W, seed=0)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024)
"""


def _graph(n, *shape):
    return planted.overlapping(n, np.random.default_rng(SEED + n), *shape)[0]


def neighbour_quality():
    """The default's lead in modularity over Leiden run to convergence, at five resolutions."""
    values = 0.25, 0.5, 1, 2, 4

    def row(n, dimensions, *shape):
        W = _graph(n, dimensions, *shape)
        g, leads = igraph_of(W), []
        for value in values:
            calls = {"ours": ours(W, resolution=value), "peer": leiden(g, -1, value)}
            found = race(calls, partial(mr.rb_quality, g, resolution=value), 2, 4)
            leads.append(f"{found['ours'][1] - found['peer'][1]:+.4f}")
        return f"{n:,}", dimensions, *leads

    shapes = [(5000, 10, 15, 1.8), (12_000, 20, 10, 1.2), (20_000, 4, 8, 2.5), (30_000, 8, 20, 2.2)]
    header = ["points", "dimensions", *(f"γ = {value}" for value in values)]
    table("Neighbour graphs", header, (row(*shape) for shape in shapes))


def neighbour_verdicts():
    """Both verdicts on all cores, beside twelve Leiden runs from γ = 0.05 to 4."""

    def row(n):
        W = _graph(n, 6)
        g, values = igraph_of(W), np.geomspace(0.05, 4, 12)
        peer = timed(lambda: [leiden(g, 2, value)(0) for value in values])[0]
        calls = mr.find_scales, mr.multiscale_communities
        times = [timed(partial(call, W, seed=0))[0] for call in calls]
        return f"{n:,}", *(f"{duration(t)}, {peer / t:.1f}×" for t in times)

    mr.multiscale_communities(_graph(2000))  # compiles
    header = ["points", "find_scales", "multiscale_communities"]
    table("Verdicts on neighbour graphs", header, map(row, [30_000, 100_000, 200_000]))


def million_points():
    """`find_scales` on a million points, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graph.npz"
        sparse.save_npz(path, _graph(1_000_000, 4, 20, 4), compressed=False)
        seconds, peak = map(float, python(VERDICT, str(path)).split())
    header = ["time", "peak of the process"]
    table("A million points", header, [(duration(seconds), f"{peak / 1e9:.1f} GB")])
