"""Families of graphs without communities, each a function of a size and a seed."""

import networkx as nx
import numpy as np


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
