"""Whole calls at one resolution, on one thread, beside the fastest peers."""

import random
from functools import partial
from statistics import fmean
from unittest.mock import patch

import igraph as ig
import networkx as nx

import nx_multires as mr
from nx_multires.generators import nested_partition_graph
from nx_multires.search.schedules import EFFORTS, cooling

from ..graphs import Edges, index, real
from .measure import duration, geometric_mean, race, table

# Ours, and the peer.
CONTESTS = [
    ("fast, matrix", "Leiden"),
    ("fast, matrix", "PLM"),
    ("fast, igraph", "Leiden"),
    ("fast, NetworkX", "Louvain"),
    ("default, igraph", "Leiden to convergence"),
    ("default, NetworkX", "Louvain"),
]


def large_graphs():
    """The undirected graphs with 10,000 edges or more and no negative weight."""
    sizes = {name: about["edges"] for name, about in index().items() if not about["directed"]}
    return [
        name
        for name in sorted(sizes, key=sizes.get)
        if sizes[name] >= 10_000 and "brain" not in name
    ]


def ours(graph, effort="default", **options):
    return lambda seed: mr.rb_communities(graph, effort=effort, seed=seed, n_jobs=1, **options)


def leiden(graph, iterations=2, resolution=1):
    def call(seed):
        random.seed(seed)
        weights = "weight" if graph.is_weighted() else None
        return graph.community_leiden("modularity", weights, resolution, n_iterations=iterations)

    return call


def plm(edges):
    import networkit as nk

    nk.setNumberOfThreads(1)
    graph = nk.Graph(edges.n, weighted=edges.weights is not None)
    for pair, weight in zip(edges.pairs, edges.weights or [1] * len(edges.pairs), strict=True):
        graph.addEdge(*pair, weight)

    def call(seed):
        nk.setSeed(seed, False)
        return nk.community.PLM(graph, refine=True).run().getPartition().getVector()

    return call


def contestants(edges):
    W, g, G = edges.sparse(), edges.igraph(), edges.networkx()
    return {
        "fast, matrix": ours(W, "fast"),
        "fast, igraph": ours(g, "fast"),
        "fast, NetworkX": ours(G, "fast"),
        "default, igraph": ours(g),
        "default, NetworkX": ours(G),
        "Leiden": leiden(g),
        "Leiden to convergence": leiden(g, -1),
        "PLM": plm(edges),
        "Louvain": lambda seed: nx.community.louvain_communities(G, seed=seed),
    }, partial(mr.rb_quality, W)


def peers():
    """igraph Leiden, NetworKit PLM and NetworkX Louvain on every large graph."""
    results = {name: race(*contestants(real(name))) for name in large_graphs()}
    names = list(next(iter(results.values())))
    table(
        "Time",
        ["graph", *names],
        ([graph, *(duration(found[n][0]) for n in names)] for graph, found in results.items()),
    )
    names = [
        name
        for name in names
        if name not in ("fast, igraph", "fast, NetworkX", "default, NetworkX")
    ]
    header = ["graph", *(name.removesuffix(", matrix").removesuffix(", igraph") for name in names)]
    table(
        "Mean modularity",
        header,
        ([graph, *(f"{found[n][1]:.5f}" for n in names)] for graph, found in results.items()),
    )

    def row(us, peer):
        ratios = {graph: found[peer][0] / found[us][0] for graph, found in results.items()}
        worse = [graph for graph, found in results.items() if found[us][1] < found[peer][1]]
        least = min(ratios, key=ratios.get)
        speed = geometric_mean(list(ratios.values()))
        return (
            us,
            peer,
            f"{speed:.1f}×",
            f"{ratios[least]:.1f}× ({least})",
            ", ".join(worse) or "none",
        )

    header = ["ours", "peer", "speed", "lowest", "lower modularity on"]
    table("Ratios", header, (row(*contest) for contest in CONTESTS))


def model_graphs():
    """Random models of 10,000 nodes beside igraph Leiden. We lose on some of these."""
    random.seed(1000)
    n = 10_000
    graphs = {
        "Erdős–Rényi": ig.Graph.Erdos_Renyi(n, m=4 * n),
        "preferential attachment": ig.Graph.Barabasi(n, 4),
        "forest fire": ig.Graph.Forest_Fire(n, 0.3, 0.3),
        "random geometric": ig.Graph.GRG(n, 0.016),
        "small-world ring": ig.Graph.Watts_Strogatz(1, n, 4, 0.1),
        "500 planted groups": Edges.of(nested_partition_graph((500,), 20, (2, 6), seed=0)).igraph(),
    }

    def row(name, g):
        calls = dict(enumerate([ours(g, "fast"), leiden(g), ours(g), leiden(g, -1)]))
        found = list(race(calls, partial(mr.rb_quality, g)).values())
        return name, *(
            f"{peer_t / t:.1f}×, {q - peer_q:+.4f}"
            for (t, q), (peer_t, peer_q) in (found[:2], found[2:])
        )

    header = ["model", "fast against Leiden", "default against Leiden to convergence"]
    table("Models: speed, and lead in modularity", header, (row(*item) for item in graphs.items()))


def spinglass():
    """igraph's single-spin annealer of the same Potts model."""
    g = real("email").igraph()
    results = race(
        {"default": ours(g), "community_spinglass": lambda seed: g.community_spinglass()},
        lambda c: c.q,
        15,
    )
    rows = (
        (name, duration(t), f"{t / results['default'][0]:.0f}", f"{q:.5f}")
        for name, (t, q) in results.items()
    )
    table("Spinglass on email", ["", "time", "relative", "modularity"], rows)


def temperature():
    """The default schedule against the same cycles at zero temperature, in the same time."""

    def row(name):
        W = real(name).sparse()

        def cold(repeats):
            schedule = cooling(0, 0, 1, [1, 2, 1, 0] * repeats + [1, 2, 1])
            effort = EFFORTS["default"]._replace(schedule=schedule, large_schedule=schedule)
            return patch.dict(EFFORTS, default=effort)(ours(W))

        results = race(
            {"hot": ours(W), **{repeats: cold(repeats) for repeats in (3, 4, 5, 6, 8, 11)}},
            partial(mr.rb_quality, W),
            3,
        )
        hot = results.pop("hot")
        matched = next((found for found in results.values() if found[0] >= hot[0]), results[11])
        return name, *(f"{q:.5f} in {duration(t)}" for t, q in (hot, matched))

    table("Temperature", ["graph", "annealed", "cold"], map(row, large_graphs()))


def frontier():
    """Plot quality against time into docs/frontier.png."""
    from matplotlib.figure import Figure

    names = ["PGPgiantcompo", "cond-mat-2005", "delaunay_n15"]
    figure = Figure((11, 3.6), layout="constrained")
    for ax, name in zip(figure.subplots(1, len(names)), names, strict=True):
        edges = real(name)
        calls, score = contestants(edges)
        W = edges.sparse()
        curve = race({effort: ours(W, effort) for effort in EFFORTS}, score)
        ax.plot(
            *zip(*curve.values(), strict=True), "o-", label="nx-multires: fast, default, thorough"
        )
        others = race(
            {peer: calls[peer] for peer in ("Leiden", "Leiden to convergence", "PLM", "Louvain")},
            score,
        )
        for (peer, point), marker in zip(others.items(), "sD^v", strict=True):
            ax.plot(*point, marker, label=peer)
        ax.set(title=name, xscale="log", xlabel="seconds", ylabel="mean modularity")
    figure.legend(
        *ax.get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False
    )
    figure.savefig("docs/frontier.png", dpi=90)


def ego_networks():
    """Many graphs of 10 to 60 nodes, each a node's neighbourhood in a real network."""

    def row(name):
        whole = real(name).networkx()
        centres = [node for node, degree in whole.degree if 9 <= degree < 60]
        graphs = [nx.ego_graph(whole, node) for node in random.Random(0).sample(centres, 50)]
        graphs = list(map(nx.convert_node_labels_to_integers, graphs))
        same = list(map(ig.Graph.from_networkx, graphs))

        def on_all(make, inputs):
            return lambda seed: [make(graph)(seed) for graph in inputs]

        def louvain(graph):
            return lambda seed: nx.community.louvain_communities(graph, seed=seed)

        def plain_leiden(graph):
            return lambda seed: graph.community_leiden("modularity")

        def cells(hosts, mine, theirs):
            (t, q), (peer_t, peer_q) = race(
                {"ours": on_all(mine, hosts), "peer": on_all(theirs, hosts)},
                lambda found: fmean(map(mr.rb_quality, hosts, found)),
            ).values()
            return duration(t / len(hosts)), f"{peer_t / t:.2f}×, {q - peer_q:+.4f}"

        fast = partial(ours, effort="fast")
        return name, *cells(graphs, ours, louvain), *cells(same, fast, plain_leiden)

    header = ["from", "default", "against Louvain", "fast", "against Leiden"]
    table("Ego networks", header, map(row, ["facebook_combined", "cond-mat-2005", "email-Enron"]))
