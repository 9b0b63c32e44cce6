"""Families of graphs without communities, each a function of a size and a seed."""

from itertools import combinations

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.signal import lfilter
from scipy.spatial import Delaunay, KDTree
from scipy.spatial.distance import pdist, squareform

from . import points
from .graphs import Edges, random_matrix


def _weighted(graph, seed, draw):
    weights = draw(np.random.default_rng(seed), graph.number_of_edges())
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights.tolist(), strict=True)), "weight")
    return graph


def _random(n, degree, seed, directed=False):
    return nx.gnm_random_graph(n, int(n * degree / 2), seed, directed)


def _heavy_tailed(n, seed):
    degrees = np.minimum(2 * (1 + np.random.default_rng(seed).pareto(1.5, n)), n**0.7)
    return nx.expected_degree_graph(degrees, seed, selfloops=False)


def _reciprocal(n, seed):
    graph = _random(n, 4, seed).to_directed()
    graph.add_edges_from(_random(n, 2, seed + 1, directed=True).edges)
    return graph


FAMILIES = {
    "Erdős–Rényi, degree 2 to 3": lambda n, seed: _random(n, 2 + seed % 3 / 2, seed),
    "Erdős–Rényi, degree 4 to 16": lambda n, seed: _random(n, 4 + seed % 13, seed),
    "regular": lambda n, seed: nx.random_regular_graph(3 + seed % 4, n + n % 2, seed),
    "heavy-tailed": _heavy_tailed,
    "Barabási–Albert": lambda n, seed: nx.barabasi_albert_graph(n, 1 + seed % 3, seed),
    "weights over orders of magnitude": lambda n, seed: _weighted(
        _random(n, 3 + seed % 8, seed), seed, lambda rng, m: rng.lognormal(0, 1 + seed % 3, m)
    ),
    "complete, random weights": lambda n, seed: _weighted(
        nx.complete_graph(min(n, 30 + n // 10)), seed, lambda rng, m: rng.exponential(1, m)
    ),
    "signed": lambda n, seed: _weighted(
        _random(n, 6, seed), seed, lambda rng, m: rng.normal(0.5, 1, m)
    ),
    "directed": lambda n, seed: _random(n, 3 + seed % 8, seed, directed=True),
    "directed, mostly reciprocal": _reciprocal,
}


def _rng_family(make):
    """Turn a function of a size and a generator into one of a size and a seed."""
    return lambda n, seed: make(n, np.random.default_rng(seed))


def _seed(rng):
    return int(rng.integers(2**30))


def _cloud(n, rng, dimensions):
    shape = n, rng.choice(dimensions)
    return rng.normal(size=shape) if rng.random() < 0.5 else rng.random(shape)


def _count(rng):
    return int(rng.choice([10, 15, 15, 20, 30]))


def any_neighbours(cloud, rng):
    """A neighbour graph of a random kind, with 10 to 30 neighbours."""
    kinds = [points.plain, points.umap, points.umap, points.directed, points.shared]
    return kinds[rng.integers(5)](cloud, _count(rng))


def _neighbours(kind, dimensions):
    return lambda n, rng: kind(_cloud(n, rng, dimensions), _count(rng))


def _stretched(n, rng):
    cloud = rng.normal(size=(n, rng.choice([2, 5, 20])))
    cloud[:, :2] *= rng.choice([3, 10]), rng.choice([1, 2])
    return any_neighbours(cloud, rng)


def _trajectory(n, rng):
    phases, dimensions = np.outer(rng.random(n), [2, 4, 6]), rng.choice([3, 10, 20])
    curve = np.hstack([np.sin(phases), np.cos(phases)]) @ rng.normal(size=(6, dimensions))
    return any_neighbours(rng.normal(curve / dimensions**0.5, rng.choice([0.02, 0.05, 0.15])), rng)


def _geometric(n, rng):
    tree = KDTree(rng.random((n, rng.choice([2, 2, 3]))))
    radius = np.median(tree.query(tree.data, rng.choice([7, 9, 13, 21]))[0][:, -1])
    return Edges(n, tree.query_pairs(radius, output_type="ndarray")).sparse()


def _square_lattice(n, rng):
    rows = int((n / rng.choice([1, 2, 6])) ** 0.5)
    return nx.grid_2d_graph(rows, n // rows)


def coauthorship(authors, papers, rng):
    """Papers by 2 to 5 authors, drawn at random."""
    graph = nx.empty_graph(authors, nx.MultiGraph if rng.random() < 0.5 else nx.Graph)
    for _ in range(papers):
        graph.add_edges_from(
            combinations(rng.choice(authors, rng.integers(2, 6), False).tolist(), 2)
        )
    return graph


def _one_factor(n, rng, most=0.8):
    loadings, length = rng.uniform(0.25 * most, most, (min(n, 600), 1)), rng.choice([30, 100, 400])
    noise = rng.normal(size=(len(loadings), length))
    return points.correlations(
        loadings * rng.normal(size=length) + np.sqrt(1 - loadings**2) * noise
    )


def _drifting_series(n, rng):
    series, memory = rng.normal(size=(min(n, 600), 200)), rng.choice([0.5, 0.9, 0.98])
    return points.correlations(lfilter([1], [1, -memory], series, axis=0))


def _with_shortcuts(n, rng):
    W = points.plain(_cloud(n, rng, [1, 2, 5]), _count(rng))
    return W + random_matrix(n, int(W.nnz * rng.choice([0.05, 0.2])), _seed(rng))


# The constants of the verdict were settled on these, and on the families above.
CONTINUA = {
    name: _rng_family(make)
    for name, make in {
        "neighbours on a line": lambda n, rng: any_neighbours(_cloud(n, rng, [1]), rng),
        "neighbours in the plane": _neighbours(points.plain, [2]),
        "the same, with UMAP's weights": _neighbours(points.umap, [2]),
        "neighbours in 3 to 5 dimensions": lambda n, rng: any_neighbours(
            _cloud(n, rng, [3, 4, 5]), rng
        ),
        "neighbours in 10 to 50 dimensions": _neighbours(points.plain, [10, 20, 50]),
        "UMAP's weights in 10 to 50 dimensions": _neighbours(points.umap, [10, 30, 50]),
        "directed neighbours": _neighbours(points.directed, [2, 3, 10]),
        "shared neighbours": _neighbours(points.shared, [2, 3, 10, 30]),
        "stretched Gaussians": _stretched,
        "trajectories": _trajectory,
        "random geometric": _geometric,
        "open square lattices": _square_lattice,
        "small worlds": lambda n, rng: nx.watts_strogatz_graph(
            n, int(rng.choice([4, 6, 8, 12])), rng.choice([0.01, 0.05, 0.1, 0.3]), _seed(rng)
        ),
        "triadic closure": lambda n, rng: nx.powerlaw_cluster_graph(
            n, int(rng.choice([2, 3, 5])), rng.choice([0.3, 0.5, 0.9]), _seed(rng)
        ),
        "random co-authorship": lambda n, rng: coauthorship(
            n, int(n * rng.choice([0.5, 0.8, 1.5])), rng
        ),
        "correlations of noise": lambda n, rng: _one_factor(n, rng, 0),
        "correlations with one factor": _one_factor,
        "correlations along a chain": _drifting_series,
        "neighbours with random shortcuts": _with_shortcuts,
    }.items()
}


def _counts(n, rng):
    """Negative binomial counts of 500 genes, normalised and reduced as scanpy does."""
    means = np.outer(rng.lognormal(0, 0.4, n), rng.lognormal(-0.5, 1.3, 500))
    counts = rng.poisson(rng.gamma(5, means / 5))
    logs = np.log1p(counts / counts.sum(axis=1, keepdims=True) * np.median(counts.sum(axis=1)))
    return any_neighbours(points.components(logs, rng.choice([10, 30])), rng)


def _swiss_roll(n, rng):
    angle = np.sqrt(rng.uniform(22, 200, n))
    return any_neighbours(
        np.c_[angle * np.cos(angle), angle * np.sin(angle), 21 * rng.random(n)], rng
    )


def _sphere(n, rng):
    cloud = rng.normal(size=(n, rng.choice([2, 3, 4])))
    return any_neighbours(cloud / np.linalg.norm(cloud, axis=1, keepdims=True), rng)


def _mutual(n, rng):
    arcs = points.directed(_cloud(n, rng, [2, 5, 10]), _count(rng))
    return arcs.minimum(arcs.T)


def _delaunay(n, rng):
    indptr, indices = Delaunay(_cloud(n, rng, [2, 3])).vertex_neighbor_vertices
    return sparse.csr_array((np.ones(len(indices)), indices, indptr))


def _other_lattice(n, rng):
    side = int(n**0.5)
    graph = [
        lambda: nx.triangular_lattice_graph(side, 2 * side),
        lambda: nx.hexagonal_lattice_graph(side, side // 2),
        lambda: nx.grid_graph([round(n ** (1 / 3))] * 3),
    ][rng.integers(3)]()
    return _weighted(graph, _seed(rng), lambda rng, m: rng.uniform(0.5, 1.5, m))


def _field(n, rng):
    """Series at places in a square, whose correlations fall with distance, and a common factor."""
    places, reach = rng.random((min(n, 500), 2)), rng.choice([0.1, 0.3])
    mixing = np.linalg.cholesky(np.exp(-squareform(pdist(places)) / reach))
    common = rng.choice([0, 0.7]) * rng.normal(size=300)
    return points.correlations(mixing @ rng.normal(size=(len(places), 300)) + common)


def _full_kernel(n, rng):
    squared = squareform(pdist(_cloud(min(n, 500), rng, [1, 2, 10]), "sqeuclidean"))
    return np.exp(-squared / np.quantile(squared, rng.choice([0.03, 0.2]))) - np.eye(len(squared))


def _hyperbolic(n, rng):
    """Nodes on a circle, whose reach has a heavy tail."""
    n = min(n, 2000)
    angle, reach = rng.random((n, 1)), 1 + rng.pareto(rng.choice([1.5, 2.5]), (n, 1))
    distance = 0.5 - abs(0.5 - abs(angle - angle.T))
    linked = rng.random((n, n)) < 1 / (
        1 + (n * distance / (reach * reach.T)) ** rng.choice([1.5, 3])
    )
    return Edges(n, np.argwhere(np.triu(linked, 1))).sparse()


def _documents(n, rng):
    """Texts on one topic, joined by the cosine of their weighted counts of words."""
    lengths = rng.lognormal(4, 0.5, (min(n, 4000), 1))
    counts = rng.poisson(lengths / (7 * np.arange(1, 601)))
    weighted = counts * np.log(len(counts) / (1 + np.count_nonzero(counts, axis=0)))
    return any_neighbours(weighted / np.linalg.norm(weighted, axis=1, keepdims=True), rng)


# These played no part in settling the constants.
HELD_OUT = {
    name: _rng_family(make)
    for name, make in {
        "counts of one cell type": _counts,
        "Swiss rolls": _swiss_roll,
        "circles and spheres": _sphere,
        "heavy-tailed clouds": lambda n, rng: any_neighbours(
            rng.normal(size=(n, rng.choice([2, 5, 20]))) / rng.gamma(2, size=(n, 1)) ** 0.5, rng
        ),
        "Gaussian kernels": _neighbours(points.gaussian_kernel, [2, 5, 20]),
        "mutual neighbours": _mutual,
        "Delaunay graphs": _delaunay,
        "other lattices, weighted": _other_lattice,
        "Kleinberg's small worlds": lambda n, rng: nx.navigable_small_world_graph(
            int(min(n, 1600) ** 0.5), int(rng.integers(1, 3)), seed=_seed(rng)
        ),
        "Waxman graphs": lambda n, rng: nx.waxman_graph(min(n, 1500), 0.8, 0.04, seed=_seed(rng)),
        "correlations of a smooth field": _field,
        "Gaussian kernels on all pairs": _full_kernel,
        "thresholded correlations": lambda n, rng: np.maximum(_one_factor(n, rng) - 0.3, 0),
        "hyperbolic graphs": _hyperbolic,
        "documents on one topic": _documents,
    }.items()
}
