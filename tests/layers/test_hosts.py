"""Layers through each host, and through the long calls."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_multires as mr

from .. import planted
from ..graphs import bow, rand_index

# f leaves, g arrives, c changes sides, and the nodes come in another order.
DAYS = [
    nx.Graph(["ab", "bc", "ac", "de", "ef", "df"]),
    nx.Graph(["ed", "cd", "ce", "ab", "bg", "ag"]),
]
KINDS = [mr.Multiplex, mr.Multislice]


def as_igraph(G):
    return ig.Graph.from_networkx(G, vertex_attr_hashable="name")


def test_a_multislice_comes_back_in_each_hosts_form():
    def solved(convert):
        G = mr.Multislice(map(convert, DAYS), 0.5)
        found = mr.rb_communities(G, seed=0)
        assert mr.rb_quality(G, found) == pytest.approx((12 + 0.5 * 8) / (24 + 0.5 * 10))
        assert mr.rb_quality(G, mr.rb_communities(G, initial=found)) == mr.rb_quality(G, found)
        return found

    first, second = solved(nx.Graph)
    assert first == {(node, 0) for node in "abc"} | {(node, 1) for node in "abg"}
    assert second == {(node, 0) for node in "def"} | {(node, 1) for node in "cde"}
    assert [day.membership for day in solved(as_igraph)] == [[0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0]]
    table = [[0, 0, 0, 1, 1, 1, -1], [0, 0, 1, 1, 1, -1, 0]]
    assert solved(nx.to_pandas_adjacency).tolist() == table


def test_a_multiplex_comes_back_in_each_hosts_form():
    def solved(convert):
        G = mr.Multiplex(map(convert, DAYS), [1, 3])
        found = mr.rb_communities(G, seed=0)
        assert mr.rb_quality(G, found) == pytest.approx((0.5 * 3 + 1 / 9) / 4)
        return found

    assert solved(nx.Graph) == [set("cdef"), set("abg")]
    assert solved(nx.to_pandas_adjacency).tolist() == [1, 1, 0, 0, 0, 0, 1]
    clustering = solved(as_igraph)
    assert clustering.graph.vs[clustering[1]]["name"] == list("abg")


def test_a_stack_of_matrices_with_fixed_copies_and_a_limit():
    G = mr.Multislice(np.array([bow().dense()] * 2), 0.1)
    initial, fixed = np.array([[0] * 6, [1] * 6]), np.zeros((2, 6), bool)
    fixed[0, [0, 5]] = True
    found = mr.rb_communities(G, initial=initial, fixed=fixed, seed=0)
    assert (found[0, 0] == found[0, 5], found[1, 0] == found[1, 5]) == (True, False)
    assert not mr.rb_communities(G, max_communities=1).any()
    assert mr.k_communities(G, 2, seed=0).tolist() == [[0, 0, 0, 1, 1, 1]] * 2


def test_an_update_takes_in_a_new_layer():
    before = mr.rb_communities(mr.Multislice(DAYS[:1]), seed=0)
    after = mr.update_communities(mr.Multislice(DAYS, 0.5), before, seed=0)
    assert [after[copy] for copy in [("c", 0), ("c", 1), ("g", 1)]] == [0, 1, 0]


@pytest.mark.parametrize("kind", KINDS)
def test_empty_layers(kind):
    assert mr.rb_communities(kind([nx.Graph(), nx.Graph()])) == []
    assert len(mr.rb_communities(kind([nx.Graph(), nx.empty_graph("ab"), DAYS[0]]), seed=0)) == 2
    assert not mr.find_scales(kind([nx.empty_graph(3)] * 2))
    assert not mr.find_scales(kind([nx.Graph()]))


@pytest.mark.parametrize("kind", KINDS)
def test_saving_checkpoints_and_executors(kind, tmp_path):
    graphs, truth = planted.drifting(80, 5, np.random.default_rng(0), drift=0)
    G, path = kind(graphs), tmp_path / "run"
    scales = mr.find_scales(G, seed=1, checkpoint=path)
    assert rand_index(truth[0], np.atleast_2d(scales.best.membership)[-1]) == 1
    assert scales.best.confidence.shape == scales.best.membership.shape
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert repr(mr.find_scales(G, seed=1, executor=pool)) == repr(scales)
    assert repr(mr.find_scales(G, checkpoint=path)) == repr(scales)
    scales.profile.save(tmp_path / "profile")
    assert repr(mr.Profile.load(tmp_path / "profile", G)) == repr(scales.profile)
    for other in kind(graphs[::-1]), kind(graphs, 2 if kind is mr.Multislice else [2] * 5):
        with pytest.raises(ValueError, match="was made for"):
            mr.Profile.load(tmp_path / "profile", other)
        with pytest.raises(ValueError, match="was made for"):
            mr.find_scales(other, seed=1, checkpoint=path)


def test_a_tree_of_a_multiplex():
    graphs, truth = planted.drifting(200, 6, np.random.default_rng(0), inside=2, drift=0)
    assert rand_index(truth[0], mr.multiscale_communities(mr.Multiplex(graphs), seed=0)) > 0.95


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mr.rb_communities(DAYS), r"not list\. For several graphs .* Multislice"),
        (lambda: mr.sweep(np.ones((2, 3, 3))), r"Multiplex\(graphs\)"),
        (lambda: mr.Multiplex(DAYS[0]), "list of graphs"),
        (lambda: mr.Multislice([]), "at least one layer"),
        (lambda: mr.Multiplex(DAYS, [1]), "1 values, but there are 2 layers"),
        (lambda: mr.Multiplex(DAYS, [1, np.nan]), "layer_weights"),
        (lambda: mr.Multislice(DAYS, -1), "coupling"),
        (lambda: mr.Multislice(DAYS, [[0, 1], [2, 0]]), "symmetric"),
        (lambda: mr.Multislice(DAYS, [1, 2]), r"shape \(2, 2\)"),
        (lambda: mr.sweep(mr.Multiplex([DAYS[0], np.eye(2)])), "different hosts"),
        (lambda: mr.sweep(mr.Multiplex([np.eye(2), np.ones((2, 3))])), "layer 1: .* square"),
        (lambda: mr.sweep(mr.Multiplex([as_igraph(DAYS[0]), ig.Graph(3)])), "layer 0 names its"),
        (lambda: mr.sweep(mr.Multiplex([pd.DataFrame(1, [*"aa"], [*"aa"])])), "called 'a'"),
        (lambda: mr.afg_communities(mr.Multiplex(DAYS)), "AFG is not defined for a Multiplex"),
        (lambda: mr.compare(mr.Multiplex(DAYS)), "compare is not defined"),
        (lambda: mr.resolution_limit(mr.Multiplex(DAYS)), "resolution_limit is not defined"),
        (lambda: mr.community_tree(mr.Multislice(DAYS)), "tree .* not defined for a Multislice"),
        (lambda: mr.rb_communities(mr.Multislice(DAYS), max_size=3), "max_size is not defined"),
        (lambda: mr.rb_quality(mr.Multislice(DAYS), [[0], [0]]), "each layer needs a value"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
