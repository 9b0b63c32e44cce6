import pickle

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

import nx_multires as mr

from ..graphs import (
    karate,
    known_labels,
    labels_of,
    needs_real_graphs,
    planted_levels,
    rand_index,
    real,
)
from ..structureless import FAMILIES

both_methods = pytest.mark.parametrize("method", ["rb", "afg"])


def counts(scales):
    return [scale.n_communities for scale in scales]


@pytest.fixture(scope="module")
def nested():
    return mr.find_scales(
        mr.generators.nested_partition_graph((3, 4), 25, (1, 4, 14), seed=0), seed=0
    )


@both_methods
@pytest.mark.parametrize("shape", [((4, 6), 42, (1, 4, 12)), ((3, 3, 4), 30, (1, 2.5, 5, 13))])
def test_every_planted_level_and_nothing_else(method, shape):
    G = mr.generators.nested_partition_graph(*shape, seed=11)
    scales = mr.find_scales(G, method, seed=0)
    for scale, level in zip(scales, planted_levels(G), strict=True):
        assert rand_index(scale.membership, level) >= 0.95
        assert scale.low < scale.value < scale.high
        assert (scales.profile.at(scale.value).membership == scale.membership).all()
        assert scale.persistence > 1.5
        assert scale.stability > 0.9
        assert scale.p_value < 0.05


@both_methods
def test_small_classics(method):
    for weight in ("weight", None):
        assert 2 in counts(mr.find_scales(nx.karate_club_graph(), method, weight=weight, seed=0))
    assert labels_of(mr.find_scales(nx.ring_of_cliques(30, 5), method, seed=0).best) == [
        v // 5 for v in range(150)
    ]


@both_methods
def test_small_communities_beside_large_ones_are_resolved(method):
    G = nx.disjoint_union(nx.ring_of_cliques(6, 12), nx.barbell_graph(4, 0))
    G.add_edges_from([(2, 72), (14, 79)])
    assert len(mr.rb_communities(G, resolution=3, seed=0)) == 7
    assert mr.find_scales(G, method, seed=0)[-1].n_communities == 8


def test_persistence_is_the_width_of_the_range_and_the_score_ranks(nested):
    ranges = [*nested, *mr.find_scales(nx.les_miserables_graph(), seed=0).candidates]
    assert [s.persistence for s in ranges] == pytest.approx([s.high / s.low for s in ranges])
    assert [s.score for s in ranges] == pytest.approx(
        [min(np.log10(s.persistence), 1) for s in ranges]
    )
    assert nested.best.score == max(s.score for s in nested)
    assert (nested.reason, nested.best.reason) == (None, None)


@both_methods
def test_a_level_that_is_like_its_neighbour_is_kept(method):
    G = nx.ring_of_cliques(20, 10)
    G.add_edges_from((u, 10 + (u + shift) % 10) for u in range(10) for shift in (0, 3))
    coarse, fine = mr.find_scales(G, method, seed=0)
    assert (coarse.n_communities, fine.n_communities) == (19, 20)
    assert rand_index(coarse.membership, fine.membership) > 0.9


def test_the_hierarchical_graph_under_afg():
    G = mr.generators.hierarchical_scale_free_graph()
    assert list(map(labels_of, mr.find_scales(G, "afg", seed=0))) == planted_levels(G)


@needs_real_graphs
def test_afg_resolves_the_classic_example_of_the_resolution_limit():
    assert counts(mr.find_scales(real("FB").sparse(), "afg", seed=0)) == [4]


@needs_real_graphs
@both_methods
def test_benchmark_graphs(method):
    assert counts(mr.find_scales(real("H13-4").sparse(), method, seed=0)) == [4, 16]
    best = mr.find_scales(real("football").sparse(), method, seed=0).best
    assert rand_index(best.membership, known_labels("football")) >= 0.85


def test_every_kind_of_graph():
    rng, groups = np.random.default_rng(0), np.arange(160) // 40
    same, sides = np.equal.outer(groups, groups), np.arange(160) % 2
    arcs = rng.random((160, 160)) < np.where(same, 0.4, 0.03)
    signs = np.triu((rng.random((160, 160)) < 0.2) * np.where(same, 1, -1), 1)
    table = np.triu(arcs & np.not_equal.outer(sides, sides))
    series = rng.normal(size=(4, 200))[groups] + rng.normal(size=(160, 200))
    for W, options in [
        (arcs, {}),
        (arcs, {"method": "afg"}),
        (arcs, {"null_model": "constant"}),
        (arcs, {"null_model": "erdos_renyi"}),
        (signs + signs.T, {}),
        (np.corrcoef(series), {}),
        (table | table.T, {"null_model": "bipartite"}),
    ]:
        assert rand_index(mr.find_scales(W, seed=0, **options).best.membership, groups) > 0.95


def test_few_false_alarms():
    graphs = [make(30 + 40 * seed, seed) for make in FAMILIES.values() for seed in range(4)]
    assert sum(bool(mr.find_scales(G, seed=0)) for G in graphs) <= 0.05 * len(graphs)


@both_methods
@pytest.mark.parametrize(
    ("G", "reason"),
    [
        (nx.grid_2d_graph(12, 12, periodic=True), "the strongest candidate has"),
        (nx.complete_graph(20), "no partition persists"),
    ],
)
def test_the_repr_says_why_nothing_was_found(method, G, reason):
    scales = mr.find_scales(G, method, seed=0)
    assert reason in repr(scales)
    assert (list(scales), len(scales.hierarchy()), len(scales.to_pandas())) == ([], 0, 0)
    assert scales.plot_hierarchy(Figure().subplots()).texts[0].get_text() == "no scale"


@both_methods
def test_tiny_components_do_not_change_the_verdict(method):
    G = mr.generators.nested_partition_graph((3, 4), 20, (1, 4, 12), seed=0)
    dusty = nx.disjoint_union_all(
        [G, nx.empty_graph(300), *[nx.complete_graph(3), nx.path_graph(2)] * 20]
    )
    clean, found = (mr.find_scales(graph, method, seed=0) for graph in (G, dusty))
    assert counts(clean) == [3, 12]
    assert counts(found) == [343, 352]
    for before, after in zip(clean, found, strict=True):
        assert (after.membership[:240] == before.membership).all()
        assert (after.stability, after.p_value) == (before.stability, before.p_value)
        again = getattr(mr, f"{method}_communities")(dusty, "weight", after.value, seed=0)
        assert rand_index(labels_of(again)[:240], before.membership) > 0.95


def test_misplaced_nodes_have_low_confidence():
    G = mr.generators.nested_partition_graph((4,), 250, (6, 10), seed=0)
    best, truth = mr.find_scales(G, seed=0).best, np.arange(1000) // 250
    majority = np.array(
        [np.bincount(truth[best.membership == c]).argmax() for c in range(best.n_communities)]
    )
    misplaced = majority[best.membership] != truth
    assert ((best.confidence >= 0) & (best.confidence <= 1)).all()
    assert best.confidence[misplaced].mean() < best.confidence[~misplaced].mean() - 0.3


def test_bounds_select_among_the_scales():
    G = mr.generators.nested_partition_graph((3, 4), 20, (1, 4, 12), seed=0)
    for bounds, levels in [
        ((0.8, 1.2), [3, 12]),
        ((0.1, 0.4), [3]),
        ((2, 4), [12]),
        ((0.1, 4), [3, 12]),
    ]:
        scales = mr.find_scales(G, bounds=bounds, seed=0)
        assert counts(scales) == levels
        assert all(bounds[0] <= s.low < s.value < s.high <= bounds[1] for s in scales)
        assert scales.profile.plateaus[0].low == bounds[0]
    assert "outside the bounds" in mr.find_scales(G, bounds=(1e3, 1e4), seed=0).reason


def test_a_verdict_pickles(nested):
    assert repr(pickle.loads(pickle.dumps(nested))) == repr(nested)


def test_alpha():
    assert "no clearer than" in repr(mr.find_scales(karate().sparse(), alpha=1e-30, seed=0))
    with pytest.raises(ValueError, match="alpha must lie between 0 and 1"):
        mr.find_scales(karate().sparse(), alpha=1)


def test_table_and_hierarchy(nested):
    assert repr(nested).count("<- best") == nested.to_pandas()["best"].sum() == 1
    tree = nested.hierarchy()
    assert nx.is_forest(tree)
    assert [tree.out_degree((0, c), "weight") for c in range(3)] == [100] * 3
    assert [tree.nodes[1, c]["size"] for c in range(12)] == [25] * 12


def test_plots(nested):
    profile, tree = Figure().subplots(2)
    assert len(nested.plot(profile).patches) == 2
    lines, discs = nested.plot_hierarchy(tree).collections
    assert (len(lines.get_segments()), len(discs.get_offsets())) == (12, 15)
    tree.figure.draw_without_rendering()


def test_a_large_graph_keeps_its_levels_under_the_lighter_sweep():
    G = mr.generators.nested_partition_graph((5, 40), 100, (1.5, 5, 15), seed=0)
    scales = mr.find_scales(G, seed=0)
    assert [scale.n_real for scale in scales] == [5, 200]
    for scale, level in zip(scales, planted_levels(G), strict=True):
        assert rand_index(scale.membership, level) > 0.99
