"""How often `find_scales` is right, on generated graphs and on labelled ones."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import igraph as ig
import networkx as nx
import numpy as np
from scipy import sparse
from sklearn import datasets
from sklearn.cluster import HDBSCAN
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import scale

import nx_multires as mr

from .. import planted, points
from ..graphs import Edges, index, known_labels, rand_index, real, real_points
from ..structureless import CONTINUA, FAMILIES, HELD_OUT
from .measure import duration, table, timed

METHODS = ("rb", "afg")
SEED = 7000  # The rule was settled on seeds below 6,000.
SIZES = [300, 500, 700, 1000, 2000] * 4 + [4000] * 3 + [10_000]
SMALL_SIZES = [30, 45, 70, 120, 300, 1000] * 4
RANDOM = FAMILIES | {
    "torus": lambda n, seed: nx.grid_2d_graph(
        int(n**0.5) + seed % 2, int(n**0.5) + seed % 5, periodic=True
    )
}


def _alarms(name, n, seed):
    graph = (RANDOM | CONTINUA | HELD_OUT)[name](n, seed)
    found = [bool(mr.find_scales(graph, method, seed=seed, n_jobs=1)) for method in METHODS]
    return [*found, mr.community_tree(graph, seed=seed, n_jobs=1).depth > 0]


def false_alarms():
    """Graphs without communities."""
    kinds = [
        ("random", RANDOM, SMALL_SIZES),
        ("settling", CONTINUA, SIZES),
        ("held-out", HELD_OUT, SIZES),
    ]

    def rows(pool, families, sizes):
        total = 0
        for name in families:
            alarms = np.sum(
                list(pool.map(partial(_alarms, name), sizes, range(SEED, SEED + 99))), axis=0
            )
            total += alarms
            yield name, len(sizes), *alarms
        graphs = len(families) * len(sizes)
        yield "all", graphs, *(f"{count / graphs:.1%}" for count in total)

    with ProcessPoolExecutor() as pool:
        for kind, *arguments in kinds:
            header = ["family", "graphs", "RB", "AFG", "tree"]
            table(f"False alarms, {kind} families", header, rows(pool, *arguments))


def _blocks(rng):
    kind = rng.integers(rng.integers(2, 8), size=rng.choice([200, 500]))
    loading, common = rng.choice([0.4, 0.55, 0.7]), rng.choice([0, 0, 0.3, 0.5])
    return planted.blocks(kind, rng.choice([100, 200, 500]), rng, loading, common)


def _hierarchy(rng):
    depth = rng.integers(2, 4)
    degrees = [1, 4, 12] if depth == 2 else [1, 3, 5, 14]
    return planted.nested(
        rng.integers(2, 6, depth).tolist(), int(rng.integers(20, 60)), degrees, seed=rng
    )


def ladders(graphs=40):
    """The planted levels and nothing else. A level is found at an adjusted Rand index of 0.8."""
    families = {
        "Gaussian mixtures, 2 to 3 dimensions": lambda rng: planted.mixture(
            rng.choice(SIZES[:-1]), rng, (2, 3)
        ),
        "Gaussian mixtures, 5 to 30 dimensions": lambda rng: planted.mixture(
            rng.choice(SIZES[:-1]), rng, (5, 10, 20, 30)
        ),
        "Gaussian mixtures, evenly spaced": lambda rng: planted.even_mixture(
            rng.choice(SIZES[:-1]), rng
        ),
        "block correlations": _blocks,
        "planted hierarchies": _hierarchy,
    }

    def outcome(graph, levels, method):
        scales = mr.find_scales(graph, method, seed=SEED)
        found = sum(_nearest(level, scales) >= 0.8 for level in levels)
        return found == len(levels) == len(scales), found < len(levels), len(scales) > found

    def row(name, make):
        cases = [make(np.random.default_rng(seed)) for seed in range(SEED, SEED + graphs)]
        counts = [np.sum([outcome(*case, method) for case in cases], axis=0) for method in METHODS]
        return name, graphs, *(f"{right} ({missed}; {extra})" for right, missed, extra in counts)

    header = ["family", "graphs", "RB: right (a level missed; another scale)", "AFG"]
    table("Ladders", header, (row(*item) for item in families.items()))


@cache
def labelled_points():
    """Real cells, scikit-learn's real data, and the shapes of its comparison of clusterings."""
    sets = {name: real_points(name) for name in ("pbmc68k", "mix5", "rnamix", "cell_lines")}
    sets |= {
        name: getattr(datasets, f"load_{name}")(return_X_y=True)
        for name in ("iris", "digits", "wine", "breast_cancer")
    }
    sets |= {name: (scale(sets[name][0]), sets[name][1]) for name in ("wine", "breast_cancer")}
    blobs, kinds = datasets.make_blobs(1500, random_state=170)
    return sets | {
        "moons": datasets.make_moons(1000, noise=0.08, random_state=SEED),
        "circles": datasets.make_circles(1000, noise=0.05, factor=0.5, random_state=SEED),
        "stretched blobs": (blobs @ [[0.6, -0.6], [-0.4, 0.8]], kinds),
        "unequal blobs": datasets.make_blobs(1500, cluster_std=[1, 2.5, 0.5], random_state=170),
    }


def igraph_of(W):
    upper = sparse.triu(sparse.csr_array(W + W.T), format="coo")
    return ig.Graph(
        W.shape[0], np.transpose(upper.coords).tolist(), edge_attrs={"weight": upper.data}
    )


def hdbscan(cloud):
    """HDBSCAN at its defaults, with its noise as one more cluster."""
    return HDBSCAN(copy=True).fit_predict(cloud)


def automatic_choice():
    """`best` on labelled points, beside Leiden with the best silhouette, and HDBSCAN."""
    totals = []

    def row(name, cloud, truth):
        W = points.umap(cloud)
        scales, graph = mr.find_scales(W, seed=SEED), igraph_of(W)
        random.seed(SEED)
        tried = [
            graph.community_leiden("modularity", "weight", value).membership
            for value in np.geomspace(0.01, 4, 12)
        ]
        leiden = max(
            (labels for labels in tried if max(labels)), key=partial(silhouette_score, cloud)
        )
        ours = scales.best or scales.candidates[0]
        found = ours.membership, mr.multiscale_communities(W, seed=SEED), leiden, hdbscan(cloud)
        totals.append([rand_index(truth, labels) for labels in found])
        return name, "yes" if scales else "no", *(f"{value:.2f}" for value in totals[-1])

    def rows():
        yield from (row(name, *data) for name, data in labelled_points().items())
        yield "mean", "", *(f"{value:.2f}" for value in np.mean(totals, axis=0))

    header = ["points", "a scale", "best", "multiscale", "Leiden by silhouette", "HDBSCAN"]
    table("Automatic choice", header, rows())


def repeatability():
    """The scales of each real graph under five seeds, by their numbers of real communities."""

    def row(name):
        W = real(name).sparse()
        runs = [mr.find_scales(W, seed=seed) for seed in range(SEED, SEED + 5)]
        same = all(
            len(run) == len(runs[0])
            and all(_nearest(scale.membership, run) >= 0.8 for scale in runs[0])
            for run in runs
        )
        shown = dict.fromkeys(
            ", ".join(str(scale.n_real) for scale in run) or "none" for run in runs
        )
        return name, "yes" if same else "no", " / ".join(shown)

    table(
        "Repeatability", ["graph", "the same", "scales"], map(row, sorted(index(), key=str.lower))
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

    def tree_levels(graph):
        tree = mr.community_tree(graph, seed=SEED)
        return [tree.level(depth) for depth in range(1, tree.depth + 1)]

    def row(shape):
        graph, levels = planted.nested(*shape, seed=SEED)
        calls = [partial(mr.find_scales, graph, method, seed=SEED) for method in METHODS]
        cells = []
        for seconds, found in map(timed, [*calls, partial(tree_levels, graph)]):
            counts = ", ".join(str(level.n_communities) for level in found)
            worst = min(_nearest(level, found) for level in levels)
            cells.append(f"{counts}; {worst:.3f}; {duration(seconds)}")
        return f"{len(graph):,}", ", ".join(map(str, np.cumprod(shape[0]))), *cells

    header = ["nodes", "planted", "RB: found; lowest ARI; time", "AFG", "tree"]
    table("Hierarchies", header, map(row, shapes))


def _nearest(level, partitions):
    return max((rand_index(level, partition.membership) for partition in partitions), default=0)


def lfr(n, mixing, degree, smallest, largest, seed):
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


def weak_structure():
    """Levels that some plateau recovers at 0.85 or more, as mixing rises."""
    rising = list(enumerate(np.linspace(0, 1, 8).tolist(), SEED))
    families = {
        "one level": [planted.nested((8,), 150, (6 + 6 * x, 9), seed=s) for s, x in rising],
        "two levels": [
            planted.nested((3, 6), 60, (2 + 5 * x, 5, 9 - 2 * x), seed=s) for s, x in rising
        ],
        "three levels": [
            planted.nested((3, 4, 4), 40, (1 + 3 * x, 4, 5, 9 - 2 * x), seed=s) for s, x in rising
        ],
        "dense, low contrast": [
            planted.nested((3,), 200, (130 + 40 * x, 130), seed=s) for s, x in rising
        ],
        "LFR, 1,500 nodes": [lfr(1500, 0.25 + 0.35 * x, 14, 12, 180, s) for s, x in rising],
        "LFR, 6,000 nodes": [lfr(6000, 0.3 + 0.35 * x, 20, 20, 700, s) for s, x in rising],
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
    """Agreement with the known labels of real graphs, beside Leiden at γ = 1 and Infomap."""

    def row(name):
        W, truth = real(name).sparse(), known_labels(name)
        cells = []
        for method in METHODS:
            scales = mr.find_scales(W, method, seed=SEED)
            best = scales.best
            cells.append(
                f"{_nearest(truth, [best]):.2f} ({best.n_real}); {_nearest(truth, scales):.2f}"
                if best
                else "none"
            )
        others = mr.multiscale_communities(W, seed=SEED), *peers(igraph_of(W))
        cells += [f"{rand_index(truth, labels):.2f} ({max(labels) + 1})" for labels in others]
        return name, len(set(truth)), *cells

    header = [
        "graph",
        "labels",
        "RB: best; nearest scale",
        "AFG",
        "multiscale",
        "Leiden",
        "Infomap",
    ]
    names = ["karate", "dolphins", "football", "primaryschool", "email-Eu-core", "pbmc68k_knn"]
    table("Known labels", header, map(row, names))


def peers(graph):
    """igraph's Leiden to convergence, and one trial of its Infomap."""
    random.seed(SEED)
    leiden = graph.community_leiden("modularity", "weight", n_iterations=-1)
    return leiden.membership, graph.community_infomap("weight", trials=1).membership
