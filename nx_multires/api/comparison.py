"""The annealer beside the host's own Louvain and Leiden, on a user's graph."""

import inspect
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..execution.seeds import Seed, derive, root_seed
from ..hosts.host import Host
from ..hosts.igraph import IgraphHost, as_igraph
from ..hosts.layers import refuse_layers
from ..hosts.networkx import NetworkXHost
from ..hosts.partitions import read_partition
from ..kernels.arrays import Indices
from ..model.labels import adjusted_rand
from ..results.scored_graph import ScoredGraph
from ..results.tables import data_frame, text_table
from .communities import rb_communities
from .signatures import Graph

__all__ = ["Comparison", "compare"]

Optimiser = Callable[..., Any]  # takes ``seed``, and returns a partition


class Row(NamedTuple):
    """One algorithm's runs."""

    algorithm: str
    quality: float
    best_quality: float
    n_communities: float
    seconds: float
    agreement: float


class Comparison:
    """The printable result of :func:`compare`.

    Attributes
    ----------
    rows : list of named tuples
        For each ``algorithm``: its mean ``quality`` and ``best_quality``, its median
        ``n_communities`` and ``seconds``, and its ``agreement``, the mean adjusted Rand index
        of its runs with the annealer's best.
    """

    def __init__(self, rows: list[Row], notes: list[str]) -> None:
        self.rows, self._notes = rows, notes

    def to_pandas(self) -> Any:
        """Return a table with a row for each algorithm."""
        return data_frame(self.rows, list(Row._fields))

    def __repr__(self) -> str:
        table = text_table(
            self.rows, list(Row._fields), quality=".6f", best_quality=".6f", n_communities=".0f"
        )
        return "\n".join([table, *self._notes])


def compare(
    G: Graph, *, weight: Any = "weight", resolution: float = 1, runs: int = 5, seed: Seed = None
) -> Comparison:
    """Run the annealer beside the host's own Louvain and Leiden, and igraph's Leiden.

    Every algorithm gets the same objective, weights and number of runs, on one thread, and
    is scored by :func:`rb_quality`. Times are of whole calls, without compilation. A matrix
    is compared with NetworkX's algorithms. igraph's Leiden runs for any host if igraph is
    installed. A copy of the graph in another host is built outside the timing.

    Parameters
    ----------
    G, weight, resolution, seed
        As in :func:`rb_communities`.
    runs : int
        Of each algorithm.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> rows = mr.compare(nx.karate_club_graph(), weight=None, seed=0).rows
    >>> [(row.algorithm, round(row.quality, 4)) for row in rows[:2]]
    [('nx-multires', 0.4198), ('nx-multires, fast', 0.4198)]
    """
    refuse_layers(G, "compare", "the hosts' algorithms take one graph")
    graph, runs, root = ScoredGraph.of(G, weight, "rb"), checks.count("runs", runs), root_seed(seed)
    resolution = graph.method.checked(resolution)
    ours = partial(rb_communities, G, weight, resolution, n_jobs=1)
    optimisers: dict[str, Optimiser] = {
        "nx-multires": ours,
        "nx-multires, fast": partial(ours, effort="fast"),
    }
    optimisers["nx-multires, fast"](seed=0)  # compiles
    notes = []
    if graph.method.network.signed or not graph.method.network.total:
        notes.append("Louvain and Leiden need positive weights.")
    else:
        optimisers |= _peers(graph, G, resolution, notes)

    partitions: dict[str, list[Any]] = {name: [] for name in optimisers}
    seconds: dict[str, list[float]] = {name: [] for name in optimisers}
    for run in range(runs):  # Taking turns spreads the machine's noise evenly.
        for name, optimiser in optimisers.items():
            began = time.perf_counter()
            result = optimiser(seed=derive(root, run) % 2**32)
            seconds[name].append(time.perf_counter() - began)
            partitions[name].append(_labels(graph.host, result))

    quality = partial(graph.quality, value=resolution)
    reference, rows = max(partitions["nx-multires"], key=quality), []
    for name, found in partitions.items():
        qualities = list(map(quality, found))
        count = median(len(set(labels.tolist())) for labels in found)
        agreement = fmean(adjusted_rand(reference, labels) for labels in found)
        rows.append(
            Row(name, fmean(qualities), max(qualities), count, median(seconds[name]), agreement)
        )
    return Comparison(rows, notes)


def _labels(host: Host, result: Any) -> Indices:
    """Read a result. The copy of a table that NetworkX was given has numbers for names."""
    if isinstance(result, list) and not isinstance(host, NetworkXHost):
        label = {node: number for number, nodes in enumerate(result) for node in nodes}
        result = np.array([label[node] for node in range(len(label))], np.int64)
    return read_partition(host, result, "the result")[0]


def _peers(
    graph: ScoredGraph, G: Graph, resolution: float, notes: list[str]
) -> dict[str, Optimiser]:
    host, network = graph.host, graph.method.network
    if isinstance(host, IgraphHost):
        return _igraph_peers(host, resolution, notes)
    import networkx as nx

    weight = host.weight
    if not isinstance(host, NetworkXHost):
        kind = nx.DiGraph if network.directed else nx.Graph
        G, weight = nx.from_scipy_sparse_array(network.edges(), create_using=kind), "weight"
    shared = {"weight": weight, "resolution": resolution, "backend": "networkx"}
    peers: dict[str, Optimiser] = {
        "NetworkX Louvain": partial(nx.community.louvain_communities, G, **shared)
    }
    leiden = getattr(nx.community, "leiden_communities", None)
    if leiden and "metric" in inspect.signature(leiden).parameters:  # Earlier ones are stubs.
        peers["NetworkX Leiden"] = partial(leiden, G, metric="modularity", **shared)
    if find_spec("igraph"):
        copy = IgraphHost(as_igraph(network), "weight")
        peers["igraph Leiden"] = _igraph_peers(copy, resolution, [])["igraph Leiden"]
    return peers


def _igraph_peers(host: IgraphHost, resolution: float, notes: list[str]) -> dict[str, Optimiser]:
    graph, weights = host.graph, None if host.weights is None else host.weights.tolist()
    shared = {"weights": weights, "resolution": resolution}
    # Left to itself, Leiden's null model leaves out loops and direction.
    strengths = {"node_weights": graph.strength(mode="out", weights=weights)}
    if graph.is_directed():
        strengths["node_in_weights"] = graph.strength(mode="in", weights=weights)
    leiden = partial(graph.community_leiden, "modularity", **shared, **strengths)
    methods = {
        "igraph Louvain": partial(graph.community_multilevel, **shared),
        "igraph Leiden": leiden,
    }
    if graph.is_directed():
        del methods["igraph Louvain"]
        notes.append("igraph's Louvain needs an undirected graph.")

    def seeded(method: Callable[[], Any], seed: int) -> Any:
        with _random_seeded(seed):
            return method()

    return {name: partial(seeded, method) for name, method in methods.items()}


@contextmanager
def _random_seeded(seed: int) -> Iterator[None]:
    """Seed the `random` module, from which igraph draws, and put its state back afterwards."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
