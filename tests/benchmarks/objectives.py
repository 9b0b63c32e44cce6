"""The other objectives: beside leidenalg, and AFG beside RB."""

from functools import partial

import numpy as np

import nx_multires as mr

from ..graphs import Edges, real
from .measure import duration, geometric_mean, race, table
from .speed import large_graphs, ours


def _two_sided(n=40_000, edges=200_000):
    rng = np.random.default_rng(0)
    users = rng.integers(n // 2, size=edges)
    items = np.where(
        rng.random(edges) < 0.7,
        users - users % 200 + rng.integers(200, size=edges),
        rng.integers(n // 2, size=edges),
    )
    graph = Edges(
        n, sorted(set(zip(users.tolist(), (items + n // 2).tolist(), strict=True)))
    ).igraph()
    graph.vs["type"] = [node >= n // 2 for node in range(n)]
    return graph


def _leidenalg(g, null_model, resolution):
    """Return a call that runs leidenalg to convergence on the same objective."""
    import leidenalg as la

    weights = "weight" if g.is_weighted() else None
    signed = weights and min(g.es["weight"]) < 0

    def layers():
        if null_model == "bipartite":
            found = la.CPMVertexPartition.Bipartite(
                g, resolution / g.ecount(), degree_as_node_size=True
            )
            return found, [1, -1, -1]
        positive, negative = (
            g.subgraph_edges(g.es.select(**{test: 0}), False) for test in ("weight_gt", "weight_lt")
        )
        negative.es["weight"] = [-weight for weight in negative.es["weight"]]
        return [
            la.RBConfigurationVertexPartition(layer, weights="weight")
            for layer in (positive, negative)
        ], [1, -1]

    def call(seed):
        if not signed and null_model != "bipartite":
            kind = (
                la.CPMVertexPartition
                if null_model == "constant"
                else la.RBConfigurationVertexPartition
            )
            return la.find_partition(
                g,
                kind,
                weights=weights,
                n_iterations=-1,
                seed=seed,
                resolution_parameter=resolution,
            )
        optimiser, (partitions, signs) = la.Optimiser(), layers()
        optimiser.set_rng_seed(seed)
        optimiser.optimise_partition_multiplex(partitions, signs, n_iterations=-1)
        return partitions[0]

    return call


def leidenalg_objectives():
    """Directed, signed, weighted, CPM and bipartite graphs beside leidenalg run to convergence."""

    def row(name, g, null_model="configuration", resolution=1):
        objective = {"null_model": null_model, "resolution": resolution}
        calls = {"ours": ours(g, **objective), "theirs": _leidenalg(g, **objective)}
        (t, q), (peer_t, peer_q) = race(
            calls, partial(mr.rb_quality, g, **objective), 10, 20
        ).values()
        return name, duration(t), f"{peer_t / t:.1f}×", f"{q:.5f}", f"{peer_q:.5f}"

    names = [
        "wiki-Vote",
        "email-Eu-core",
        "bitcoinalpha_signed",
        "brain_fc_schaefer200",
        "airports_UW",
    ]
    cases = [(name, real(name).igraph()) for name in names]
    cases += [("cond-mat-2005, CPM at 0.01", real("cond-mat-2005").igraph(), "constant", 0.01)]
    cases += [("bipartite, 40,000 nodes", _two_sided(), "bipartite")]
    table(
        "leidenalg",
        ["graph", "time", "speed", "quality", "leidenalg's"],
        (row(*case) for case in cases),
    )


def afg_against_rb():
    """AFG's time over RB's at the γ that gives about as many communities."""

    def ratio(W, zoom):
        r = W.sum() / W.shape[0] * (zoom - 1)
        degree, values = np.diff(W.indptr), np.geomspace(0.1, 10, 21)

        def count(labels):
            return len(np.unique(labels[degree > 0]))

        wanted = count(mr.afg_communities(W, resistance=r, seed=0))
        resolution = min(
            values, key=lambda value: abs(count(ours(W, "fast", resolution=value)(0)) - wanted)
        )
        calls = {
            "afg": lambda seed: mr.afg_communities(W, resistance=r, seed=seed),
            "rb": ours(W, resolution=resolution),
        }
        (afg, _), (rb, _) = race(calls, seconds=1.5).values()
        return afg / rb

    matrices = [real(name).sparse() for name in large_graphs()[:-1]]
    ratios = {zoom: [ratio(W, zoom) for W in matrices] for zoom in (0.5, 0.8, 1, 3)}
    rows = (
        (f"{zoom - 1:+.1f}", f"{geometric_mean(found):.2f}", f"{max(found):.2f}")
        for zoom, found in ratios.items()
    )
    table("AFG against RB", ["r / mean strength", "time ratio", "highest"], rows)
