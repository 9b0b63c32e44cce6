import igraph as ig
import numpy as np
import pandas as pd
import pytest

import nx_multires as mr

from ..graphs import bow, pattern


@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series, iter])
def test_weights_as_a_sequence(form):
    found = mr.rb_communities(bow().igraph(), form([1] * 6 + [10]))
    assert isinstance(found, ig.VertexClustering)
    assert (pattern(found), found.q) == ("001122", pytest.approx(5 / 32))


def test_a_sequence_of_the_wrong_length():
    with pytest.raises(ValueError, match="2 values, but the graph has 7 edges"):
        mr.rb_communities(bow().igraph(), [1, 2])


def test_the_result_records_its_objective():
    g = bow().igraph()
    found = mr.afg_communities(g, resistance=1)
    assert (found.q, found.quality, found.resistance) == pytest.approx((5 / 14, 0.4, 1))
    assert "2 clusters" in str(found)
    assert mr.rb_communities(bow(1, -7).igraph()).q == pytest.approx(0.5)


def test_vertices_by_name():
    g = bow().igraph()
    g.vs["name"] = list("abcdef")
    found = mr.rb_communities(g, initial=[set("ab"), set("cdef")], fixed=["a", "c"], seed=0)
    assert pattern(found) == "001222"


@pytest.mark.parametrize(("method", "value"), [("rb", 1), ("afg", 0)])
def test_a_graph_edited_after_the_call(method, value):
    g = bow().igraph()
    first, second = (mr.sweep(g, method, weight=None, seed=0).at(value) for _ in range(2))
    g.add_edges([(0, 5), (1, 4)])
    resolution = first.value if method == "rb" else 1
    assert first.communities.q == pytest.approx(6 / 7 - resolution / 2)
    g.add_vertex()
    with pytest.raises(ValueError, match="edited since"):
        _ = second.communities
