import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given

from nx_multires.model.labels import singletons
from nx_multires.results.scored_graph import ScoredGraph
from nx_multires.verdict.judgement import tail_probability
from nx_multires.verdict.rewiring import Rewirer

from .. import strategies
from ..graphs import random_matrix


def rewired(graph, seed=0, coarser=None, finer=None, null_model="configuration"):
    network = ScoredGraph.of(graph, "weight", "rb", null_model).method.network
    coarser = np.zeros(network.n, np.uint32) if coarser is None else coarser
    rewirer = Rewirer(network, coarser, singletons(network.n) if finer is None else finer)
    return network.arcs.toarray(), rewirer.draw(seed, np.zeros(1, np.uint8)).arcs.toarray()


@given(strategies.graphs(), strategies.seeds)
def test_nulls_keep_degrees_signs_reciprocity_and_weights(edges, seed):
    assume((edges.dense() * (1 - np.eye(edges.n))).any())
    real, null = rewired(edges.igraph(), seed)
    assert sorted(real.ravel()) == sorted(null.ravel())
    assert not null.diagonal().any()
    assert edges.directed or (null == null.T).all()
    for kept in (lambda W: W > 0, lambda W: W < 0, lambda W: W.T > 0, lambda W: W * W.T != 0):
        assert (kept(real).sum(axis=1) == kept(null).sum(axis=1)).all()


def test_sparse_and_complete_graphs_both_mix():
    weights = np.random.default_rng(0).exponential(size=(60, 60))
    for W in (random_matrix(300, 1500, 0), weights + weights.T):
        real, null = rewired(W)
        assert np.mean((real == null)[real != 0]) < 0.15
        assert np.corrcoef(real.sum(axis=0), null.sum(axis=0))[0, 1] > 0.4


def test_a_tree_stays_a_tree():
    real, null = rewired(nx.random_labeled_tree(300, seed=0))
    assert nx.is_tree(nx.Graph(null))
    assert np.mean((real == null)[real != 0]) < 0.5


def test_sides_are_kept():
    _, null = rewired(nx.davis_southern_women_graph(), null_model="bipartite")
    assert not null[:18, :18].any()
    assert not null[18:, 18:].any()


def test_known_scales_are_kept():
    nodes = np.arange(120, dtype=np.uint32)
    real, null = rewired(nx.gnm_random_graph(120, 1500, seed=0), 0, nodes // 40, nodes // 10)
    inside, blocks = np.equal.outer(nodes // 10, nodes // 10), np.eye(3)[nodes // 40]
    assert (real[inside] == null[inside]).all()
    assert real @ blocks == pytest.approx(null @ blocks)
    assert np.mean((real == null)[~inside & (real != 0)]) < 0.4


def test_the_tail_probability_is_uniform_for_normal_qualities():
    method, rng = (
        ScoredGraph.of(random_matrix(5000, 50_000, 0), "weight", "rb").method,
        np.random.default_rng(0),
    )
    draws = rng.normal(0.3, 0.01, (20_000, 9))
    p = np.array([tail_probability(method, 1, row[0], row[1:]) for row in draws])
    assert [np.mean(p <= level) for level in (0.01, 0.05, 0.5)] == pytest.approx(
        [0.01, 0.05, 0.5], rel=0.1, abs=0.005
    )
    # Nulls that all agree do not make a lead of a tenth of a link significant.
    assert tail_probability(method, 1, 0.3 + 1e-6, np.full(8, 0.3)) > 0.4
