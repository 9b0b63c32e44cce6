import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_multires as mr

from ..graphs import Edges, bow, labels_of, rand_index


def thinned(G, share):
    edges, H = list(G.edges), G.copy()
    gone = np.random.default_rng(0).choice(len(edges), int(share * len(edges)), replace=False)
    H.remove_edges_from(edges[edge] for edge in gone)
    return H


@pytest.fixture(scope="module")
def noisy():
    G = nx.powerlaw_cluster_graph(3000, 2, 0.3, seed=0)
    return G, mr.rb_communities(G, seed=0)


def test_a_warm_start_stays_close(noisy):
    G, before = noisy
    H = thinned(G, 0.005)
    after = mr.rb_communities(H, initial=before, seed=1)
    assert rand_index(labels_of(before), labels_of(after)) > 0.9
    assert mr.rb_quality(H, after) >= mr.rb_quality(H, before)


def test_a_bad_start_is_given_up(noisy):
    G, good = noisy
    bad = np.arange(3000) % 7
    for found in mr.rb_communities(G, initial=bad, seed=1), mr.update_communities(G, bad, seed=1):
        assert mr.rb_quality(G, found) > mr.rb_quality(G, good) - 0.003


def test_an_update_keeps_its_labels_and_its_quality(noisy):
    G, before = noisy
    H = thinned(G, 0.01)
    after = mr.update_communities(H, before, seed=1)
    assert np.mean([after[node] == label for node, label in enumerate(labels_of(before))]) > 0.95
    assert mr.rb_quality(H, after) > mr.rb_quality(H, mr.rb_communities(H, seed=1)) - 0.003


def test_a_change_that_gains_nothing_is_not_made(host):
    G, previous = host(Edges.of(nx.cycle_graph(12))), [(node + 1) % 12 // 4 for node in range(12)]
    for seed in range(5):
        assert list(mr.update_communities(G, previous, seed=seed).values()) == previous
        assert (
            rand_index(labels_of(mr.rb_communities(G, initial=previous, seed=seed)), previous) == 1
        )


def test_communities_that_go_split_and_appear():
    G = nx.ring_of_cliques(4, 6)
    previous = {node: "a" if node < 11 else 4 for node in range(18)} | {"gone": 5}
    found = mr.update_communities(G, previous, seed=0)
    assert [found[node] for node in (0, 6, 11, 12, 18)] == ["a", 6, 6, 4, 7]


def test_every_form_of_previous(host):
    halves = [0, 0, 0, 1, 1, 1]
    forms = [
        halves,
        halves[:5],
        [*halves, 2],
        np.array(halves),
        [{0, 1}, {3, 4, 9}],
        pd.Series(halves)[::-1],
    ]
    for form in forms:
        assert mr.update_communities(host(bow()), form, seed=0) == dict(enumerate(halves))
    assert len(set(mr.update_communities(host(bow()), {}, seed=0).values())) == 2


@pytest.mark.parametrize("names", [list("abcdef"), [50, 40, 30, 2, 1, 0]])
def test_igraph_vertices_are_followed_by_name(names):
    g = bow().igraph()
    g.vs["name"] = names
    earlier = ig.VertexClustering(g, [0, 0, 0, 1, 1, 1])
    later = g.permute_vertices([5, 3, 1, 4, 2, 0])
    found = mr.update_communities(later, earlier, seed=0)
    assert found == dict(zip(names, earlier.membership, strict=True))
    assert mr.update_communities(later, found, seed=0) == found


@pytest.mark.parametrize(
    ("previous", "message"),
    [
        ({"a": 0}, "names no node"),
        ([{0, 1}, {1, 2}], "repeats node 1"),
        ({0: None}, "None, which is not"),
    ],
)
def test_a_bad_previous_is_named(host, previous, message):
    with pytest.raises(ValueError, match=message):
        mr.update_communities(host(bow()), previous)
