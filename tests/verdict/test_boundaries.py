"""The measurements behind the verdict, against their definitions."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_multires as mr
from nx_multires.hosts.adapters import host_of
from nx_multires.model.labels import components, gap_free, largest_first
from nx_multires.verdict.boundaries import Boundaries
from nx_multires.verdict.evidence import split_evidence

from .. import points, strategies


def measured(graph, labels, parents=None):
    labels = gap_free(np.array(labels, np.uint32))
    parents = np.zeros_like(labels) if parents is None else gap_free(np.array(parents, np.uint32))
    return Boundaries(host_of(graph, "weight").network, labels, parents, np.zeros(1, np.uint8))


@given(strategies.graphs(), st.data())
def test_any_graph_gives_its_cuts_and_a_probability(edges, data):
    labels, parents = (data.draw(strategies.labels(edges.n)) for _ in range(2))
    found = measured(edges.dense(), labels, np.array(parents) % 2)
    W = (edges.dense() + edges.dense().T) / 2 / host_of(edges.dense(), "weight").network.unit
    parent = found.parent[found.labels]
    across = np.equal.outer(parent, parent) & np.not_equal.outer(found.labels, found.labels)
    assert found.cut == pytest.approx(
        np.bincount(found.labels, (np.maximum(W, 0) * across).sum(axis=1))
    )
    assert np.isfinite(found.rivals.of(np.arange(len(found.size), dtype=np.uint32))).all()
    assert 0 <= split_evidence(found, 2.0).p_value(1) <= 1


def test_the_rivals_of_a_path_and_of_cliques():
    both = np.arange(2, dtype=np.uint32)
    path = measured(nx.path_graph(100), np.arange(100) // 50)
    assert path.rivals.of(both).cut == pytest.approx(path.cut)
    assert path.rivals.of(both).knit == pytest.approx(0.045, abs=0.01)
    barbell = measured(nx.barbell_graph(10, 0), np.arange(20) // 10).rivals.of(both)
    assert barbell.cut == pytest.approx(3 * 7)  # the cheapest cut that is far enough away
    assert barbell.knit == pytest.approx(1)


def test_a_ring_is_torn_and_bundled_and_planted_groups_are_neither():
    labels, every = np.arange(400) // 100, np.arange(4)
    ring = measured(nx.watts_strogatz_graph(400, 40, 0), labels)
    groups = measured(nx.planted_partition_graph(4, 100, 0.3, 0.02, seed=0), labels)
    assert ring.torn.sum() > 40 > 1 > groups.torn.sum()
    assert ring.bundling(every) > 0.4
    assert abs(groups.bundling(every)) < 0.03


def test_a_long_boundary_in_a_sparse_plane_has_rivals_as_cheap():
    W = points.plain(np.random.default_rng(0).random((6000, 2)), 6)
    keep = largest_first(components(host_of(W, "weight").network.links)) == 0
    W = W[keep][:, keep]
    found = measured(W, mr.rb_communities(W, resolution=0.02, seed=0))
    assert found.rivals.of(found.split_off).cut.sum() < 1.5 * found.cut.sum()
