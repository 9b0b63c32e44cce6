"""Graphs for tests and benchmarks, in every host."""

import json
import os
from pathlib import Path
from typing import NamedTuple

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import sparse

FOLDER = os.environ.get("NX_MULTIRES_GRAPHS")
needs_real_graphs = pytest.mark.skipif(not FOLDER, reason="NX_MULTIRES_GRAPHS is not set")


class Edges(NamedTuple):
    """A graph as a list of edges, an undirected edge once."""

    n: int
    pairs: list
    weights: list | None = None
    directed: bool = False

    def networkx(self):
        simple = len({pair if self.directed else frozenset(pair) for pair in self.pairs}) == len(
            self.pairs
        )
        kinds = [[nx.MultiGraph, nx.Graph], [nx.MultiDiGraph, nx.DiGraph]]
        graph = nx.empty_graph(self.n, kinds[self.directed][simple])
        if self.weights is None:
            graph.add_edges_from(self.pairs)
        else:
            graph.add_weighted_edges_from(
                (*pair, w) for pair, w in zip(self.pairs, self.weights, strict=True)
            )
        return graph

    def igraph(self):
        attributes = {} if self.weights is None else {"weight": self.weights}
        return ig.Graph(self.n, self.pairs, self.directed, edge_attrs=attributes)

    def sparse(self):
        ends = np.array(self.pairs, np.int32).reshape(-1, 2)
        weights = np.ones(len(ends)) if self.weights is None else np.array(self.weights, float)
        matrix = sparse.csr_array((weights, ends.T), shape=(self.n, self.n))
        return matrix if self.directed else matrix + matrix.T

    def dense(self):
        return self.sparse().toarray()

    @classmethod
    def of(cls, graph):
        graph = nx.convert_node_labels_to_integers(graph)
        weights = [w for *_, w in graph.edges(data="weight")] if nx.is_weighted(graph) else None
        return cls(len(graph), list(graph.edges()), weights, graph.is_directed())


HOSTS = [Edges.networkx, Edges.igraph, Edges.sparse, Edges.dense]


def index():
    return json.loads((Path(FOLDER) / "index.json").read_text())


def real(name):
    with np.load(Path(FOLDER) / f"{name}.npz") as data:
        pairs = list(zip(data["src"].tolist(), data["dst"].tolist(), strict=True))
        weights = data["weight"].astype(float).tolist() if "weight" in data else None
        return Edges(int(data["n"]), pairs, weights, bool(data["directed"]))


def known_labels(name, array="labels"):
    with np.load(Path(FOLDER) / f"{name}.npz") as data:
        return data[array]


def real_points(name):
    with np.load(Path(FOLDER) / "points" / f"{name}.npz") as data:
        return data["X"], data["labels"]


def bow(w=1, bridge=None):
    """Two triangles joined by the edge 2-3."""
    pairs = [(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5), (2, 3)]
    return Edges(6, pairs, [w] * 6 + [w if bridge is None else bridge])


def karate():
    return Edges.of(nx.karate_club_graph())._replace(weights=None)


def random_matrix(n, edges, seed, groups=1, mixing=1.0):
    """A large graph, made quickly, in which a share ``1 - mixing`` of edges stay in a group."""
    rng, size = np.random.default_rng(seed), n // groups
    u = rng.integers(size * groups, size=edges, dtype=np.int32)
    near = u - u % size + rng.integers(size, size=edges, dtype=np.int32)
    v = np.where(rng.random(edges) < mixing, rng.integers(n, size=edges, dtype=np.int32), near)
    names = rng.permutation(n).astype(np.int32)
    matrix = sparse.csr_array((np.ones(edges), (names[u], names[v])), shape=(n, n))
    return matrix + matrix.T


def planted_levels(graph):
    return [[level for _, level in graph.nodes(data=name)] for name in graph.nodes[0]]


def labels_of(result):
    """Any host's result as a list of labels, for nodes named 0, 1, and so on."""
    if isinstance(result, list):
        label = {node: number for number, nodes in enumerate(result) for node in nodes}
        return [label[node] for node in range(len(label))]
    return [int(label) for label in getattr(result, "membership", result)]


def pattern(result):
    """A result as a string such as ``000111``, numbered by first use."""
    labels = labels_of(result)
    order = list(dict.fromkeys(labels))
    return "".join(np.base_repr(order.index(label), 36) for label in labels)


def rand_index(first, second):
    """The adjusted Rand index, by igraph."""
    first, second = (
        np.unique(labels, return_inverse=True)[1].tolist() for labels in (first, second)
    )
    return ig.compare_communities(first, second, "adjusted_rand")


def matched(truth, labels):
    """The share of true groups that some community matches at a Jaccard index of 0.75."""
    truth, labels = (np.unique(one, return_inverse=True)[1] for one in (truth, labels))
    both = sparse.coo_array((np.ones(len(truth)), (truth, labels)))
    both.sum_duplicates()
    either = np.bincount(truth)[both.row] + np.bincount(labels)[both.col] - both.data
    return np.sum(both.data / either >= 0.75) / (truth.max() + 1)
