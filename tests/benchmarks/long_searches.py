"""The thorough effort."""

import time
from functools import partial

import nx_multires as mr

from ..graphs import index, real
from .measure import duration, race, table, timed
from .speed import large_graphs, leiden, ours


def _vieclus(W, seconds):
    import vieclus

    weights = (2 * W.data).round().astype(int).tolist()  # It takes integers.
    return vieclus.cluster(
        [1] * W.shape[0], W.indptr.tolist(), weights, W.indices.tolist(), time_limit=seconds
    )[1]


def _tau(g, seconds):
    """TAU has no time limit, so its population and generations are sized to the time."""
    import tau_community_detection as tau

    runs = seconds / timed(lambda: leiden(g, 3)(0))[0]
    size = int(min(max(runs**0.5, 4), 60))
    generations = max(int(runs / size), 1)
    config = tau.TauConfig(
        size, generations, random_seed=0, worker_count=1, stopping_generations=generations
    )
    return tau.TauClustering(g, config).run()


def _restarts(g, seconds):
    deadline, found = time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        found.append(leiden(g, -1)(len(found)))
    return max(found, key=lambda partition: partition.q)


def evolutionary_peers():
    """VieClus, TAU and restarts of Leiden, each given four times our time, on one thread."""

    def row(name):
        edges = real(name)
        W, g, seconds = edges.sparse(), edges.igraph(), max(1.5, len(edges.pairs) / 1e5)
        calls = [partial(ours(W, "thorough", time_limit=seconds), 0)]
        calls += [
            partial(peer, graph, 4 * seconds)
            for peer, graph in ((_vieclus, W), (_tau, g), (_restarts, g))
        ]
        return name, *(
            f"{mr.rb_quality(W, found):.5f} ({t:.1f} s)" for t, found in map(timed, calls)
        )

    rows = list(map(row, large_graphs()))  # VieClus prints as it goes, so the table comes last.
    table("Thorough", ["graph", "ours", "VieClus", "TAU", "Leiden restarts"], rows)


def records():
    """A minute on each of some well-studied graphs, with all cores."""

    def row(name):
        W = real(name).sparse()
        found = mr.rb_communities(W, effort="thorough", time_limit=60, seed=0)
        return name, f"{mr.rb_quality(W, found):.6f}"

    names = [name for name, about in index().items() if "modularity_to_beat" in about]
    table("A minute", ["graph", "modularity"], map(row, names))


def threads():
    """The same work on one thread and on two."""

    def row(name):
        W, cells = real(name).sparse(), []
        for call in (
            partial(mr.rb_communities, W, effort="thorough"),
            partial(mr.sweep, W, bounds=(0.1, 10)),
        ):
            (one, _), (two, _) = race(
                {n: lambda seed, n=n, call=call: call(seed=0, n_jobs=n) for n in (1, 2)}, seconds=4
            ).values()
            cells += [duration(one), f"{one / two:.2f}×"]
        return name, *cells

    header = ["graph", "thorough", "with two threads", "sweep", "with two threads"]
    table("Threads", header, map(row, ["email", "power", "PGPgiantcompo", "cond-mat-2005"]))
