"""Sweeps and scales, beside what users do today."""

import multiprocessing
import os
import tempfile

import numpy as np
from scipy.sparse import csr_matrix

import nx_multires as mr

from ..graphs import Edges, index, karate, real
from .measure import duration, geometric_mean, race, table, timed
from .speed import leiden

PATIENCE = 20  # seconds for leidenalg's profile


def _resolution_profile(g):
    import leidenalg as la

    weights = "weight" if g.is_weighted() else None
    la.Optimiser().resolution_profile(g, la.RBConfigurationVertexPartition, (0.1, 10), weights)


def _profile_time(g):
    process = multiprocessing.Process(target=_resolution_profile, args=(g,))
    seconds, _ = timed(lambda: (process.start(), process.join(PATIENCE)))
    process.kill()
    process.join()
    return duration(seconds) if seconds < PATIENCE else f"over {PATIENCE} s"


def leiden_grid(seeds=3):
    """One thread, γ from 0.1 to 10, against igraph Leiden at 100 values."""
    values, ratios, wins = np.geomspace(0.1, 10, 100), [], []

    def row(name):
        g = real(name).igraph()
        weights, runs = "weight" if g.is_weighted() else None, []
        for seed in range(seeds if g.ecount() < 90_000 else 1):
            seconds, profile = timed(lambda: mr.sweep(g, bounds=(0.1, 10), seed=seed, n_jobs=1))  # noqa: B023
            peer, grid = timed(
                lambda s=seed: [leiden(g, 2, v)(100 * s + i) for i, v in enumerate(values)]
            )
            theirs = [
                g.modularity(found, weights, v) for found, v in zip(grid, values, strict=True)
            ]
            leads = np.array([profile.at(v).quality(v) for v in values]) - theirs
            runs.append((seconds, peer / seconds, np.sum(leads > -1e-12), leads.mean()))
        seconds, ratio, won, lead = np.mean(runs, axis=0)
        ratios.append(ratio)
        wins.append(won)
        profile_time = _profile_time(g) if g.ecount() < 20_000 else "not run"
        return name, duration(seconds), f"{ratio:.1f}×", f"{won:.0f}%", f"{lead:+.4f}", profile_time

    def rows():
        known = index()
        names = [
            name
            for name in known
            if 1_000 <= known[name]["nodes"] <= 41_000 and not known[name]["directed"]
        ]
        yield from map(row, sorted(names, key=lambda name: known[name]["edges"]))
        yield "all", "", f"{geometric_mean(ratios):.1f}×", f"{np.mean(wins):.1f}%", "", ""

    table(
        "Sweep",
        ["graph", "time", "speed", "at least as good", "mean lead", "leidenalg's profile"],
        rows(),
    )


def scale_finders():
    """`find_scales` beside PyGenStability at its defaults and its own sweep, on all cores."""
    import pygenstability

    W = Edges.of(
        mr.generators.nested_partition_graph((4, 5, 5), 30, (1, 2, 4, 10), seed=0)
    ).sparse()

    def markov_stability(seed):
        with tempfile.TemporaryDirectory() as folder:
            return pygenstability.run(
                csr_matrix(W), result_file=os.path.join(folder, "results.pkl"), tqdm_disable=True
            )

    club, papers = karate().sparse(), real("cond-mat-2005").sparse()
    calls = {
        "find_scales, karate": lambda seed: mr.find_scales(club, seed=seed),
        "find_scales, 3,000 nodes": lambda seed: mr.find_scales(W, seed=seed),
        "PyGenStability, 3,000 nodes": markov_stability,
        "find_scales, cond-mat-2005": lambda seed: mr.find_scales(papers, seed=seed),
        "sweep, cond-mat-2005": lambda seed: mr.sweep(papers, seed=seed),
    }
    table(
        "Scales",
        ["call", "time"],
        ((name, duration(t)) for name, (t, _) in race(calls, seconds=3).items()),
    )
