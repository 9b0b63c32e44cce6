import networkx as nx
import numpy as np
import pytest

import nx_multires as mr

from .graphs import needs_real_graphs, planted_levels, real

generators = mr.generators


def test_the_sizes_of_the_hierarchical_graph():
    graphs = map(generators.hierarchical_scale_free_graph, (1, 2, 3))
    assert [(len(G), G.size()) for G in graphs] == [(5, 10), (25, 66), (125, 410)]


@needs_real_graphs
def test_the_hierarchical_graph_is_the_published_one():
    assert nx.utils.edges_equal(
        generators.hierarchical_scale_free_graph().edges, real("rb125").pairs
    )


def test_nested_groups_have_the_degrees_asked_for():
    G = generators.nested_partition_graph((5, 8), 16, (1, 4, 13), seed=0)
    levels = np.array(planted_levels(G))
    shared = [int((levels[:, u] == levels[:, v]).sum()) for u, v in G.edges]
    assert 2 * np.bincount(shared) / len(G) == pytest.approx([1, 4, 13], abs=0.25)
    assert nx.number_of_selfloops(G) == 0


def test_the_social_graph_is_sparse_clustered_and_broadly_weighted():
    G = generators.weighted_social_graph(1000, seed=0)
    weights = [weight for *_, weight in G.edges(data="weight")]
    assert 5 < 2 * G.size() / len(G) < 7
    assert nx.average_clustering(G) > 0.3
    assert min(weights) == 1 < 100 < max(weights)
    assert nx.number_of_selfloops(G) == 0


def test_the_social_graph_may_grow_dense():
    G = generators.weighted_social_graph(
        40, delta=0, p_triangle=1, p_random=1, p_delete=0, steps=400, seed=0
    )
    assert G.size("weight") == G.size() == 40 * 39 / 2


@pytest.mark.parametrize(
    "make",
    [
        generators.nested_partition_graph,
        lambda seed: generators.weighted_social_graph(50, seed=seed),
    ],
)
def test_seeds_reproduce(make):
    first, again, other = (list(make(seed=seed).edges(data=True)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: generators.hierarchical_scale_free_graph(20), "at most 10"),
        (lambda: generators.nested_partition_graph((2,), 5, (1, 2, 3)), "degrees needs 2"),
        (lambda: generators.nested_partition_graph((2,), 5, (1, 5)), "from 0 to 4"),
        (lambda: generators.nested_partition_graph((10**6,), 10**6, (1, 5)), "limit"),
        (lambda: generators.weighted_social_graph(p_delete=2), "p_delete must be from 0 to 1"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
