"""Limits on size, exact counts and updates."""

import random

import numpy as np
from scipy import sparse

import nx_multires as mr

from .. import points
from ..graphs import labels_of, real
from .measure import geometric_mean, race, table, timed
from .speed import ours
from .verdicts import igraph_of

GRAPHS = ["email", "power", "airports_UW", "PGPgiantcompo", "facebook_combined", "cond-mat-2005"]
CAPS = [20, 50, 200, 1000]


def _recursive_leiden(g, cap):
    """Split each community above the cap again. Where Leiden will not, raise its resolution."""
    labels, waiting = np.zeros(g.vcount(), int), [(np.arange(g.vcount()), 1.0)]
    while waiting:
        nodes, resolution = waiting.pop()
        part = g.induced_subgraph(nodes)
        weights = "weight" if g.is_weighted() else None
        for members in part.community_leiden("modularity", weights, resolution):
            if len(members) <= cap:
                labels[nodes[members]] = nodes[members[0]]
            else:
                waiting.append(
                    (nodes[members], 2 * resolution if len(members) == len(nodes) else 1)
                )
    return labels


def _capped_peers(g, cap):
    import graspologic_native
    import leidenalg as la

    weights = g.es["weight"] if g.is_weighted() else [1.0] * g.ecount()
    edges = [(str(u), str(v), w) for (u, v), w in zip(g.get_edgelist(), weights, strict=True)]

    def recursive(seed):
        random.seed(seed)
        return _recursive_leiden(g, cap)

    def capped(seed):
        optimiser, found = la.Optimiser(), la.ModularityVertexPartition(g, weights=weights)
        # Without the enforcement, leidenalg 0.12 ignores the limit.
        optimiser.max_comm_size, optimiser.community_constraint_enforcement = cap, 10
        optimiser.set_rng_seed(seed)
        optimiser.optimise_partition(found)
        return found

    def hierarchical(seed):
        labels = -1 - np.arange(g.vcount())
        # It splits the communities that reach its limit. Some it cannot, and leaves too large.
        for row in graspologic_native.hierarchical_leiden(
            edges, max_cluster_size=cap + 1, seed=seed + 1
        ):
            if row.is_final_cluster:
                labels[int(row.node)] = row.cluster
        return labels

    return {"recursion": recursive, "leidenalg": capped, "graspologic": hierarchical}


def capped_sizes():
    """A largest size, beside recursive Leiden, leidenalg and graspologic."""

    def row(name, g, cap):
        calls = {"free": ours(g), "ours": ours(g, max_size=cap), **_capped_peers(g, cap)}
        (free, _), *found = race(calls, lambda labels: mr.rb_quality(g, labels), 1, 5).values()
        over = [
            np.unique(labels_of(call(0)), return_counts=True)[1].max() > cap
            for call in list(calls.values())[1:]
        ]
        cells = [f"{q:.4f}{'*' * int(broken)}" for (_, q), broken in zip(found, over, strict=True)]
        speed = min(spent for spent, _ in found[1:]) / found[0][0]
        return name, cap, *cells, f"{found[0][0] / free:.1f}", f"{speed:.1f}×"

    header = ["graph", "cap", "ours", "recursion", "leidenalg", "graspologic"]
    header += ["time over a free search's", "speed against the fastest peer"]
    graphs = {name: real(name).igraph() for name in GRAPHS}
    ours(graphs["email"], max_size=20)(0)  # compiles
    table("Caps", header, (row(name, g, cap) for name, g in graphs.items() for cap in CAPS))


def exact_counts():
    """Every count from 2 to 100, beside the plateaus of a sweep."""

    def row(name, g):
        sweeping, profile = timed(lambda: mr.sweep(g, seed=0))
        counts = {plateau.n_communities for plateau in profile.plateaus}
        times, exact, single, behind = [], 0, [], [0.0]
        for k in range(2, 101):
            spent, found = timed(lambda: mr.k_communities(g, k, seed=k))  # noqa: B023
            times.append(spent)
            exact += len(found) == k
            single += [k] * (min(found.sizes()) == 1)
            if k in counts:
                behind.append(profile.with_count(k).quality(found.resolution) - found.quality)
        return (
            name,
            f"{exact} of 99",
            min(single, default="never"),
            f"{np.count_nonzero(np.greater(behind, 1e-9))} of {len(behind) - 1}",
            f"{max(behind):.4f}",
            f"{sweeping / np.median(times):.1f}×",
            f"{sweeping / max(times):.1f}×",
        )

    cloud = points.plain(np.random.default_rng(7000).normal(size=(1200, 10)))
    graphs = {name: real(name).igraph() for name in ("PGPgiantcompo", "primaryschool")}
    graphs["neighbours of 1,200 points"] = igraph_of(cloud)
    header = ["graph", "exact", "first k with a single node", "behind a plateau", "at most by"]
    table("Counts", [*header, "speed against a sweep", "lowest"], map(row, graphs, graphs.values()))


def _changed(W, rng):
    """Remove half a percent of the edges, and add as many at random."""
    edges = sparse.triu(W, 1).tocoo()
    moved = rng.random(edges.nnz) < 0.005
    ends = np.where(moved, rng.integers(W.shape[0], size=(2, edges.nnz)), edges.coords)
    half = sparse.coo_array((edges.data, tuple(ends)), shape=W.shape)
    return (half + half.T).tocsr()


def updates():
    """An update after 1% of the edges change, beside a fresh search."""

    def trial(W, seed):
        before, changed = ours(W)(seed), _changed(W, np.random.default_rng(seed))
        searching, fresh = timed(lambda: ours(changed)(seed + 100))
        updating, after = timed(lambda: mr.update_communities(changed, before, seed=seed))
        loss = mr.rb_quality(changed, fresh) - mr.rb_quality(changed, after)
        return np.mean(before == list(after.values())), loss, searching / updating

    def row(name):
        W = real(name).sparse()
        kept, loss, speed = np.transpose([trial(W, seed) for seed in range(5)])
        return name, f"{kept.min():.1%}", f"{loss.max():.4f}", f"{geometric_mean(speed):.1f}×"

    header = ["graph", "fewest labels kept", "most modularity lost", "speed"]
    table("Updates", header, map(row, [*GRAPHS, "com-dblp"]))
