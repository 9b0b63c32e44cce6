"""Multislice and multiplex graphs."""

from functools import partial
from pathlib import Path

import igraph as ig
import numpy as np

import nx_multires as mr

from .. import planted, points
from ..graphs import FOLDER, rand_index
from ..processes import python
from .measure import duration, race, table
from .speed import ours
from .verdicts import SEED, igraph_of

LARGE = """
import resource, time, numpy as np, nx_multires as mr
from tests import planted
graphs, _ = planted.drifting(10_000, 300, np.random.default_rng({seed}), groups=20)
mr.rb_communities(mr.Multislice([graph[:50, :50] for graph in graphs]))
for count in 30, 300:
    began = time.perf_counter()
    mr.rb_communities(mr.{call}, seed=0)
    print(time.perf_counter() - began)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024)
"""


def _school_hours():
    with np.load(Path(FOLDER) / "layers" / "primaryschool_hourly.npz") as data:
        ends, weight = np.transpose([data["src"], data["dst"]]), data["weight"]
        return [
            ig.Graph(int(data["n"]), ends[own], edge_attrs={"weight": weight[own].tolist()})
            for own in (data["layer"] == hour for hour in np.unique(data["layer"]))
        ]


def _cite_seq():
    with np.load(Path(FOLDER) / "layers" / "citeseq.npz") as data:
        return [igraph_of(points.umap(data[name])) for name in ("rna", "adt")]


def _drifting(n, layers, **options):
    graphs, _ = planted.drifting(n, layers, np.random.default_rng(SEED), **options)
    return list(map(igraph_of, graphs))


def leidenalg_layers():
    """Layers beside leidenalg's find_partition_temporal and find_partition_multiplex."""
    import leidenalg as la

    kind = la.RBConfigurationVertexPartition

    def row(name, graphs, coupled):
        for graph in graphs:
            graph.vs["id"] = range(graph.vcount())
            graph.es["weight"] = graph.es["weight"] if graph.is_weighted() else 1.0
        if coupled:
            G, peer = mr.Multislice(graphs), partial(la.find_partition_temporal, graphs, kind)
        else:
            G = mr.Multiplex(graphs)
            peer = partial(la.find_partition_multiplex, graphs, kind, weights="weight")
        calls = {
            "default": ours(G),
            "fast": ours(G, "fast"),
            "peer": lambda seed: peer(seed=seed)[0],
        }
        *found, (peer_t, peer_q) = race(calls, partial(mr.rb_quality, G), 10, 5).values()
        cells = [f"{peer_t / t:.0f}×, {q - peer_q:+.4f}" for t, q in found]
        return name, type(G).__name__, duration(found[0][0]), *cells

    cases = {
        "primaryschool, 20 hours": _school_hours(),
        "CITE-seq, RNA and protein": _cite_seq(),
        "1,000 nodes in 20 layers": _drifting(1000, 20, groups=10),
        "300 nodes in 50 weak layers": _drifting(300, 50, inside=3, outside=5),
        "20,000 nodes in 3 layers": _drifting(20_000, 3, groups=50, inside=6, outside=4),
    }
    rows = (row(*case, coupled) for coupled in (True, False) for case in cases.items())
    table("Layers", ["layers", "as", "time", "default", "fast"], rows)


def layer_sizes():
    """10,000 nodes in 30 and in 300 layers, at mean degree 10."""

    def row(call):
        few, many, peak = map(float, python(LARGE.format(call=call, seed=SEED)).split())
        return (
            call.replace("[:count]", ""),
            duration(many),
            f"{many / few:.0f}",
            f"{peak / 1e9:.1f} GB",
        )

    calls = ["Multislice(graphs[:count])", "Multislice(graphs[:count], ordered=False)"]
    header = ["G", "300 layers", "over 30 layers", "peak of the process"]
    table("Many layers", header, map(row, [*calls, "Multiplex(graphs[:count])"]))


def drifting_groups():
    """Planted groups too weak for any one layer, and layers of noise."""

    def case(seed, **options):
        return planted.drifting(200, 30, np.random.default_rng(SEED + seed), drift=0.01, **options)

    def recovered(omega, seed):
        graphs, truth = case(seed, inside=3.5, outside=4.5)
        G = mr.Multislice(graphs, omega)
        found, best = mr.rb_communities(G, seed=seed), mr.find_scales(G, seed=seed).best
        scale = rand_index(truth.ravel(), best.membership.ravel()) if best else 0
        return (
            np.mean(list(map(rand_index, truth, found))),
            rand_index(truth.ravel(), found.ravel()),
            scale,
        )

    def alarms(omega, ordered):
        noise = (mr.Multislice(case(seed, groups=1)[0], omega, ordered) for seed in range(10))
        return f"{sum(bool(mr.find_scales(G, seed=0)) for G in noise)} of 10"

    def row(omega):
        indices = np.mean([recovered(omega, seed) for seed in range(5)], axis=0)
        return (
            omega,
            *(f"{index:.2f}" for index in indices),
            alarms(omega, True),
            alarms(omega, False),
        )

    header = ["ω", "ARI by layer", "ARI over all", "ARI of the best scale"]
    header += ["noise with a scale", "the same, unordered"]
    table("Drifting groups", header, map(row, [0, 0.1, 0.5, 1, 2, 5, 20]))
