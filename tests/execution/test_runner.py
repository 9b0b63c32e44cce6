"""Wherever and however often the work is run, the answer is the same."""

import multiprocessing
import os
import shutil
import signal
import sys
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import nx_multires as mr
from nx_multires.execution import archive, payloads

from ..graphs import bow, random_matrix
from ..processes import python

W = random_matrix(600, 4000, 0, groups=6, mixing=0.3)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def answer(**options):
    scales = mr.find_scales(W, **{"seed": 1, "effort": "fast", **options})
    assert scales
    return (
        [(p.low, p.membership.tolist()) for p in scales.profile.plateaus],
        [(s.value, s.stability, s.p_value, s.confidence.tolist()) for s in scales],
    )


@pytest.fixture(scope="module")
def expected():
    return answer(n_jobs=1)


class Watched(Executor):
    """Passes tasks on, counts them and their graphs, and acts at one of them."""

    def __init__(self, inner, at=None, act=None):
        self.inner, self.at, self.act, self.tasks, self.graphs = inner, at, act, 0, 0
        self._client = getattr(inner, "_client", None)

    def submit(self, function, *arguments):
        self.tasks += 1
        self.graphs += arguments[-1] is not None
        if self.tasks == self.at:
            self.act()
        return self.inner.submit(function, *arguments)


def interrupt():
    raise KeyboardInterrupt


def test_threads(expected):
    assert answer(n_jobs=3) == expected
    with ThreadPoolExecutor(2) as pool:
        assert answer(executor=pool) == expected
    assert not payloads.INSTALLED


def test_a_process_pool_gets_the_graph_about_once_a_worker(expected):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        watched = Watched(pool)
        assert answer(executor=watched) == expected
    assert watched.graphs <= 4 < 25 <= watched.tasks


@posix
def test_dask_with_a_worker_killed_midway(expected):
    from distributed import Client

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        assert answer(executor=client) == expected
        victim = next(iter(client.run(os.getpid).values()))
        watched = Watched(client.get_executor(), 12, lambda: os.kill(victim, signal.SIGKILL))
        assert answer(executor=watched) == expected
        assert watched.graphs == 0
        client.wait_for_workers(2)
        assert victim not in client.run(os.getpid).values()
        assert not any(client.run(lambda: len(payloads.INSTALLED)).values())


def test_an_interrupted_call_resumes_without_repeating_work(expected, tmp_path):
    with ThreadPoolExecutor(1) as pool:
        whole, first, second, third = (
            Watched(pool),
            Watched(pool, 20, interrupt),
            Watched(pool),
            Watched(pool),
        )
        answer(executor=whole)
        with pytest.raises(KeyboardInterrupt):
            answer(executor=first, checkpoint=tmp_path / "c")
        assert answer(executor=second, checkpoint=tmp_path / "c", seed=None) == expected
        assert answer(executor=third, checkpoint=tmp_path / "c") == expected
    assert 0 == third.tasks < second.tasks < whole.tasks - 10


@posix
def test_a_killed_call_resumes(expected, tmp_path):
    script = """
        import os, sys
        from tests.execution.test_runner import *
        doomed = Watched(ThreadPoolExecutor(1), 20, lambda: os._exit(0))
        answer(executor=doomed, checkpoint=sys.argv[1])
        print("survived")
    """
    assert python(script, str(tmp_path / "c")) == ""
    assert answer(checkpoint=tmp_path / "c") == expected


def test_a_checkpoint_never_overwrites_other_work(tmp_path):
    path, G = tmp_path / "c", bow().sparse()
    mr.sweep(G, seed=0, checkpoint=path)
    before = path.read_bytes()
    for name, value in {"seed": 1, "method": "afg", "bounds": (1, 2), "effort": "fast"}.items():
        with pytest.raises(ValueError, match=f"another {name}"):
            mr.sweep(G, checkpoint=path, **{name: value})
    with pytest.raises(ValueError, match="other weights"):
        mr.sweep(G * 3, checkpoint=path)
    assert path.read_bytes() == before
    mr.sweep(G).save(path)
    with pytest.raises(ValueError, match="profile, not a checkpoint"):
        mr.sweep(G, checkpoint=path)
    path.write_text("notes")
    with pytest.raises(ValueError, match="not an nx-multires checkpoint"):
        mr.sweep(G, checkpoint=path)
    assert path.read_text() == "notes"


def test_a_version_1_checkpoint_opens_and_its_results_are_kept_but_not_used(tmp_path):
    path = shutil.copy(Path(__file__).with_name("bow-v1.checkpoint"), tmp_path)
    _, before = archive.read(path, "checkpoint")
    with ThreadPoolExecutor(1) as pool:
        fresh, resumed = Watched(pool), Watched(pool)
        mr.sweep(bow().sparse(), seed=7, executor=fresh)
        profile = mr.sweep(bow().sparse(), checkpoint=path, executor=resumed)
    assert (len(profile.plateaus), resumed.tasks) == (4, fresh.tasks)
    header, after = archive.read(path, "checkpoint")
    assert header["settings"]["seed"] == "0x7"
    assert all(np.array_equal(after[name], array) for name, array in before.items())


def test_results_of_other_code_are_computed_again(tmp_path, monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        first, second = Watched(pool), Watched(pool)
        mr.sweep(W, seed=0, checkpoint=tmp_path / "c", executor=first)
        monkeypatch.setattr("nx_multires.execution.tasks.source_digest", lambda pattern: "next")
        mr.sweep(W, seed=0, checkpoint=tmp_path / "c", executor=second)
    assert second.tasks == first.tasks > 0


@pytest.mark.parametrize("fault", ["range", "shape", "array", "setting"])
def test_a_checkpoint_that_does_not_fit_together(tmp_path, fault):
    mr.sweep(bow().sparse(), seed=0, checkpoint=tmp_path / "c")
    header, arrays = archive.read(tmp_path / "c", "checkpoint")
    name = next(name for name in arrays if name.endswith("labels"))
    if fault == "array":
        del arrays[name]
    elif fault == "setting":
        del header["settings"]["effort"]
    else:
        arrays[name] = arrays[name] + 99 if fault == "range" else arrays[name][:, 1:]
    archive.write(tmp_path / "c", "checkpoint", header, arrays)
    with pytest.raises(ValueError, match="damaged"):
        mr.sweep(bow().sparse(), seed=0, checkpoint=tmp_path / "c")


def test_progress(capsys, expected):
    answer()
    assert capsys.readouterr() == ("", "")
    assert answer(progress=True) == expected
    assert "100%" in capsys.readouterr().err


def test_what_is_not_an_executor():
    with pytest.raises(TypeError, match="executor must be"):
        mr.sweep(W, executor=4)
