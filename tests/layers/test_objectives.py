"""The qualities of layers, and their optima, against the formulas."""

from unittest import mock

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_multires as mr
from nx_multires.model import coupling, layered_potts

from .. import oracles, planted, strategies
from ..graphs import karate

NULL_MODELS = st.sampled_from(["configuration"] * 2 + ["erdos_renyi", "constant", "asymmetric"])
OMEGAS = st.sampled_from([0, 0.1, 0.5, 1, 4])


def drawn_layers(data, sizes, n):
    """Return NetworkX graphs on some of n nodes each, their matrices and their nodes."""
    members = [data.draw(st.permutations(range(n)))[:size] for size in sizes]
    edges = [data.draw(strategies.graphs(n=size)) for size in sizes]
    graphs = [
        nx.relabel_nodes(layer.networkx(), dict(enumerate(nodes)))
        for layer, nodes in zip(edges, members, strict=True)
    ]
    return graphs, [layer.dense() for layer in edges], members


def check(G, nodes, matrix, objective, data):
    labels = data.draw(strategies.labels(len(nodes)))
    quality = mr.rb_quality(G, dict(zip(nodes, labels, strict=True)), **objective)
    assert quality == pytest.approx(oracles.quality(matrix, labels), abs=1e-10)
    found = mr.rb_communities(G, seed=data.draw(strategies.seeds), **objective)
    assert mr.rb_quality(G, found, **objective) == pytest.approx(oracles.optimum(matrix), abs=1e-8)


@settings(max_examples=300)
@given(strategies.RESOLUTIONS, NULL_MODELS, st.sampled_from([0, 99]), st.data())
def test_multiplex(resolution, null_model, most_dense, data):
    n = data.draw(st.integers(2, 8))
    sizes = [n, *data.draw(st.lists(st.integers(1, n), max_size=3))]
    graphs, layers, members = drawn_layers(data, sizes, n)
    weights = [data.draw(st.sampled_from([1, 1, 3, 0.2, 0, -1])) for _ in sizes]
    matrix = oracles.multiplex_matrix(layers, members, n, weights, resolution, null_model)
    objective = {"resolution": resolution, "null_model": null_model}
    with mock.patch.object(layered_potts, "MOST_DENSE", most_dense):
        check(mr.Multiplex(graphs, weights), range(n), matrix, objective, data)


@settings(max_examples=300)
@given(
    strategies.RESOLUTIONS,
    NULL_MODELS,
    st.sampled_from(["time", "all", "field", "matrix"]),
    st.data(),
)
def test_multislice(resolution, null_model, kind, data):
    sizes = data.draw(st.sampled_from([[4, 4], [3, 2, 3], [2, 2, 2, 2], [3, 4], [1, 3, 1, 3], [5]]))
    graphs, layers, members = drawn_layers(data, sizes, max(sizes) + data.draw(st.integers(0, 1)))
    apart, given_as = (
        abs(np.subtract.outer(range(len(sizes)), range(len(sizes)))),
        data.draw(OMEGAS),
    )
    omega = given_as * (apart == 1 if kind == "time" else apart > 0)
    if kind == "matrix":
        upper = np.triu([[data.draw(OMEGAS) for _ in sizes] for _ in sizes], 1)
        omega = given_as = upper + upper.T
    copies = [(node, layer) for layer, nodes in enumerate(members) for node in nodes]
    matrix = oracles.multislice_matrix(layers, members, omega, resolution, null_model)
    objective = {"resolution": resolution, "null_model": null_model}
    with mock.patch.object(coupling, "MOST_LINKS", 0 if kind == "field" else 99):
        check(mr.Multislice(graphs, given_as, kind == "time"), copies, matrix, objective, data)


def test_one_layer_or_no_coupling_is_the_single_graph():
    W = karate().sparse()
    alone = mr.rb_quality(W, mr.rb_communities(W, seed=0))
    for G in mr.Multiplex([W]), mr.Multislice([W]), mr.Multislice([W, 3 * W], 0):
        assert mr.rb_quality(G, mr.rb_communities(G, seed=0)) == pytest.approx(alone)


def test_bipartite_layers_and_masses():
    B = nx.davis_southern_women_graph()
    found = mr.rb_communities(B, null_model="bipartite", seed=0)
    for options in (
        {"null_model": "bipartite"},
        {"null_model": "constant", "node_size": range(1, 33)},
    ):
        alone = mr.rb_quality(B, found, **options)
        assert mr.rb_quality(mr.Multiplex([B, B]), found, **options) == pytest.approx(alone)


@pytest.mark.parametrize("omega", [0.01, 0.1, 2])
def test_a_field_does_as_well_as_a_link_for_each_pair(omega):
    graphs, _ = planted.drifting(100, 30, np.random.default_rng(0), inside=5, outside=3)
    G = mr.Multislice(graphs, omega, ordered=False)
    by_field = mr.rb_communities(G, seed=0)
    with mock.patch.object(coupling, "MOST_LINKS", 99):
        by_links = mr.rb_communities(G, seed=0)
        assert mr.rb_quality(G, by_field) > mr.rb_quality(G, by_links) - 0.002
