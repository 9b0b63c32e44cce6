"""Communities of a graph that has changed."""

from typing import Any

from ..execution.seeds import Seed, root_seed
from ..execution.workers import Workers
from ..hosts.previous import Previous
from ..results.scored_graph import ScoredGraph
from ..search.driver import updated
from ..search.problem import Problem
from ..search.schedules import cycle_cost
from .options import SearchOptions
from .signatures import EffortName, Graph

__all__ = ["update_communities"]


def update_communities(
    G: Graph,
    previous: Any,
    weight: Any = "weight",
    resolution: float = 1,
    *,
    effort: EffortName = "default",
    seed: Seed = None,
    n_jobs: int | None = None,
) -> dict[Any, Any]:
    """Bring a partition up to date, changing only what is worth changing.

    Nodes and groups move where that clearly raises the modularity. The partition is rearranged
    as a whole only if a fresh search would gain 0.002 or more.

    Parameters
    ----------
    previous : mapping from node to label, or a partition
        The communities of a partition are labelled by position. It may name nodes that have
        gone, and lack new ones.
    G, weight, resolution, effort, seed, n_jobs
        As in :func:`rb_communities`.

    Returns
    -------
    dict
        From node to label. A community that goes on keeps its label, and a new one gets an
        integer that ``previous`` did not use.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.barbell_graph(3, 0)
    >>> previous = {node: "left" if node < 3 else "right" for node in G}
    >>> G.remove_node(0)
    >>> G.add_edges_from([(6, 4), (6, 5), (7, 1), (7, 2)])
    >>> mr.update_communities(G, previous, seed=0)
    {1: 'left', 2: 'left', 3: 'right', 4: 'right', 5: 'right', 6: 'right', 7: 'left'}
    """
    options, graph = SearchOptions.of(effort, None, seed, n_jobs), ScoredGraph.of(G, weight, "rb")
    earlier = Previous(graph.host, previous)
    problem = Problem.of(graph.method, graph.method.checked(resolution))
    with Workers(n_jobs, cycle_cost(problem.links)) as workers:
        labels = updated(problem, earlier.labels, options.effort, root_seed(seed), workers)
    return earlier.carried_to(labels)
