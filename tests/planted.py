"""Graphs with planted communities. Each function returns a graph and its levels."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import pdist

import nx_multires as mr

from . import points
from .graphs import planted_levels
from .structureless import any_neighbours


def nested(*shape, seed):
    graph = mr.generators.nested_partition_graph(*shape, seed=seed)
    return graph, planted_levels(graph)


def mixture(n, rng, dimensions=(2, 3, 5, 10, 20, 30)):
    """2 to 8 Gaussians at random places, the closest two 4.5 to 8 deviations apart."""
    count, dimension = rng.integers(2, 9), rng.choice(dimensions)
    while True:
        centres = rng.normal(size=(count, dimension))
        distances = pdist(centres)
        if distances.min() > 0.3 * np.median(distances):
            break
    kind = rng.choice(count, n, p=rng.dirichlet(np.full(count, 5)))
    centres *= rng.choice([4.5, 5, 6, 8]) / distances.min()
    return any_neighbours(rng.normal(centres[kind]), rng), [kind]


def blocks(kind, length, rng, loading=0.7, common=0.0):
    """The correlations of series that load on their group's factor, and on one that all share."""
    series = loading * rng.normal(size=(kind.max() + 1, length))[kind] + common * rng.normal(
        size=length
    )
    return points.correlations(rng.normal(series, np.sqrt(1 - loading**2 - common**2))), [kind]


def groups(sizes, inside, outside, rng):
    """Groups of any sizes. A node has about ``inside`` links in its group, if there is room."""
    sizes = np.asarray(sizes)
    kind, starts, n = np.repeat(np.arange(len(sizes)), sizes), sizes.cumsum() - sizes, sizes.sum()
    # Repeated draws count once, so a small group draws more often.
    draws = -sizes * np.log(1 - np.minimum(inside / (sizes - 1), 0.9)) * sizes / 2
    own = np.repeat(np.arange(len(sizes)), draws.astype(int))
    ends = np.hstack(
        [
            starts[own] + rng.integers(sizes[own], size=(2, len(own))),
            rng.integers(n, size=(2, int(n * outside / 2))),
        ]
    )
    order = rng.permutation(n)
    ends = order[ends[:, ends[0] != ends[1]]]
    arcs = sparse.csr_array((np.ones(ends.shape[1]), ends), shape=(n, n))
    return ((arcs + arcs.T) > 0).astype(float), [kind[np.argsort(order)]]


def cell_types(n, rng):
    """Nine types, of 0.5% to 50% of the points, and 6 or 8 deviations apart. Also the points."""
    shares = np.array([0.5, 0.25, 0.12, 0.06, 0.03, 0.02, 0.01, 0.005, 0.005])
    kind = rng.permutation(np.repeat(np.arange(9), (shares * n).astype(int)))
    centres = rng.normal(size=(9, rng.choice([10, 20, 30])))
    cells = rng.normal(centres[kind] * rng.choice([6, 8]) / pdist(centres).min())
    return [points.plain, points.umap][rng.integers(2)](cells), [kind], cells


def overlapping(n, rng, dimensions=8, count=20, spread=2.2):
    """A neighbour graph as scanpy stores it, of Gaussians whose shares fall as 1, 1/2, 1/3."""
    shares = 1 / np.arange(1, count + 1)
    kind = rng.choice(count, n, p=shares / shares.sum())
    graph = points.umap(rng.normal(spread * rng.normal(size=(count, dimensions))[kind]))
    graph.sort_indices()
    return graph, [kind]


def even_mixture(n, rng):
    """2 to 8 Gaussians in 10 to 30 dimensions, every two of them 4.5 to 8 deviations apart."""
    count = rng.integers(2, 9)
    kind = rng.choice(count, n, p=rng.dirichlet(np.full(count, 5)))
    centres = np.eye(count, rng.choice([10, 20, 30])) * rng.choice([4.5, 5, 6, 8]) / 2**0.5
    return any_neighbours(rng.normal(centres[kind]), rng), [kind]


def drifting(n, layers, rng, groups=4, inside=8, outside=2, drift=0.02):
    """Layers of planted groups. Between two layers, a share of the nodes draw a new group."""
    labels, graphs, truth = rng.integers(groups, size=n), [], []
    for _ in range(layers):
        order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels, minlength=groups)
        first = rng.integers(n, size=int(n * (inside + outside) / 2))
        own = labels[first]
        mate = order[(sizes.cumsum() - sizes)[own] + rng.integers(sizes[own])]
        stays = rng.random(len(first)) < inside / (inside + outside)
        second = np.where(stays, mate, rng.integers(n, size=len(first)))
        ends = np.array([first, second], np.int32)[:, first != second]
        half = sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(n, n))
        graphs.append((half + half.T).sign())
        truth.append(labels)
        labels = np.where(rng.random(n) < drift, rng.integers(groups, size=n), labels)
    return graphs, np.array(truth)
