from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings

import nx_multires as mr
from nx_multires.sweeps import stages

from .. import karate as exact
from .. import oracles, strategies
from ..graphs import HOSTS, Edges, bow, karate, pattern, planted_levels, random_matrix
from ..planted import overlapping


def test_the_exact_plateaus_of_the_karate_club():
    G, right = karate().sparse(), 0
    for seed in range(20):
        plateaus = mr.sweep(G, bounds=(0.1, 4.9), seed=seed).plateaus
        right += [p.low for p in plateaus] == pytest.approx(
            [float(low) for low, *_ in exact.RB], abs=1e-9
        )
    assert right >= 19


@pytest.mark.parametrize(("effort", "loss"), [("default", 0.001), ("fast", 0.003)])
def test_the_sparse_grid_of_a_large_graph_loses_little(effort, loss, monkeypatch):
    W = overlapping(4000, np.random.default_rng(0), 6)[0]
    full = mr.sweep(W, effort=effort, seed=0)
    monkeypatch.setattr(stages, "LARGE_NODES", 0)
    monkeypatch.setattr(stages, "LARGE_ENTRIES", 0)
    light = mr.sweep(W, effort=effort, seed=0)
    assert len(light.plateaus) < len(full.plateaus)
    values = np.geomspace(0.01, 1000, 50)
    assert np.mean([full.at(v).quality(v) - light.at(v).quality(v) for v in values]) < loss


def test_the_afg_optima_of_the_karate_club():
    profile = mr.sweep(karate().sparse(), "afg", seed=0)
    assert {r: profile.at(r).quality(r) for r in exact.AFG} == pytest.approx(exact.AFG, abs=1e-12)


def test_the_range_ends_where_no_trivial_partition_is_ever_best():
    plateaus = mr.sweep(Edges(3, [(0, 1)], directed=True).sparse(), "afg", seed=0).plateaus
    assert plateaus[0].low > -1 / 3 + 1e-6


@settings(max_examples=120)
@given(strategies.cases(), strategies.seeds)
@example(  # One partition is the best only in the middle of another's range.
    strategies.Case(Edges(8, [(1, 4), (0, 1), (7, 2), (4, 0)], [2, 40, 41, -1], True), "afg", 0), 0
)
def test_every_resolution_matches_exhaustive_search(case, seed):
    plateaus = mr.sweep(case.graph(), case.method, null_model=case.null_model, seed=seed).plateaus
    assert all(left.high == right.low for left, right in pairwise(plateaus))
    for plateau in plateaus:
        assert plateau.low < plateau.value < plateau.high
        for value in np.linspace(plateau.low, plateau.high, 6):
            matrix = case.matrix(value)
            quality = pytest.approx(oracles.quality(matrix, plateau.membership), rel=1e-9, abs=1e-9)
            assert plateau.quality(value) == quality
            assert oracles.optimum(matrix) == quality


def test_afg_finds_the_modules_of_the_hierarchical_graph():
    G = mr.generators.hierarchical_scale_free_graph()
    profile = mr.sweep(G, "afg", seed=0)
    assert [profile.with_count(k).membership.tolist() for k in (5, 25)] == planted_levels(G)


@pytest.mark.parametrize("effort", ["fast", "default", "thorough"])
@pytest.mark.parametrize(
    ("method", "null_model"),
    [("rb", "configuration"), ("rb", "constant"), ("afg", "configuration")],
)
def test_the_range_runs_from_no_split_to_near_singletons(method, null_model, effort):
    plateaus = mr.sweep(
        random_matrix(400, 2500, 0) * 1e-5, method, null_model=null_model, effort=effort, seed=0
    ).plateaus
    assert plateaus[0].n_communities == 1
    assert plateaus[-1].n_communities >= 360
    for left, right in pairwise(plateaus):
        assert left.quality(left.high) == pytest.approx(right.quality(left.high), abs=1e-11)


def test_one_answer_in_every_host():
    profiles = [mr.sweep(build(karate()), seed=0) for build in HOSTS]
    assert (
        len(
            {
                tuple((p.low, pattern(p.communities)) for p in profile.plateaus)
                for profile in profiles
            }
        )
        == 1
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "leiden"}, "'rb', 'afg', not 'leiden'"),
        ({"bounds": (2, 1)}, "must rise"),
        ({"bounds": 3}, "must be a pair"),
        ({"bounds": (-1, 1)}, "0 or more"),
        ({"bounds": (1, np.inf)}, "finite"),
        ({"method": "afg", "bounds": (-3, 1)}, r"above -2\.333"),
        ({"method": "afg", "null_model": "constant"}, "AFG is defined only"),
        ({"effort": "max"}, "effort must be"),
    ],
)
@pytest.mark.parametrize("call", [mr.sweep, mr.find_scales])
def test_bad_options_are_named(call, options, message):
    with pytest.raises(ValueError, match=message):
        call(bow().sparse(), **options)


@pytest.mark.parametrize(("unit", "size"), [(1e307, "large"), (5e-324, "small")])
def test_weights_at_the_ends_of_the_floats(unit, size):
    W = karate().sparse() * unit
    assert mr.find_scales(W, seed=0).best.n_communities == 2
    with pytest.raises(ValueError, match=f"weights are too {size} to sweep r"):
        mr.find_scales(W, "afg", seed=0)
