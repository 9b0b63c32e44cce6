import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_multires as mr

from .. import oracles, points, strategies
from ..graphs import Edges, bow, karate, labels_of, pattern


@given(strategies.cases(), strategies.seeds, st.data())
def test_any_count_of_any_small_graph(case, seed, data):
    k = data.draw(st.integers(1, case.edges.n))
    found = mr.k_communities(case.graph(), k, case.method, null_model=case.null_model, seed=seed)
    assert sorted(set(found.membership)) == list(range(k))


@pytest.mark.parametrize("method", ["rb", "afg"])
def test_as_good_as_any_plateau_and_the_best_at_its_own_resolution(method):
    g = karate().igraph()
    profile = mr.sweep(g, method, seed=0)
    for k in {plateau.n_communities for plateau in profile.plateaus}:
        found = mr.k_communities(g, k, method, seed=0)
        value = getattr(found, "resolution" if method == "rb" else "resistance")
        assert found.quality >= profile.with_count(k).quality(value) - 1e-12
    for k in range(1, 7):
        found = mr.k_communities(bow().igraph(), k, seed=0)
        best = oracles.optimum(oracles.rb_matrix(bow().dense(), found.resolution), k)
        assert found.quality == pytest.approx(best)


def test_every_count_of_a_neighbour_graph_without_single_nodes():
    W = points.plain(np.random.default_rng(0).normal(size=(600, 5)))
    for k in range(2, 41):
        sizes = np.bincount(mr.k_communities(W, k, effort="fast", seed=k))
        assert (len(sizes), sizes.min() > 2) == (k, True)


def test_isolated_nodes_and_tiny_components_do_not_make_up_the_count(host):
    G = nx.disjoint_union_all([nx.ring_of_cliques(4, 10), nx.empty_graph(9), nx.path_graph(2)])
    found = labels_of(mr.k_communities(host(Edges.of(G)), 4, seed=0))
    assert (pattern(np.array(found[:40:10])), max(found)) == ("0123", 3)


def test_a_count_out_of_range_and_the_profiles_advice():
    with pytest.raises(ValueError, match="k=7 is more than the graph's 6 nodes"):
        mr.k_communities(bow().sparse(), 7)
    with pytest.raises(LookupError, match=r"k_communities\(G, 3\)"):
        mr.sweep(bow().sparse()).with_count(3)
