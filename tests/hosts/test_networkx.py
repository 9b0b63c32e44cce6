import pickle
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import nx_multires as mr

from ..graphs import bow, pattern


@pytest.mark.parametrize(
    "names",
    [
        ["a", (1, 2), frozenset({3}), 4.5, object(), b"f"],
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)],
        [5, 3, 40, 0, 2, 1],
        [-1, 2**70, 3, 4, 5, 6],
        list(np.arange(6)[::-1]),
    ],
)
def test_nodes_named_by_anything(names):
    G = nx.relabel_nodes(bow().networkx(), dict(enumerate(names)))
    found = mr.rb_communities(G)
    assert found == [set(names[:3]), set(names[3:])]
    assert {type(node) for nodes in found for node in nodes} == set(map(type, names))
    assert mr.rb_quality(G, found) == pytest.approx(5 / 14)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_views_equal_their_copies_and_nothing_is_modified(kind):
    G = kind(nx.les_miserables_graph())
    G.add_edge("Valjean", "Valjean", weight=9)
    views = [
        G.subgraph(list(G)[5:25]),
        G.subgraph(list(G)[3:]),
        nx.restricted_view(G, ["Javert"], []),
        G.to_directed(as_view=True),
        G.to_undirected(as_view=True),
    ]
    before = pickle.dumps(nx.to_dict_of_dicts(G))
    for view in views:
        found = mr.rb_communities(view, seed=0)
        assert found == mr.rb_communities(view.copy(), seed=0)
        assert mr.rb_quality(view, found) == pytest.approx(
            nx.community.modularity(view.copy(), found), abs=1e-12
        )
    assert pickle.dumps(nx.to_dict_of_dicts(G)) == before


@pytest.mark.parametrize(
    "number", [Fraction, Decimal, np.float16, np.longdouble, np.int8, np.array]
)
def test_any_real_number_type(number):
    assert (
        pattern(mr.rb_communities(bow(number(1), number(10)).networkx(), resolution=number(1)))
        == "001122"
    )


def test_weight_attributes():
    G = nx.Graph(bow().pairs)
    G[2][3].update({("flow", 1): 10, "label": "bridge", "unknown": None})
    assert pattern(mr.rb_communities(G, ("flow", 1))) == "001122"
    with pytest.raises(ValueError, match=r"'flow'.*'label', 'unknown', \('flow', 1\)"):
        mr.rb_communities(G, "flow")
    with pytest.raises(TypeError, match=r"edge \(2, 3\).*None"):
        mr.rb_communities(G, "unknown")
    with pytest.raises(TypeError, match="attribute's name or None"):
        mr.rb_communities(G, [1] * 7)


def test_a_view_that_is_not_symmetric_is_read_as_its_copy():
    D = bow().networkx().to_directed()
    D[3][2]["weight"] = 10
    halved = nx.subgraph_view(bow().networkx(), filter_edge=lambda u, v: u < v)
    for view in (D.to_undirected(as_view=True), halved):
        found = mr.rb_communities(view, seed=0)
        assert found == mr.rb_communities(view.copy(), seed=0)
        assert mr.rb_quality(view, found) == pytest.approx(
            nx.community.modularity(view.copy(), found)
        )
