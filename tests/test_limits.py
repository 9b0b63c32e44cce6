import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_multires as mr

from . import oracles, strategies
from .graphs import Edges, bow


@pytest.mark.parametrize("method", ["rb", "afg"])
@pytest.mark.parametrize(("cliques", "size"), [(30, 5), (24, 4), (60, 6)])
def test_the_annealer_merges_cliques_just_where_predicted(host, method, cliques, size):
    G = host(Edges.of(nx.ring_of_cliques(cliques, size)))
    thresholds = mr.merge_thresholds(G, np.arange(cliques * size) // size, method)
    assert set(thresholds) == {(i, i + 1) for i in range(cliques - 1)} | {(0, cliques - 1)}
    (threshold,) = set(thresholds.values())
    assert mr.resolution_limit(G, method, threshold) == pytest.approx(size)
    search = getattr(mr, f"{method}_communities")
    below, above = (
        mr.rb_quality(G, search(G, "weight", threshold + step, seed=0), resolution=0)
        for step in (-0.01, 0.01)
    )
    assert (
        below
        > above
        == pytest.approx(mr.rb_quality(G, np.arange(cliques * size) // size, resolution=0))
    )


@given(strategies.graphs(signed=False), st.sampled_from(["rb", "afg"]), st.data())
def test_merging_gains_nothing_at_the_threshold_and_loses_above(edges, method, data):
    W, labels = edges.dense(), np.array(data.draw(strategies.labels(edges.n)))
    matrix = oracles.rb_matrix if method == "rb" else oracles.afg_matrix
    thresholds = mr.merge_thresholds(W, labels, method)
    linked = {(min(labels[[u, v]]), max(labels[[u, v]])) for u, v in edges.pairs}
    assert set(thresholds) == {(i, j) for i, j in linked if i < j}
    for (i, j), value in thresholds.items():
        at, above = (
            oracles.quality(matrix(W, v), np.where(labels == j, i, labels))
            - oracles.quality(matrix(W, v), labels)
            for v in (value, value + 0.01)
        )
        assert above < 0
        assert value == pytest.approx(-W.sum() / edges.n) or at == pytest.approx(0, abs=1e-9)


def test_the_limit_follows_its_formula():
    G = bow(3).networkx()  # The mean strength is 7.
    assert (
        mr.resolution_limit(G) == mr.resolution_limit(G, "afg") == pytest.approx(math.sqrt(6 / 7))
    )
    assert mr.resolution_limit(G, "rb", 2, link_weight=5) == pytest.approx(math.sqrt(30 / 14))
    assert mr.resolution_limit(G, "afg", -4) == pytest.approx(math.sqrt(6 / 3))
    assert mr.resolution_limit(G, value=0) == math.inf


def test_refusals():
    with pytest.raises(ValueError, match="not defined for signed"):
        mr.merge_thresholds(bow(1, -1).sparse(), range(6))
    with pytest.raises(ValueError, match="without weight"):
        mr.resolution_limit(nx.empty_graph(3))
