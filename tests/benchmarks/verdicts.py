"""How often `find_scales` is right, on generated graphs and on labelled ones."""

import random

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

import nx_multires as mr

from ..graphs import Edges, known_labels, planted_levels, rand_index, real
from ..structureless import FAMILIES
from .measure import duration, table, timed

METHODS = ("rb", "afg")
SEED = 2000  # The rule was settled on seeds below 1,100.


def false_alarms(repeats=4):
    """Graphs without communities."""
    sizes = [30, 45, 70, 120, 300, 1000] * repeats

    def row(name, make):
        graphs = [make(n, SEED + number) for number, n in enumerate(sizes)]
        alarms = [
            sum(bool(mr.find_scales(G, m, seed=s)) for s, G in enumerate(graphs)) for m in METHODS
        ]
        return name, len(graphs), *alarms

    families = FAMILIES | {
        "torus": lambda n, seed: nx.grid_2d_graph(
            int(n**0.5) + seed % 2, int(n**0.5) + seed % 5, periodic=True
        )
    }
    table(
        "False alarms", ["family", "graphs", "RB", "AFG"], (row(*item) for item in families.items())
    )


def _neighbours(points, k=15):
    n, nearest = len(points), KDTree(points).query(points, k + 1)[1][:, 1:]
    matrix = sparse.csr_array((np.ones(n * k), nearest.ravel(), np.arange(n + 1) * k), (n, n))
    return matrix.maximum(matrix.T)


def geometry():
    """Graphs of points without clusters, which beat any rewiring."""
    families = {
        "correlations of 60 noise series": lambda rng: (
            np.corrcoef(rng.normal(size=(60, 100))) - np.eye(60)
        ),
        "neighbours in 10 dimensions": lambda rng: _neighbours(rng.normal(size=(600, 10))),
        "neighbours in the plane": lambda rng: _neighbours(rng.random((600, 2))),
    }

    def row(name, make):
        found = [
            mr.find_scales(make(np.random.default_rng(s)), seed=s) for s in range(SEED, SEED + 20)
        ]
        widths = [scale.persistence for scales in found for scale in scales]
        spread = f"{np.median(widths):.1f}; {max(widths):.1f}" if widths else ""
        return name, len(found), sum(map(bool, found)), spread

    header = ["family", "graphs", "with a scale", "persistence: median; highest"]
    table("Geometry", header, (row(*item) for item in families.items()))


def calibration():
    """The null test alone, at one resolution and without the other two criteria."""
    from nx_multires.execution.tasks import Context
    from nx_multires.model.labels import singletons
    from nx_multires.results.scored_graph import ScoredGraph
    from nx_multires.verdict.judgement import tail_probability
    from nx_multires.verdict.tasks import null_qualities, real_quality

    def p_value(graph, seed):
        method, value = ScoredGraph.of(graph, "weight", "rb").method, [0.7, 1.0, 2.0][seed % 3]
        bench, n = Context(method, seed, np.zeros(1, np.uint8)), len(graph)
        nulls = null_qualities(bench, value, 24, np.zeros(n, np.uint32), singletons(n)).numbers
        return tail_probability(method, value, real_quality(bench, value).numbers[0], nulls)

    def row(name, make):
        p = np.array(
            [p_value(make(30 + seed % 170, seed), seed) for seed in range(SEED, SEED + 300)]
        )
        return name, len(p), *(f"{np.mean(p <= level):.3f}" for level in (0.05, 0.01))

    table(
        "Calibration",
        ["family", "graphs", "p ≤ 0.05", "p ≤ 0.01"],
        (row(*item) for item in FAMILIES.items()),
    )


def hierarchies():
    """Planted hierarchies of two and three levels."""
    shapes = [
        ((5, 5), 40, (1, 4, 12)),
        ((2, 3, 4), 42, (1, 3, 5, 14)),
        ((3, 8), 100, (1.5, 5, 12)),
        ((4, 4, 4), 50, (1, 2, 4, 12)),
        ((10, 20), 50, (1, 4, 10)),
        ((6, 6, 10), 60, (0.5, 2, 4, 12)),
        ((20, 50), 100, (1, 4, 12)),
        ((10, 10, 20), 50, (0.5, 2, 4, 12)),
    ]

    def rows():
        for shape in shapes:
            graph = mr.generators.nested_partition_graph(*shape, seed=SEED)
            for method in METHODS:
                seconds, scales = timed(lambda: mr.find_scales(graph, method, seed=SEED))  # noqa: B023
                worst = min(_nearest(level, scales) for level in planted_levels(graph))
                planted, found = np.cumprod(shape[0]).tolist(), [s.n_communities for s in scales]
                yield len(graph), method, planted, found, f"{worst:.3f}", duration(seconds)

    table("Hierarchies", ["nodes", "method", "planted", "found", "lowest ARI", "time"], rows())


def _nearest(level, partitions):
    return max((rand_index(level, partition.membership) for partition in partitions), default=0)


def _lfr(n, mixing, degree, smallest, largest, seed):
    import networkit as nk

    nk.setSeed(seed, False)
    nk.setNumberOfThreads(1)
    generator = nk.generators.LFRGenerator(n)
    generator.generatePowerlawDegreeSequence(degree, 4 * degree, -2)
    generator.generatePowerlawCommunitySizeSequence(smallest, largest, -1.5)
    generator.setMu(mixing)
    generator.run()
    return Edges(n, list(generator.getGraph().iterEdges())).sparse(), [
        generator.getPartition().getVector()
    ]


def _nested(*shape, seed):
    graph = mr.generators.nested_partition_graph(*shape, seed=seed)
    return graph, planted_levels(graph)


def weak_structure():
    """Levels that some plateau recovers at 0.85 or more, as mixing rises."""
    rising = list(enumerate(np.linspace(0, 1, 8).tolist(), SEED))
    families = {
        "one level": [_nested((8,), 150, (6 + 6 * x, 9), seed=s) for s, x in rising],
        "two levels": [_nested((3, 6), 60, (2 + 5 * x, 5, 9 - 2 * x), seed=s) for s, x in rising],
        "three levels": [
            _nested((3, 4, 4), 40, (1 + 3 * x, 4, 5, 9 - 2 * x), seed=s) for s, x in rising
        ],
        "dense, low contrast": [_nested((3,), 200, (130 + 40 * x, 130), seed=s) for s, x in rising],
        "LFR, 1,500 nodes": [_lfr(1500, 0.25 + 0.35 * x, 14, 12, 180, s) for s, x in rising],
        "LFR, 6,000 nodes": [_lfr(6000, 0.3 + 0.35 * x, 20, 20, 700, s) for s, x in rising],
    }

    def row(name, cases):
        gaps = []
        for graph, levels in cases:
            for method in METHODS:
                scales = mr.find_scales(graph, method, seed=SEED)
                possible = [_nearest(level, scales.profile.plateaus) for level in levels]
                gaps += [
                    p - _nearest(level, scales)
                    for level, p in zip(levels, possible, strict=True)
                    if p >= 0.85
                ]
        return name, len(gaps), sum(gap <= 0.05 for gap in gaps), f"{max(gaps):.3f}"

    header = ["family", "recoverable levels", "within 0.05", "largest gap"]
    table("Weak structure", header, (row(*item) for item in families.items()))


def labelled():
    """Agreement with the known labels of real graphs, beside Leiden at γ = 1."""

    def row(name):
        graph, truth = real(name).igraph(), known_labels(name)
        random.seed(SEED)
        weights = "weight" if graph.is_weighted() else None
        leiden = graph.community_leiden("modularity", weights, n_iterations=-1)
        found = [mr.find_scales(graph, method, seed=SEED) for method in METHODS]
        cells = [
            f"{_nearest(truth, [s.best]):.2f} ({s.best.n_communities}); {_nearest(truth, s):.2f}"
            for s in found
        ]
        return (
            name,
            len(set(truth)),
            *cells,
            f"{rand_index(truth, leiden.membership):.2f} ({len(leiden)})",
        )

    header = ["graph", "labels", "RB: best; nearest scale", "AFG: best; nearest scale", "Leiden"]
    table(
        "Known labels",
        header,
        map(row, ["football", "primaryschool", "email-Eu-core", "pbmc68k_knn"]),
    )
