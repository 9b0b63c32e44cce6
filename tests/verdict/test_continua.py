"""Geometry and triangles are not communities, and communities in them are still found."""

import networkx as nx
import numpy as np
import pytest

import nx_multires as mr

from .. import planted, points
from ..graphs import known_labels, needs_real_graphs, rand_index, real, real_points
from ..structureless import CONTINUA, coauthorship


def counts(scales):
    return [scale.n_real for scale in scales]


@pytest.mark.parametrize("method", ["rb", "afg"])
@pytest.mark.parametrize(
    "make",
    [
        lambda rng: points.umap(rng.normal(size=(1000, 30))),
        lambda rng: nx.powerlaw_cluster_graph(1000, 3, 0.5, seed=0),
        lambda rng: nx.watts_strogatz_graph(500, 8, 0.05, seed=0),
        lambda rng: coauthorship(1000, 800, rng),
    ],
    ids=["one population", "triadic closure", "small world", "co-authorship"],
)
def test_no_scale_and_nothing_hidden(make, method):
    scales = mr.find_scales(make(np.random.default_rng(0)), method, seed=0)
    assert not scales
    assert all(candidate.reason for candidate in scales.candidates)
    strongest = scales.candidates[0]
    assert strongest.score == max(candidate.score for candidate in scales.candidates)
    assert f"{strongest.n_real} communities" in scales.reason
    assert strongest.reason in repr(scales)
    assert -1 <= strongest.stability <= 1
    assert strongest.confidence.shape == strongest.membership.shape


def test_few_false_alarms():
    graphs = [make(400, seed) for make in CONTINUA.values() for seed in range(3)]
    assert sum(bool(mr.find_scales(G, seed=0)) for G in graphs) <= 0.05 * len(graphs)


@pytest.mark.parametrize("kind", [points.plain, points.umap, points.directed, points.shared])
@pytest.mark.parametrize("dimensions", [2, 20])
def test_a_mixture_and_no_ladder(kind, dimensions):
    rng, truth = np.random.default_rng(0), np.arange(1200) % 3
    centres = np.zeros((3, dimensions))
    centres[:, :2] = [(0, 0), (5.5, 0), (2.75, 4.76)]
    (scale,) = mr.find_scales(kind(rng.normal(centres[truth])), seed=0)
    assert rand_index(scale.membership, truth) > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_independent_groups_of_series_are_one_level(seed):
    W, _ = planted.blocks(np.arange(500) // 100, 200, np.random.default_rng(seed))
    (scale,) = mr.find_scales(W, seed=0)
    assert scale.n_communities == 5
    assert scale.persistence == pytest.approx(scale.high / scale.low)


@pytest.mark.parametrize("common", [0, 0.5])
def test_a_few_series_are_enough(common):
    W, _ = planted.blocks(np.arange(30) % 3, 200, np.random.default_rng(0), 0.6, common)
    assert counts(mr.find_scales(W, seed=0)) == [3]


def test_groups_of_series_within_groups_are_two_levels():
    rng, kind = np.random.default_rng(0), np.arange(240) // 40
    series = rng.normal(size=(2, 500))[kind // 3] + rng.normal(size=(6, 500))[kind]
    assert counts(mr.find_scales(points.correlations(rng.normal(series)), seed=0)) == [2, 6]


def test_groups_that_only_negative_weights_show():
    rng, kind = np.random.default_rng(0), np.arange(240) // 80
    liked = rng.random((240, 240)) < 0.05
    disliked = (rng.random((240, 240)) < 0.2) & np.not_equal.outer(kind, kind)
    W = np.triu(1.0 * liked - disliked, 1)
    assert rand_index(mr.find_scales(W + W.T, seed=0).best.membership, kind) > 0.95


@needs_real_graphs
def test_both_cell_lines_and_their_batches():
    cells, lines = real_points("cell_lines")
    scales = mr.find_scales(points.plain(cells), seed=0)
    assert counts(scales) == [2, 3]
    assert rand_index(scales[0].membership, lines) > 0.98


@needs_real_graphs
@pytest.mark.parametrize(("name", "least"), [("primaryschool", 0.9), ("email-Eu-core", 0.5)])
def test_social_graphs_keep_their_known_groups(name, least):
    scales = mr.find_scales(real(name).sparse(), seed=0)
    assert max(rand_index(scale.membership, known_labels(name)) for scale in scales) >= least


@needs_real_graphs
def test_confidence_tells_cells_apart():
    best, truth = (
        mr.find_scales(real("pbmc68k_knn").sparse(), seed=0).best,
        known_labels("pbmc68k_knn"),
    )
    kinds = np.unique(truth, return_inverse=True)[1]
    usual = np.array(
        [np.bincount(kinds[best.membership == c]).argmax() for c in range(best.n_communities)]
    )
    absorbed = usual[best.membership] != kinds
    assert np.mean(best.confidence > 0.999) < 0.5
    assert np.less.outer(best.confidence[absorbed], best.confidence[~absorbed]).mean() > 0.6
