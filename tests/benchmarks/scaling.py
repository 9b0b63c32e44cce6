"""Very large graphs, awkward graphs, and a cold start."""

import tempfile

import numpy as np
from scipy import sparse

import nx_multires as mr

from ..graphs import random_matrix
from ..processes import python
from .measure import duration, table, timed

# Linux only: writing 5 to clear_refs resets the peak of resident memory.
PEAK = """
import os, signal, sys, threading, time, numpy as np, igraph, nx_multires as mr
from scipy import sparse
from tests.graphs import *
def memory(field):
    return int(open("/proc/self/status").read().split(field + ":")[1].split()[0]) * 1024
mr.sweep(karate().sparse())
mr.rb_communities(random_matrix(50_000, 600_000, 0, groups=50), effort="fast")
G = {graph}
open("/proc/self/clear_refs", "w").write("5")
before, began = memory("VmRSS"), time.perf_counter()
result = mr.{call}
seconds, peak, delays = time.perf_counter() - began, memory("VmHWM"), []
signal.signal(signal.SIGINT, signal.default_int_handler)
for wait in (0.2, 0.6, 1.2):
    began = time.perf_counter()
    try:
        threading.Timer(wait, os.kill, (os.getpid(), signal.SIGINT)).start()
        mr.{call}
        time.sleep(wait)
    except KeyboardInterrupt:
        delays.append(time.perf_counter() - began - wait)
print(seconds, peak - before, peak, max(delays))
"""


def sizes():
    """Time, memory beyond the input and the delay of Ctrl-C, up to ten million edges."""

    def row(name, edges, graph, call):
        seconds, extra, peak, delay = map(
            float, python(PEAK.format(graph=graph, call=call)).split()
        )
        return (
            name,
            f"{edges:,}",
            duration(seconds),
            f"{seconds / edges * 1e6:.2f}",
            f"{extra / edges:.0f}",
            f"{peak / 1e9:.2f} GB",
            duration(delay),
        )

    def rows():
        for effort, host, counts in (
            ("fast", "matrix", (6, 7)),
            ("default", "matrix", (6, 7)),
            ("fast", "igraph", (7,)),
        ):
            for edges in (10**power for power in counts):
                graph = f"random_matrix({edges // 10}, {edges}, 0, {edges // 1000}, 0.2)"
                if host == "igraph":
                    graph = (
                        f"igraph.Graph({edges // 10}, np.transpose(sparse.triu({graph}).coords))"
                    )
                yield row(
                    f"{effort}, {host}",
                    edges,
                    graph,
                    f"rb_communities(G, effort='{effort}', seed=0)",
                )
        yield row("sweep of com-dblp", 1_049_866, "real('com-dblp').sparse()", "sweep(G, seed=0)")

    table(
        "Size",
        ["call", "edges", "time", "µs an edge", "bytes an edge", "peak of the process", "Ctrl-C"],
        rows(),
    )


def extremes():
    """Awkward graphs at two sizes. Quadratic time would show as a ratio of 16."""

    def symmetric(n, u, v):
        matrix = sparse.csr_array((np.ones(len(u)), (u, v)), shape=(n, n))
        return matrix + matrix.T

    def star(n):
        return symmetric(n, np.zeros(n - 1, int), np.arange(1, n))

    def noise(n):
        return random_matrix(n // 10, n, 0)

    cases = {
        "star": (star, {}),
        "star, γ = 1.5": (star, {"resolution": 1.5}),
        "path": (lambda n: symmetric(n, np.arange(n - 1), np.arange(1, n)), {}),
        "complete": (lambda n: 1 - np.eye(int(n**0.5)), {}),
        "isolated nodes": (lambda n: sparse.csr_array((n, n)), {}),
        "isolated nodes, at most 2 communities": (
            lambda n: sparse.csr_array((n, n)),
            {"max_communities": 2},
        ),
        "random, γ = 1e-9": (noise, {"resolution": 1e-9}),
        "random, γ = 1e9": (noise, {"resolution": 1e9}),
        "random, γ = 1e9, at most 5 communities": (
            noise,
            {"resolution": 1e9, "max_communities": 5},
        ),
        "random, r near its bound": (noise, {"resistance": -19.9}),
        "star, r near its bound": (star, {"resistance": -1.99}),
    }

    def row(name, make, options):
        search = mr.afg_communities if "resistance" in options else mr.rb_communities
        small, large = (
            timed(lambda W=W: search(W, seed=0, **options))[0]
            for W in map(make, (250_000, 1_000_000))
        )
        return name, duration(large), f"{large / small:.1f}"

    table(
        "Extremes",
        ["graph", "a million edges or nodes", "over a quarter of that"],
        (row(name, *case) for name, case in cases.items()),
    )


def start_up():
    """From the start of the process to the answer."""
    script = "import networkx as nx, nx_multires as mr; mr.rb_communities(nx.karate_club_graph())"
    with tempfile.TemporaryDirectory() as cache:
        times = [timed(lambda: python(script, NUMBA_CACHE_DIR=cache))[0] for _ in range(4)]
    table(
        "Start-up",
        ["first, compiling", "later"],
        [(duration(times[0]), duration(np.median(times[1:])))],
    )
