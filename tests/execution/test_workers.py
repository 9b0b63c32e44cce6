"""The package as a guest in someone else's process."""

import os
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nx_multires as mr
from nx_multires.execution.workers import Workers

from ..graphs import random_matrix
from ..processes import python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def test_one_answer_across_processes_hash_seeds_and_threads():
    script = """
        import sys, networkx as nx, nx_multires as mr
        G = nx.cycle_graph([f"node {i}" for i in range(12)])
        found = mr.rb_communities(G, seed=3, effort="thorough", n_jobs=int(sys.argv[1]))
        print([sorted(nodes) for nodes in found], round(12 * mr.rb_quality(G, found), 9))
    """
    (answer,) = {python(script, str(number), PYTHONHASHSEED=str(number)) for number in (1, 2, 3)}
    assert answer.endswith(" 5.0")


def test_calls_from_several_threads():
    W = random_matrix(2000, 8000, 0)

    def call(seed):
        return mr.rb_communities(W, seed=seed).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(call, range(8))) == list(map(call, range(8)))


@posix
def test_calls_from_forked_workers():
    script = """
        import multiprocessing, networkx as nx, nx_multires as mr
        def call(seed):
            return mr.rb_communities(nx.cycle_graph(99), effort="thorough", n_jobs=2, seed=seed)
        here = [call(0), call(1)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(call, [0, 1]) == here)
    """
    assert python(script) == "True"


@posix
@pytest.mark.parametrize(
    "call",
    ["rb_communities(W, time_limit=600)", "find_scales(W, effort='thorough')", "community_tree(W)"],
)
def test_ctrl_c_stops_every_thread(call):
    script = f"""
        import os, signal, threading, nx_multires as mr
        from tests.graphs import random_matrix
        W = random_matrix(300_000, 1_000_000, 0)
        timer = threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            timer.start()
            mr.{call}
        except KeyboardInterrupt:
            timer.join()
            print(threading.active_count())
    """
    assert python(script) == "1"


def test_no_writable_cache_folder():
    script = """
        from numba.core import caching
        def refuse(self):
            raise PermissionError
        caching._CacheLocator.ensure_cache_path = refuse
        import numpy as np, nx_multires as mr
        from nx_multires.model.kernels.partitions import internal_weight
        print(mr.rb_quality(np.eye(2), [0, 1]), internal_weight.stats.cache_path)
    """
    assert python(script) == "0.5 None"


def test_no_file_is_written_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mr.find_scales(random_matrix(50, 100, 0), seed=0)
    assert os.listdir() == []


def test_an_offer_that_no_thread_takes_keeps_nothing_alive():
    def task(_):
        memory = np.zeros(1)
        with workers.offered(memory.sum, 1):
            watched = weakref.ref(memory)
        del memory
        return watched() is None

    with Workers(1, 10**9) as workers:
        assert workers.map(task, [None]) == [True]
