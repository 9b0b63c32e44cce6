import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from matplotlib.figure import Figure

import nx_multires as mr
from nx_multires.hosts.adapters import host_of
from nx_multires.tree.placement import placed

from .. import planted, points, strategies
from ..execution.test_runner import Watched, interrupt
from ..graphs import Edges, known_labels, labels_of, matched, needs_real_graphs, rand_index, real
from ..structureless import CONTINUA, FAMILIES


def mixed(seed=0):
    return planted.groups([1500] * 2 + [15] * 40, 10, 2, np.random.default_rng(seed))


@pytest.mark.parametrize("effort", ["fast", "default", "thorough"])
def test_small_groups_beside_large_ones(effort):
    W, (truth,) = mixed()
    found = mr.multiscale_communities(W, effort=effort, seed=0)
    assert (found.max() + 1, matched(truth, found)) == (42, 1)
    assert rand_index(truth, found) > 0.98
    assert matched(truth, mr.rb_communities(W, seed=0)) < 0.5


def test_one_small_group_in_a_large_random_one():
    W, (truth,) = planted.groups([3000, 12], 10, 1, np.random.default_rng(0))
    assert matched(truth, mr.multiscale_communities(W, seed=0)) == 1


def test_rare_cell_types():
    W, (truth,), _ = planted.cell_types(5000, np.random.default_rng(0))
    found = mr.multiscale_communities(W, seed=0)
    assert matched(truth, found) == 1
    assert rand_index(truth, found) > 0.95


@pytest.mark.parametrize(("count", "size"), [(30, 5), (6, 12), (500, 4)])
def test_a_ring_of_cliques_in_every_host(host, count, size):
    G = host(Edges.of(nx.ring_of_cliques(count, size)))
    tree = mr.community_tree(G, seed=0)
    assert labels_of(tree.communities) == [node // size for node in range(count * size)]
    assert labels_of(mr.multiscale_communities(G, seed=0)) == labels_of(tree)
    assert tree.depth == 1


@needs_real_graphs
@pytest.mark.parametrize(
    ("name", "least"), [("football", 0.85), ("primaryschool", 0.85), ("email-Eu-core", 0.45)]
)
def test_known_groups(name, least):
    found = mr.multiscale_communities(real(name).sparse(), seed=0)
    assert rand_index(found, known_labels(name)) >= least


@pytest.mark.parametrize("shape", [((4, 6), 42, (1, 4, 12)), ((2, 3, 4), 30, (1, 3, 5, 13))])
def test_every_planted_level(shape):
    G, levels = planted.nested(*shape, seed=0)
    G.add_nodes_from(range(-5, 0))  # Isolated nodes add no level.
    tree = mr.community_tree(G, seed=0)
    assert tree.depth == len(levels)
    for depth, level in enumerate(levels, 1):
        assert rand_index(tree.level(depth).membership[:-5], level) > 0.98


def test_graphs_without_communities_stay_whole():
    graphs = [make(400, seed) for make in (CONTINUA | FAMILIES).values() for seed in range(3)]
    trees = [mr.community_tree(G, seed=0) for G in graphs]
    assert sum(tree.depth > 0 for tree in trees) <= 0.05 * len(graphs)
    whole = next(tree for tree in trees if not tree.depth)
    assert (whole.n_communities, len(whole.to_pandas())) == (1, 1)
    assert "One community" in repr(whole)
    assert len(whole.plot(Figure().subplots()).collections[1].get_offsets()) == 1


def test_every_kind_of_graph():
    rng, kind = np.random.default_rng(0), np.repeat(np.arange(4), [120, 60, 30, 15])
    same = np.equal.outer(kind, kind)
    arcs = rng.random(same.shape) < np.where(same, 0.6, 0.02)
    signs = np.triu((rng.random(same.shape) < 0.5) * np.where(same, 1, -1), 1)
    weights = np.triu(rng.random(same.shape) * np.where(same, 3, 1), 1)
    for W in (
        arcs,
        signs + signs.T,
        weights + weights.T,
        arcs & same,
        planted.blocks(kind, 200, rng)[0],
    ):
        assert rand_index(mr.multiscale_communities(W, seed=0), kind) > 0.98


def test_a_rare_type_that_is_a_component():
    cloud = np.random.default_rng(0).normal(size=(3030, 10))
    cloud[3000:] += 10
    assert np.bincount(mr.multiscale_communities(points.umap(cloud), seed=0)).tolist() == [3000, 30]


@given(strategies.graphs(), strategies.seeds)
def test_any_small_graph_has_a_tree(edges, seed):
    tree = mr.community_tree(edges.igraph(), seed=seed)
    assert tree.to_pandas()["size"][0] == len(tree.communities.membership) == edges.n


def test_no_nodes(host):
    assert labels_of(mr.multiscale_communities(host(Edges(0, [])))) == []


def test_the_table_the_levels_and_the_plot_agree():
    first, _ = planted.nested((3, 4), 25, (1, 4, 14), seed=0)
    tree = mr.community_tree(nx.disjoint_union(first, nx.complete_graph(30)), alpha=0.01, seed=0)
    table = tree.to_pandas()
    assert table["depth"].value_counts().sort_index().tolist() == [1, 2, 3, 12]
    assert [tree.level(d).n_communities for d in range(5)] == [1, 2, 4, 13, 13]
    assert (table["p_value"][1:] <= 0.01).all()
    inner = table[1:].groupby("parent")["size"].sum()
    assert inner.tolist() == table["size"][inner.index].tolist()
    leaves = table[table["leaf"] >= 0].sort_values("leaf")
    assert leaves["size"].tolist() == np.bincount(tree.membership).tolist()
    assert "depth 3: 13 of sizes 30, 25" in repr(tree)
    ax = tree.plot(Figure().subplots())
    ax.figure.draw_without_rendering()
    assert len(ax.collections[1].get_offsets()) == len(table)


def test_min_size():
    W, _ = mixed()
    assert np.bincount(mr.multiscale_communities(W, min_size=100, seed=0)).min() >= 100
    with pytest.raises(ValueError, match="min_size must be at least 1"):
        mr.multiscale_communities(W, min_size=0)


def test_a_misplaced_node_and_a_scrap_reach_their_communities():
    W, (truth,) = mixed()
    labels = truth.astype(np.uint32)
    labels[:50], labels[50:60] = labels[50:100], 42 + np.arange(10) // 2
    assert rand_index(placed(host_of(W, "weight").network, labels, 3), truth) > 0.99


def test_one_answer_wherever_it_runs(tmp_path):
    W, _ = mixed(1)

    def answer(**options):
        tree = mr.community_tree(W, seed=1, **options)
        return tree.membership.tolist(), tree.to_pandas().to_csv()

    expected = answer(n_jobs=1)
    assert answer(n_jobs=3, progress=True) == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert answer(executor=pool) == expected
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            answer(executor=Watched(pool, 3, interrupt), checkpoint=tmp_path / "c")
        assert answer(checkpoint=tmp_path / "c") == expected
        assert answer(executor=(idle := Watched(pool)), checkpoint=tmp_path / "c") == expected
    assert idle.tasks == 0


def test_registered_names():
    mr.register()
    g = Edges.of(nx.ring_of_cliques(8, 6)).igraph()
    assert nx.community.multiscale_communities is mr.multiscale_communities
    assert g.community_multiscale(seed=0).sizes() == [6] * 8
