import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import nx_multires as mr

from . import oracles, strategies
from .graphs import Edges, bow


def exactly(value):
    return pytest.approx(value, rel=1e-12, abs=1e-12)


@given(strategies.cases(), st.data())
def test_every_objective_matches_its_formula(case, data):
    labels = data.draw(strategies.labels(case.edges.n))
    quality = case.quality(labels)
    assert type(quality) is float
    assert quality == exactly(oracles.quality(case.matrix(), labels))


@given(strategies.graphs(signed=False), strategies.RESOLUTIONS, st.data())
def test_rb_is_both_hosts_modularity(edges, resolution, data):
    assume(edges.pairs)
    G, g, labels = edges.networkx(), edges.igraph(), data.draw(strategies.labels(edges.n))
    sets = list(nx.utils.groups(dict(enumerate(labels))).values())
    assert mr.rb_quality(G, sets, resolution=resolution) == exactly(
        nx.community.modularity(G, sets, resolution=resolution)
    )
    found = mr.rb_communities(g, resolution=resolution, seed=0)
    assert found.q == exactly(mr.rb_quality(g, found, resolution=resolution))
    assert found.q == exactly(found.quality)


@given(strategies.graphs(signed=False), strategies.ZOOMS, st.data())
def test_afg_is_modularity_with_real_loops(edges, zoom, data):
    assume(edges.pairs)
    r, labels = edges.dense().sum() / edges.n * (zoom - 1), data.draw(strategies.labels(edges.n))
    loop = r if edges.directed else r / 2
    looped = edges._replace(
        pairs=edges.pairs + [(v, v) for v in range(edges.n)],
        weights=edges.weights + [loop] * edges.n,
    )
    sets = list(nx.utils.groups(dict(enumerate(labels))).values())
    quality = mr.afg_quality(edges.networkx(), sets, resistance=r)
    assert quality == exactly(nx.community.modularity(looped.networkx(), sets))
    if r >= 0:
        assert quality == exactly(looped.igraph().modularity(labels, "weight"))


def test_every_form_of_partition_through_every_host(host):
    labels = [0, 0, 0, 1, 1, 1]
    forms = [
        labels,
        np.array(labels) * 10**12 - 1,
        np.array(labels, float),
        list("aaabbb"),
        [{0, 1, 2}, set(), {3, 4, 5}],
        (iter(nodes) for nodes in ([3, 4, 5], [0, 1, 2])),
        {node: ("side", node < 3) for node in reversed(range(6))},
        ig.VertexClustering(bow().igraph(), labels),
        pd.Series([1, 0, 1, 0, 1, 0], index=[3, 0, 4, 1, 5, 2]),
        pd.Series(list("aaabbb"), index=list("uvwxyz"), dtype="category"),
    ]
    assert [mr.rb_quality(host(bow()), form) for form in forms] == [exactly(5 / 14)] * len(forms)


@pytest.mark.parametrize(
    ("partition", "message"),
    [
        ([{0, 1, 2}, {3, 4}], "misses node 5"),
        ([{0, 1, 2}, {2, 3, 4, 5}], "repeats node 2"),
        ([{0, 1, 2}, {3, 4, 5, 6}], "6, which is not a node"),
        ([{0, 1, 2}, {3, 4, -1}], "-1, which is not a node"),
        ({0: 0, 1: 0}, "misses node 2"),
        ([0, 0, 1], "3 labels, but the graph has 6 nodes"),
        ([0, 0, 0, 1, 1, np.nan], "nan is not a community's label"),
        ([0, 0, 0, 1, 1, None], "None is not a community's label"),
        (pd.Series([0, 0, 0, 1, 1, None], dtype="Int64"), "<NA> is not a community's label"),
    ],
)
def test_bad_partitions_are_named(host, partition, message):
    with pytest.raises(ValueError, match=message):
        mr.rb_quality(host(bow()), partition)


def test_afg_is_rb_on_a_regular_graph():
    G, labels = Edges.of(nx.petersen_graph()).sparse(), [0] * 5 + [1] * 5
    # Adding r to every strength of 3 is γ = 1 + r/3, up to the loops' own weight.
    rb = mr.rb_quality(G, labels, resolution=1 + 6 / 3)
    assert mr.afg_quality(G, labels, resistance=6) == exactly((3 * rb + 6) / 9)
