"""Exactly so many communities."""

from typing import Any, Unpack, overload

from .. import checks
from ..execution.seeds import Seed, root_seed
from ..execution.workers import Workers
from ..model.labels import largest_first
from ..results.scored_graph import ScoredGraph
from ..search.schedules import cycle_cost
from ..sweeps.counts import with_count
from .options import SearchOptions
from .signatures import (
    Clustering,
    CountKeywords,
    EffortName,
    Graph,
    IgraphGraph,
    LabelArray,
    Matrix,
    MethodName,
    NetworkXGraph,
    NullModelName,
    Sets,
)

__all__ = ["k_communities"]


@overload
def k_communities(
    G: NetworkXGraph, k: int, method: MethodName = ..., **options: Unpack[CountKeywords]
) -> Sets: ...
@overload
def k_communities(
    G: IgraphGraph, k: int, method: MethodName = ..., **options: Unpack[CountKeywords]
) -> Clustering: ...
@overload
def k_communities(
    G: Matrix, k: int, method: MethodName = ..., **options: Unpack[CountKeywords]
) -> LabelArray: ...
def k_communities(
    G: Graph,
    k: int,
    method: MethodName = "rb",
    *,
    weight: Any = "weight",
    null_model: NullModelName = "configuration",
    sides: Any = None,
    effort: EffortName = "default",
    seed: Seed = None,
    n_jobs: int | None = None,
) -> Any:
    """Find exactly ``k`` communities.

    It finds the resolution at which the graph has that many, or just more, and searches there
    with ``max_communities=k``. Isolated nodes and tiny components do not make up the count while
    anything else can be split; they join a community at the least cost.

    Parameters
    ----------
    k : int
        From 1 to the number of nodes.
    method : {"rb", "afg"}
    G, weight, null_model, sides, effort, seed, n_jobs
        As in :func:`rb_communities`.

    Returns
    -------
    list of set, igraph.VertexClustering, or integer array

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> len(mr.k_communities(nx.karate_club_graph(), 11, seed=0))
    11
    """
    options, k = SearchOptions.of(effort, None, seed, n_jobs), checks.count("k", k)
    graph = ScoredGraph.of(G, weight, method, null_model, sides)
    if k > len(graph.host.nodes):
        raise ValueError(f"k={k} is more than the graph's {len(graph.host.nodes)} nodes")
    with Workers(n_jobs, cycle_cost(graph.method.scored.links)) as workers:
        labels, value = with_count(graph.method, k, options.effort, root_seed(seed), workers)
    return graph.native(largest_first(labels), value)
