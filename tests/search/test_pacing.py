"""The work that a search skips on a large network must cost no quality."""

import numpy as np
import pytest
from scipy import sparse

import nx_multires as mr
from nx_multires.search.kernels.prefetching import HUGE_LEVEL
from nx_multires.search.schedules import MANY_NODES

from ..graphs import random_matrix


def path(n):
    return sparse.diags_array([np.ones(n - 1)] * 2, offsets=[-1, 1], format="csr")


def planted_quality(groups, mixing):
    return (1 - mixing) * (1 - 1 / groups)


@pytest.mark.parametrize(("groups", "mixing"), [(10, 0.56), (25, 0.58), (200, 0.6)])
def test_weak_communities_form_in_a_large_network(groups, mixing):
    W = random_matrix(MANY_NODES, 8 * MANY_NODES, 7, groups, mixing)
    for seed in range(2):
        found = mr.rb_communities(W, seed=seed)
        assert mr.rb_quality(W, found) > planted_quality(groups, mixing) - 0.03


def test_rigid_groups_are_joined_as_well_as_chance_allows():
    W = random_matrix(MANY_NODES, 10 * MANY_NODES, 7, 500, 0.2)
    fast, default = (
        mr.rb_quality(W, mr.rb_communities(W, effort=effort, seed=0))
        for effort in ("fast", "default")
    )
    assert default > fast - 1e-5
    assert default == pytest.approx(planted_quality(500, 0.2), abs=0.002)


@pytest.mark.parametrize("effort", ["fast", "default"])
def test_isolated_nodes_end_no_climb(effort):
    alone = path(5000)
    among = sparse.block_diag([alone, sparse.csr_array((200_000, 200_000))], format="csr")
    ours, theirs = (
        mr.rb_quality(W, mr.rb_communities(W, effort=effort, seed=0)) for W in (among, alone)
    )
    assert ours == pytest.approx(theirs, abs=1e-3)


def test_a_huge_band_is_cut_evenly():
    offsets = [-3, -2, -1, 1, 2, 3]
    W = sparse.diags_array([1.0] * 6, offsets=offsets, shape=(HUGE_LEVEL, HUGE_LEVEL), format="csr")
    found = mr.rb_communities(W, effort="fast", seed=0)
    # Each of k cuts costs 6 of the 3n edges, and the null model 1 / k.
    assert mr.rb_quality(W, found) == pytest.approx(1 - 2 * np.sqrt(2 / HUGE_LEVEL), abs=2e-4)
