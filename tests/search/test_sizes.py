"""Limits on the sizes of communities."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nx_multires as mr

from .. import oracles, strategies
from ..graphs import Edges, bow, labels_of, needs_real_graphs, pattern, random_matrix, real


@settings(max_examples=400)
@given(strategies.cases(), strategies.seeds, st.data())
def test_the_optimum_or_a_refusal(case, seed, data):
    n = case.edges.n
    sizes = data.draw(
        st.none() | st.lists(st.sampled_from([1, 1, 2, 3, 1.5]), min_size=n, max_size=n)
    )
    least, most = (
        data.draw(st.sampled_from([0, 0, 2, 3, 4])),
        data.draw(st.sampled_from([None, 2, 3, 4, 6])),
    )
    initial, fixed = (
        data.draw(strategies.labels(n)),
        data.draw(st.sets(st.integers(0, n - 1), max_size=2)),
    )
    cap = data.draw(st.none() | st.integers(2, 4))
    matrix = case.matrix(sizes=sizes)
    best = oracles.optimum(matrix, cap, initial, fixed, sizes, least, most or np.inf)
    options = {"min_size": least, "max_size": most, "node_size": sizes, "max_communities": cap}
    if best == -np.inf:
        with pytest.raises(ValueError, match="_size"):
            case.communities(seed=seed, initial=initial, fixed=fixed, **options)
        return
    found = case.communities(seed=seed, initial=initial, fixed=fixed, **options)
    totals = np.bincount(found, sizes)
    assert least <= totals.min() <= totals.max() <= (most or np.inf)
    assert len(totals) <= (cap or n)
    assert oracles.quality(matrix, found) == pytest.approx(best, abs=1e-10)


@pytest.mark.parametrize(
    "options", [{}, {"effort": "fast"}, {"effort": "thorough"}, {"time_limit": 1e-4}]
)
@pytest.mark.parametrize(("least", "most"), [(0, 15), (60, None), (20, 30), (25, 25)])
def test_the_limits_hold_on_a_larger_graph(least, most, options):
    W = random_matrix(960, 4000, 0, groups=12, mixing=0.2)
    W.resize((1000, 1000))  # Isolated nodes are below any least size.
    found = mr.rb_communities(W, min_size=least, max_size=most, seed=0, **options)
    assert least <= np.bincount(found).min() <= np.bincount(found).max() <= (most or 1000)
    assert mr.rb_quality(W, found) > 0.25


def test_slack_limits_change_nothing(host):
    G = host(Edges.of(nx.les_miserables_graph()))
    assert labels_of(mr.afg_communities(G, min_size=2, max_size=50, seed=0)) == labels_of(
        mr.afg_communities(G, seed=0)
    )


@needs_real_graphs
def test_a_cap_is_optimised_under():
    W = real("PGPgiantcompo").sparse()
    assert mr.rb_quality(W, mr.rb_communities(W, max_size=50, seed=0)) > 0.78


def test_sizes_by_attribute_and_by_name():
    G, g, sizes = bow().networkx(), bow().igraph(), [3, 1, 1, 1, 1, 1]
    G.nodes[0]["cells"], g.vs["cells"] = 3, sizes
    for graph, given_as in (G, "cells"), (g, "cells"), (G, pd.Series(sizes)[::-1]):
        assert pattern(mr.rb_communities(graph, max_size=4, node_size=given_as, seed=0)) == "001222"


@pytest.mark.parametrize("null_model", ["constant", "erdos_renyi"])
def test_a_size_is_a_mass_under_the_uniform_null_models(host, null_model):
    sizes, labels = [3, 1, 2, 1, 4, 1], [0, 0, 0, 1, 1, 1]
    matrix = oracles.rb_matrix(bow().dense(), 0.3, null_model, sizes=sizes)
    quality = mr.rb_quality(
        host(bow()), labels, resolution=0.3, null_model=null_model, node_size=sizes
    )
    assert quality == pytest.approx(oracles.quality(matrix, labels))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_size": 4, "max_size": 3}, "min_size=4 is above max_size=3"),
        ({"min_size": 7}, "sum to 6, too little for one community at min_size=7"),
        ({"min_size": 4, "max_size": 5}, "no number of communities"),
        ({"max_size": 2, "max_communities": 2}, "max_communities=2 can hold at max_size=2"),
        ({"max_size": 2, "node_size": [1, 1, 1, 3, 1, 1]}, "node 3 has the size 3"),
        ({"max_size": 2, "initial": [0] * 6, "fixed": [1, 2, 3]}, "fixed nodes has the size 3"),
        ({"min_size": 3, "initial": range(6), "fixed": [1, 2, 3]}, "the 3 groups of fixed nodes"),
        ({"min_size": 3, "max_size": 3, "node_size": [2] * 6}, "no way was found to pack"),
        ({"max_size": 0}, "max_size must be above 0"),
        ({"node_size": [1, 1, -1, 1, 1, 1]}, "the size of node 2 must be 0 or more"),
        ({"node_size": [1, 1]}, "2 values, but the graph has 6 nodes"),
        ({"node_size": "cells"}, "'cells', which no node has"),
    ],
)
def test_conflicts_are_named(host, options, message):
    with pytest.raises(ValueError, match=message):
        mr.rb_communities(host(bow()), **options)
