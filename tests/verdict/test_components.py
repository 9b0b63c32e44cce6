"""Each component is judged alone."""

import networkx as nx
import numpy as np
import pytest

import nx_multires as mr

from .. import points
from ..graphs import labels_of, needs_real_graphs, planted_levels, rand_index, real_points

pytestmark = pytest.mark.parametrize("method", ["rb", "afg"])
NESTED = mr.generators.nested_partition_graph((4, 4), 16, (1, 4, 13), seed=0)


@pytest.mark.parametrize(
    "G",
    [
        nx.caveman_graph(4, 10),
        nx.caveman_graph(5, 6),
        nx.planted_partition_graph(4, 50, 0.3, 0, seed=0),
    ],
)
def test_perfect_separation(G, method):
    (scale,) = mr.find_scales(G, method, seed=0)
    assert scale.communities == list(nx.connected_components(G))
    found = getattr(mr, f"{method}_communities")(G, "weight", scale.value, seed=0)
    assert found == scale.communities


@needs_real_graphs
@pytest.mark.parametrize("kind", [points.plain, points.umap])
def test_five_cell_lines(kind, method):
    cells, lines = real_points("mix5")
    assert rand_index(mr.find_scales(kind(cells), method, seed=0).best.membership, lines) > 0.98


def test_components_that_chance_made(method):
    scales = mr.find_scales(
        points.plain(np.random.default_rng(0).random((600, 1)), 6), method, seed=0
    )
    assert scales.candidates[0].reason.startswith("chance could have parted the components")
    assert all(scale.n_communities > scales.candidates[0].n_communities for scale in scales)


def test_many_isolated_nodes(method):
    scales = mr.find_scales(nx.disjoint_union(NESTED, nx.empty_graph(3000)), method, seed=0)
    assert [(s.n_real, s.n_communities) for s in scales] == [(4, 3004), (16, 3016)]
    assert scales.profile.plateaus[-1].n_communities > 3000 + 0.9 * 256


@pytest.mark.parametrize("other", [nx.complete_graph(300), nx.gnm_random_graph(300, 1500, seed=0)])
def test_an_unrelated_component(other, method):
    G = nx.disjoint_union(NESTED, other)
    bare, *levels = mr.find_scales(G, method, seed=0)
    assert bare.n_communities == 2
    for scale, level in zip(levels, planted_levels(NESTED), strict=True):
        assert rand_index(scale.membership, level + [99] * 300) == 1
        found = getattr(mr, f"{method}_communities")(G, "weight", scale.value, seed=0)
        assert rand_index(labels_of(found)[:256], level) > 0.95


def test_no_borrowed_evidence(method):
    G = nx.disjoint_union_all(
        [nx.gnm_random_graph(300, 1500, seed=0), *[nx.complete_graph(20)] * 20]
    )
    assert [scale.n_communities for scale in mr.find_scales(G, method, seed=0)] == [21]
    G.add_edges_from((node, 300 + 20 * node) for node in range(20))
    for seed in range(6):  # On some, the partition that shatters the random part is tried first.
        assert [scale.n_communities for scale in mr.find_scales(G, method, seed=seed)] == [21]


def test_like_levels_of_several_components_are_one_scale(method):
    others = [mr.generators.nested_partition_graph((4, 4), 16, (1, 4, 13), seed=s) for s in (1, 2)]
    scales = mr.find_scales(nx.disjoint_union_all([NESTED, *others]), method, seed=0)
    assert [scale.n_communities for scale in scales] == [3, 12, 48]


def test_the_profile_of_several_components_is_as_good_as_a_sweep(method):
    G = nx.disjoint_union_all(
        [
            NESTED,
            nx.karate_club_graph(),
            nx.barbell_graph(3, 0),
            nx.path_graph(3),
            nx.empty_graph(3),
        ]
    )
    ours, theirs = mr.find_scales(G, method, seed=0).profile, mr.sweep(G, method, seed=0)
    low, high = (
        end([ours.plateaus[at].value, theirs.plateaus[at].value])
        for end, at in ((max, 0), (min, -1))
    )
    for value in [plateau.value for plateau in theirs.plateaus if low <= plateau.value <= high]:
        assert ours.at(value).quality(value) > theirs.at(value).quality(value) - 0.003
