"""Threads that share one search."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse

import nx_multires as mr
from nx_multires.execution import workers
from nx_multires.search import crew
from nx_multires.verdict import rivals

from ..graphs import random_matrix
from ..planted import overlapping


@pytest.fixture(autouse=True)
def _share_small_graphs(monkeypatch):
    monkeypatch.setattr(crew, "SHARED_COST", 50_000)
    monkeypatch.setattr(crew, "THREAD_COST", 5_000)


def planted(n=8000, groups=20):
    return random_matrix(n, 8 * n, 0, groups=groups, mixing=0.3)


def signed():
    W = sparse.triu(planted(), format="csr")
    W.data *= np.random.default_rng(0).normal(1, 1, W.nnz)
    return W + W.T


def path():
    return sparse.diags_array([np.ones(29_999)] * 2, offsets=[-1, 1]).tocsr()


CASES = {
    "planted": (planted, {}),
    "in large groups": (lambda: planted(groups=2), {}),
    "dense": (lambda: random_matrix(700, 60_000, 0, groups=5, mixing=0.6), {}),
    "directed": (lambda: sparse.triu(planted(), format="csr"), {}),
    "signed": (signed, {}),
    "numbered in order": (path, {}),
    "at a high resolution": (planted, {"resolution": 300}),
    "with fixed nodes": (planted, {"initial": np.arange(8000) % 7, "fixed": range(0, 8000, 900)}),
    "with few communities": (planted, {"max_communities": 3}),
}


@pytest.mark.parametrize("effort", ["fast", "default"])
@pytest.mark.parametrize("name", CASES)
def test_any_threads_give_one_answer_as_good_as_single_moves(name, effort, monkeypatch):
    make, options = CASES[name]
    W = make()
    one, *others = (
        mr.rb_communities(W, effort=effort, seed=1, n_jobs=threads, **options)
        for threads in (1, 2, 7)
    )
    assert all(np.array_equal(one, other) for other in others)
    monkeypatch.setattr(crew, "SHARED_COST", np.inf)
    single = mr.rb_communities(W, effort=effort, seed=1, **options)
    ours, theirs = (
        mr.rb_quality(W, labels, resolution=options.get("resolution", 1))
        for labels in (one, single)
    )
    assert ours > theirs - 0.01


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
def test_helpers_do_part_of_the_work(monkeypatch):
    copies, assist = [], crew.assist

    def watched(*arguments):
        own = arguments[-1]
        own[:] = 0
        assist(*arguments)
        copies.append(own.any())

    monkeypatch.setattr(crew, "assist", watched)
    W = planted(50_000)
    for seed in range(5):
        mr.rb_communities(W, seed=seed, n_jobs=2)
        if any(copies):
            break
    assert any(copies)


def test_calls_from_several_threads_agree_and_leave_no_helper():
    W, before = planted(), threading.active_count()
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: mr.rb_communities(W, seed=0, n_jobs=3), range(3)))
    assert all(np.array_equal(found[0], other) for other in found)
    assert threading.active_count() == before


@pytest.mark.parametrize("call", [mr.find_scales, mr.community_tree])
def test_threads_that_help_a_verdict_change_nothing(call, monkeypatch):
    monkeypatch.setattr(rivals, "SHARED_LINKS", 0)
    monkeypatch.setattr(workers, "INLINE_COST", 0)
    W = overlapping(5000, np.random.default_rng(0), 6, 8, 3)[0]

    def table(**options):
        return call(W, seed=0, **options).to_pandas()

    alone = table(n_jobs=1)
    assert len(alone)
    assert alone.equals(table(n_jobs=5))
    with ThreadPoolExecutor(2) as pool:
        assert alone.equals(table(executor=pool))
