import random
import time
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import sparse

import nx_multires as mr
from nx_multires.search.kernels.prefetching import LARGE_LEVEL

from . import karate as exact
from . import oracles, strategies
from .graphs import (
    HOSTS,
    Edges,
    bow,
    index,
    karate,
    labels_of,
    needs_real_graphs,
    pattern,
    random_matrix,
    real,
)


@settings(max_examples=400)
@given(strategies.cases(), strategies.seeds)
@example(strategies.Case(Edges(6, [(0, 0), (0, 1), (1, 2)], [51, 40, 40], True), "afg", -21.4), 0)
def test_the_default_finds_the_optimum(case, seed):
    found = case.communities(seed=seed)
    assert oracles.quality(case.matrix(), found) == pytest.approx(
        oracles.optimum(case.matrix()), abs=1e-10
    )


@settings(max_examples=400)
@given(strategies.cases(), strategies.seeds, st.data())
def test_the_default_finds_the_optimum_under_constraints(case, seed, data):
    n = case.edges.n
    initial, fixed = (
        data.draw(strategies.labels(n)),
        data.draw(st.sets(st.integers(0, n - 1), max_size=4)),
    )
    cap = data.draw(st.none() | st.integers(len({initial[v] for v in fixed}) or 1, 4))
    found = case.communities(seed=seed, initial=initial, fixed=fixed, max_communities=cap)
    assert len(set(found)) <= (cap or n)
    assert all((found[u] == found[v]) == (initial[u] == initial[v]) for u in fixed for v in fixed)
    best = oracles.optimum(case.matrix(), cap, initial, fixed)
    assert oracles.quality(case.matrix(), found) == pytest.approx(best, abs=1e-10)


def test_the_karate_club_at_every_resolution():
    G = karate().sparse()
    for (low, _, partition), (high, *_) in pairwise([*exact.RB, (4.9,)]):
        middle = float(low + high) / 2
        found = mr.rb_communities(G, resolution=middle, seed=1)
        assert mr.rb_quality(G, found, resolution=middle) == pytest.approx(
            mr.rb_quality(G, list(partition), resolution=middle), abs=1e-12
        )
    for r, quality in exact.AFG.items():
        found = mr.afg_communities(G, resistance=r, seed=1)
        assert mr.afg_quality(G, found, resistance=r) == pytest.approx(quality, abs=1e-12)


@needs_real_graphs
@pytest.mark.parametrize("name", ["karate", "dolphins", "polbooks", "football"])
def test_proven_optima(name):
    G, best = real(name).sparse(), index()[name]["optimal_modularity"]
    assert (
        sum(mr.rb_quality(G, mr.rb_communities(G, seed=s)) > best - 1e-6 for s in range(100)) >= 99
    )


@needs_real_graphs
@pytest.mark.parametrize("name", ["PGPgiantcompo", "cond-mat-2005"])
def test_real_graphs_beat_louvain_through_every_host(name):
    edges = real(name)
    g = edges.igraph()
    found = mr.rb_communities(g, seed=0)
    random.seed(0)
    assert found.q > g.community_multilevel().q
    assert labels_of(mr.rb_communities(edges.networkx(), seed=0)) == found.membership


@pytest.mark.parametrize("directed", [False, True])
def test_one_seed_gives_one_partition_in_every_host_and_edge_order(directed):
    rng = np.random.default_rng(0)
    pairs = list(map(tuple, rng.integers(300, size=(900, 2)).tolist()))
    edges = Edges(300, pairs, rng.random(900).tolist(), directed)
    backwards = edges._replace(pairs=pairs[::-1], weights=edges.weights[::-1])
    found = {
        tuple(labels_of(mr.rb_communities(build(e), seed=5)))
        for build in HOSTS
        for e in (edges, backwards)
    }
    assert len(found) == 1
    assert tuple(mr.rb_communities(edges.sparse(), seed=6)) not in found


@pytest.mark.parametrize("factor", [2.0**-60, 0.5, 2.0**200])
def test_the_unit_of_the_weights_does_not_matter(factor):
    W = random_matrix(500, 1500, 0)
    assert (mr.rb_communities(W * factor, seed=1) == mr.rb_communities(W, seed=1)).all()
    scaled = mr.afg_communities(W * factor, resistance=-2 * factor, seed=1)
    assert (scaled == mr.afg_communities(W, resistance=-2, seed=1)).all()


@pytest.mark.parametrize("effort", ["fast", "default", "thorough"])
@pytest.mark.parametrize("resolution", [0, 0.3, 1, 4])
def test_communities_are_connected_and_ordered(effort, resolution):
    G = nx.gnm_random_graph(400, 520, seed=1)
    found = mr.rb_communities(G, resolution=resolution, effort=effort, seed=0)
    assert nx.community.is_partition(G, found)
    assert all(nx.is_connected(G.subgraph(nodes)) for nodes in found)
    assert found == sorted(found, key=lambda nodes: (-len(nodes), min(nodes)))


def test_more_effort_finds_more_and_threads_change_nothing():
    W = random_matrix(1500, 4000, 1)
    found = [
        mr.rb_communities(W, effort=effort, seed=0, n_jobs=1)
        for effort in ("fast", "default", "thorough")
    ]
    fast, default, thorough = (mr.rb_quality(W, labels) for labels in found)
    assert fast < default < thorough
    assert (mr.rb_communities(W, effort="thorough", seed=0, n_jobs=3) == found[-1]).all()
    for seed in range(3):
        assert (
            mr.rb_quality(W, mr.rb_communities(W, effort="fast", initial=found[-1], seed=seed))
            >= thorough
        )


@pytest.mark.parametrize(
    "options", [{"effort": "fast"}, {"effort": "thorough"}, {"time_limit": 1e-4}]
)
def test_constraints_hold_on_a_larger_graph(host, options):
    G = host(Edges.of(nx.disjoint_union(nx.gnm_random_graph(300, 700, seed=0), nx.empty_graph(40))))
    initial, fixed = np.arange(340) % 4, np.arange(340) % 17 == 0
    found = np.array(
        labels_of(
            mr.rb_communities(
                G, resolution=3, initial=initial, fixed=fixed, max_communities=5, seed=0, **options
            )
        )
    )
    assert found.max() < 5
    assert pattern(found[fixed]) == pattern(initial[fixed])


def test_a_cap_is_optimised_under_and_changes_nothing_if_slack():
    G = mr.generators.nested_partition_graph((3, 4), 20, (1, 3, 10), seed=0)
    assert len(mr.rb_communities(G, seed=0)) > 3
    assert labels_of(mr.rb_communities(G, max_communities=3, seed=0)) == [v // 80 for v in G]
    assert mr.rb_communities(G, max_communities=50, seed=0) == mr.rb_communities(G, seed=0)


def test_isolated_nodes_stay_alone_in_a_signed_graph():
    W = random_matrix(200, 500, 0) - random_matrix(200, 200, 1)
    W.resize((220, 220))
    found = mr.rb_communities(W, seed=0)
    assert (np.bincount(found)[found[200:]] == 1).all()


def test_two_large_weakly_parted_groups_at_a_low_resolution():
    G = mr.generators.nested_partition_graph((2,), 10_000, (1, 5), seed=0)
    W = nx.to_scipy_sparse_array(G)
    found = (mr.rb_communities(W, resolution=0.5, seed=seed) for seed in range(20))
    assert sum(mr.rb_quality(W, labels, resolution=0.5) > 0.59 for labels in found) >= 19


def test_isolated_nodes_at_negative_resistance_trap_no_seed():
    linked = nx.to_scipy_sparse_array(nx.powerlaw_cluster_graph(600, 3, 0.4, seed=0))
    W = sparse.block_diag([linked, sparse.csr_array((600, 600))], format="csr")
    r = -0.7 * W.sum() / 1200
    found = [mr.afg_communities(W, resistance=r, seed=seed) for seed in range(6)]
    assert np.ptp([mr.afg_quality(W, labels, resistance=r) for labels in found]) < 0.002


def test_a_graph_large_enough_to_prefetch():
    groups = LARGE_LEVEL // 1000 + 1
    W = random_matrix(1000 * groups, 4000 * groups, 0, groups=groups, mixing=0.05)
    found = mr.rb_communities(W, effort="fast", seed=0)
    assert np.count_nonzero(np.bincount(found) > 950) == groups
    assert mr.rb_quality(W, found) > 0.94 - 1 / groups


def test_a_time_limit_is_used_to_improve():
    W = random_matrix(1000, 3000, 2)
    plain, began = mr.rb_communities(W, effort="fast", seed=0), time.monotonic()
    longer = mr.rb_communities(W, effort="fast", seed=0, time_limit=0.5)
    assert time.monotonic() - began >= 0.5
    assert mr.rb_quality(W, longer) > mr.rb_quality(W, plain) + 0.002


@pytest.mark.parametrize(
    "make",
    [
        int,
        np.int64,
        lambda s: -(s << 9999),
        random.Random,
        np.random.RandomState,
        np.random.default_rng,
        random.seed,
    ],
)
def test_every_kind_of_seed_reproduces(make):
    W = random_matrix(300, 900, 0)
    first, again, other = (
        mr.rb_communities(W, effort="fast", seed=make(s)).tolist() for s in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"resolution": -1}, ValueError, "resolution must be 0 or more, not -1"),
        ({"resolution": np.inf}, ValueError, "resolution must be a finite"),
        ({"resolution": "1"}, TypeError, "resolution must be a finite"),
        ({"null_model": "cpm"}, ValueError, "'constant'.*not 'cpm'"),
        ({"effort": "high"}, ValueError, "'thorough', not 'high'"),
        ({"time_limit": 0}, ValueError, "time_limit must be above 0"),
        ({"seed": 1.5}, TypeError, "seed must be"),
        ({"n_jobs": 0}, ValueError, "n_jobs must be at least 1"),
        ({"max_communities": 0}, ValueError, "max_communities must be at least 1"),
        ({"max_communities": 2.5}, TypeError, "max_communities must be an integer"),
        ({"fixed": [0]}, ValueError, "fixed needs initial"),
        ({"fixed": [9], "initial": range(6)}, ValueError, "fixed names 9"),
        ({"fixed": [0, 1], "initial": range(6), "max_communities": 1}, ValueError, "lie in 2"),
        ({"weight": "wieght"}, ValueError, "'wieght'.*'weight'"),
    ],
)
def test_bad_options_are_named(host, options, error, message):
    with pytest.raises(error, match=message):
        mr.rb_communities(host(bow()), **options)


@pytest.mark.parametrize("resistance", [-7 / 3, -3])
def test_the_bound_of_the_resistance_is_named(host, resistance):
    with pytest.raises(ValueError, match=r"above -2\.3333"):
        mr.afg_communities(host(bow()), resistance=resistance)
