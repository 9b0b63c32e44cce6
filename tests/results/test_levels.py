"""Verdicts and trees as tables, as attributes and as files."""

import json

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_multires as mr
from nx_multires.search.annealer import Annealer

from ..graphs import bow

SEARCHES = [mr.find_scales, mr.community_tree]


@pytest.fixture
def nested():
    G = nx.Graph(mr.generators.nested_partition_graph((4, 4), 16, (1, 4, 13), seed=0).edges)
    return nx.relabel_nodes(G, "n{}".format)


@pytest.mark.parametrize("search", SEARCHES)
def test_nodes_by_name_in_every_host(search, nested):
    table = search(nested, seed=0).nodes()
    assert (list(table.index), list(table)) == (list(nested), ["community_4", "community_16"])
    named = ig.Graph.from_networkx(nested, vertex_attr_hashable="name")
    for G in named, nx.to_pandas_adjacency(nested):
        pd.testing.assert_frame_equal(search(G, seed=0).nodes(), table)


@pytest.mark.parametrize("search", SEARCHES)
def test_an_annotated_graph_writes_to_every_format(search, nested, tmp_path):
    result = search(nested, seed=0)
    result.annotate(nested, "level")
    expected = result.nodes()["community_16"].to_dict()
    for name in "graphml", "gexf", "gml":
        getattr(nx, f"write_{name}")(nested, tmp_path / name)
        assert dict(getattr(nx, f"read_{name}")(tmp_path / name).nodes(data="level_16")) == expected
    assert '"level_4": 3' in json.dumps(nx.adjacency_data(nested))

    part = ig.Graph.TupleList(list(nested.edges)[:50])
    result.annotate(part)
    assert part.vs["community_16"] == [expected[name] for name in part.vs["name"]]


def test_annotating_by_position_and_refusals(nested):
    result = mr.find_scales(nx.to_scipy_sparse_array(nested), seed=0)
    result.annotate(nested)
    assert [c for _, c in nested.nodes(data="community_4")] == result[0].membership.tolist()
    other = nx.Graph([("n0", "stranger")])
    with pytest.raises(ValueError, match="'stranger' is not in the result"):
        mr.find_scales(nested, seed=0).annotate(other)
    assert not other.nodes["n0"]
    with pytest.raises(TypeError, match=r"use nodes\(\)"):
        result.annotate(np.eye(256))


def test_layers_as_a_table_and_as_attributes(nested):
    G = mr.Multislice([nested, nested.copy()])
    scales = mr.find_scales(G, seed=0)
    scales.annotate(G)
    assert G.graphs[1].nodes["n7"]["community_16"] == scales.nodes().loc[("n7", 1), "community_16"]


def everything(result):
    if isinstance(result, mr.CommunityTree):
        return repr(result), result.to_pandas().to_csv(), result.nodes().sort_index().to_csv()
    names = result.nodes().index
    scales = [
        (s.reason, s.stability, s.p_value, dict(zip(names, s.confidence, strict=True)))
        for s in [*result, *result.candidates]
    ]
    return repr(result), repr(result.profile), result.nodes().sort_index().to_csv(), scales


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("kind", [lambda G: G, lambda G: mr.Multiplex([G, G])])
def test_a_file_reopens_whole_in_another_node_order(search, kind, nested, tmp_path, monkeypatch):
    result, path = search(kind(nested), seed=0), tmp_path / "result"
    result.save(path)
    monkeypatch.delattr(Annealer, "run")
    for G in nested, nx.Graph(sorted(nested.edges)), nx.Graph(list(nested.edges)[::-1]):
        loaded = type(result).load(path, kind(G))
        assert everything(loaded) == everything(result)
        loaded.save(path)
    with pytest.raises(ValueError, match="another graph"):
        type(result).load(path, kind(nx.Graph(list(nested.edges)[1:])))


@pytest.mark.parametrize("G", [nx.ring_of_cliques(5, 6), nx.gnm_random_graph(40, 200, seed=0)])
def test_integers_that_an_edge_list_made_text(G, tmp_path):
    scales = mr.find_scales(G, seed=0)
    scales.save(tmp_path / "scales")
    nx.write_edgelist(G, tmp_path / "edges")
    again = nx.read_edgelist(tmp_path / "edges")
    loaded = mr.Scales.load(tmp_path / "scales", again)
    assert loaded.reason == scales.reason
    assert loaded.nodes().rename(int).sort_index().equals(scales.nodes())
    with pytest.raises(ValueError, match="holds an nx-multires verdict, not a tree"):
        mr.CommunityTree.load(tmp_path / "scales", G)


def test_sides_and_copies_follow_the_names(tmp_path):
    B = nx.davis_southern_women_graph()
    turned = nx.Graph([edge[::-1] for edge in B.edges][::-1])
    cases = (
        (B, turned, "bipartite"),
        (mr.Multislice([B, B]), mr.Multislice([turned, B]), "constant"),
    )
    for G, other, null_model in cases:
        profile = mr.sweep(G, null_model=null_model, seed=0)
        profile.save(tmp_path / "profile")
        loaded = mr.Profile.load(tmp_path / "profile", other)
        assert [p.communities for p in loaded.plateaus] == [p.communities for p in profile.plateaus]


def test_a_summary_agrees_with_networkx():
    G = nx.les_miserables_graph()
    G.add_edge("Valjean", "Valjean", weight=5)
    communities = mr.rb_communities(G, seed=0)
    table = mr.summary(G, communities)
    for row, nodes in zip(table.itertuples(), communities, strict=True):
        assert (row.size, row.internal_weight) == (len(nodes), G.subgraph(nodes).size("weight"))
        assert row.conductance == pytest.approx(nx.conductance(G, nodes, weight="weight"))
    assert ["Valjean"] in [hubs[:1] for hubs in table.hubs]


def test_a_summary_keeps_labels_in_any_host(host):
    table = mr.summary(host(bow(2.5)), list("yyyxxx"))
    assert table.to_dict("index")["x"] == {
        "size": 3,
        "internal_weight": 7.5,
        "conductance": pytest.approx(1 / 7),
        "hubs": [3, 4, 5],
    }
    assert mr.summary(bow().networkx().to_directed(), [0] * 6).internal_weight.tolist() == [14]
    assert mr.summary(nx.Graph(), []).empty


def test_the_matrix_is_drawn_in_blocks_and_names_stay_text(tmp_path):
    names = ["$5", r"$\bad{$", "a_b", "$x$", "%", "é"]
    G = nx.relabel_nodes(bow().networkx(), dict(enumerate(names)))
    ax = mr.plot_matrix(G, [0, 1, 0, 1, 0, 1])
    ax.figure.savefig(tmp_path / "matrix.png")
    assert [label.get_text() for label in ax.get_yticklabels()] == names[::2] + names[1::2]
    order = [0, 2, 4, 1, 3, 5]
    assert (ax.images[0].get_array().filled(0) == bow().dense()[np.ix_(order, order)]).all()


@pytest.mark.parametrize(
    "G", [nx.Graph(), nx.empty_graph(3), nx.path_graph(5000), -np.ones((3, 3))]
)
def test_any_matrix_can_be_drawn(G):
    ax = mr.plot_matrix(G, np.arange(len(G)) // 1000)
    ax.figure.canvas.draw()
    assert all(max(image.get_array().shape) <= 400 for image in ax.images)
