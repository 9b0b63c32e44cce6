import random

import igraph as ig
import networkx as nx
import pytest

import nx_multires as mr

from .graphs import Edges, bow


@pytest.mark.parametrize("directed", [False, True])
def test_every_algorithm_gets_the_same_objective(host, directed):
    edges = Edges(6, [*bow().pairs, (0, 0)], [1] * 6 + [10, 0.5], directed)
    G, state = host(edges), random.getstate()
    table = mr.compare(G, resolution=1.2, runs=3, seed=0)
    best = mr.rb_quality(G, mr.rb_communities(G, resolution=1.2, seed=0), resolution=1.2)
    assert [row.best_quality for row in table.rows] == pytest.approx([best] * len(table.rows))
    assert all(row.seconds > 0 and row.algorithm in str(table) for row in table.rows)
    assert "Louvain" in str(table)
    assert random.getstate() == state


def test_a_seed_reproduces_all_but_the_times(host):
    G = host(Edges.of(nx.gnm_random_graph(100, 300, seed=0)))
    first, again = (
        mr.compare(G, runs=2, seed=0).to_pandas().drop(columns="seconds") for _ in range(2)
    )
    assert first.equals(again)
    assert first["quality"].idxmax() == 0


def test_peers_are_not_run_on_negative_weights(host):
    table = mr.compare(host(bow(1, -7)), runs=1)
    assert [row.quality for row in table.rows] == pytest.approx([0.5, 0.5])
    assert "need positive weights" in str(table)


def test_leiden_gets_the_directed_null_model():
    random.seed(0)
    rows = mr.compare(ig.Graph.Barabasi(300, 3, directed=True), runs=3, seed=0).rows
    assert rows[-1].algorithm == "igraph Leiden"
    assert rows[-1].quality > rows[0].quality - 0.02


def test_igraphs_leiden_runs_for_a_table_with_names():
    table = nx.to_pandas_adjacency(nx.les_miserables_graph())
    rows = {row.algorithm: row.quality for row in mr.compare(table, runs=1, seed=0).rows}
    assert 0.55 < rows["igraph Leiden"] <= rows["nx-multires"] + 1e-12
