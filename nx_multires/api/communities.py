"""Communities at one resolution."""

from collections.abc import Iterable
from typing import Any, Unpack, overload

from ..execution.seeds import Seed, root_seed
from ..execution.workers import Workers
from ..model.labels import largest_first
from ..results.scored_graph import ScoredGraph
from ..search.driver import search
from ..search.problem import Problem
from ..search.schedules import cycle_cost
from .options import Given, SearchOptions, read_constraints
from .signatures import (
    Clustering,
    EffortName,
    Graph,
    IgraphGraph,
    LabelArray,
    Matrix,
    NetworkXGraph,
    NullModelName,
    RBKeywords,
    SearchKeywords,
    Sets,
)

__all__ = ["afg_communities", "rb_communities"]


@overload
def rb_communities(
    G: NetworkXGraph, weight: Any = ..., resolution: float = ..., **options: Unpack[RBKeywords]
) -> Sets: ...
@overload
def rb_communities(
    G: IgraphGraph, weight: Any = ..., resolution: float = ..., **options: Unpack[RBKeywords]
) -> Clustering: ...
@overload
def rb_communities(
    G: Matrix, weight: Any = ..., resolution: float = ..., **options: Unpack[RBKeywords]
) -> LabelArray: ...
def rb_communities(
    G: Graph,
    weight: Any = "weight",
    resolution: float = 1,
    *,
    null_model: NullModelName = "configuration",
    sides: Any = None,
    effort: EffortName = "default",
    time_limit: float | None = None,
    seed: Seed = None,
    initial: Any = None,
    fixed: Iterable[Any] | None = None,
    max_communities: int | None = None,
    min_size: float | None = None,
    max_size: float | None = None,
    node_size: Any = None,
    n_jobs: int | None = None,
) -> Any:
    r"""Find communities by annealing the Reichardt–Bornholdt Potts model.

    The search maximises :func:`rb_quality`. With the configuration null model that is
    modularity with a resolution :math:`\gamma`,

    .. math:: Q = \frac1T \sum_{i,j \text{ together}}
              \left(W_{ij} - \gamma \frac{s_i^{out} s_j^{in}}{T}\right).

    Parameters
    ----------
    G : NetworkX graph, igraph.Graph, square SciPy or NumPy matrix, or pandas table
        Directed or not, with any loops, parallel edges and negative weights. It is
        never modified.
    weight : str, sequence or None
        The edge attribute that holds the weights; an edge without it weighs 1. None
        ignores weights. igraph graphs also take one weight for each edge.
    resolution : float
        :math:`\gamma \ge 0`. Higher values give smaller communities.
    null_model : {"configuration", "erdos_renyi", "constant", "bipartite", "asymmetric"}
        What weight is expected between two nodes; see :func:`rb_quality`.
    sides : str, or a value for each node, optional
        Each node's side, for the bipartite null model: an attribute's name, or any two values.
    effort : {"fast", "default", "thorough"}
        How much work to spend. It is counted, not timed, so a seed reproduces.
    time_limit : float, optional
        Keep improving for this many seconds, and return the best partition found. One
        annealing cycle always completes. This gives up reproducibility.
    seed : int, random.Random, RandomState or Generator, optional
        None draws from :mod:`random`.
    initial : partition, optional
        Where to start: any result of this function, a label for each node, or a mapping
        from node to label. The result is never worse, unless ``initial`` breaks a constraint,
        and stays close to it unless another partition is clearly better.
    fixed : collection of nodes, or booleans by name or in order, optional
        These nodes stay together, or apart, as they are in ``initial``.
    max_communities : int, optional
        The most communities allowed: the *q* of the Potts model.
    min_size, max_size : float, optional
        Limits on the size of every community. The search optimises under them.
    node_size : str, or a number for each node, optional
        A community's size is the sum of these; each is 1 by default. Under the constant and
        Erdős–Rényi null models it is also the node's mass.
    n_jobs : int, optional
        Threads. None or -1 uses the cores that this process may use, where that pays. It
        never changes the answer.

    Returns
    -------
    list of set, igraph.VertexClustering, or integer array
        The host's own kind of partition, with the largest community first.

    References
    ----------
    J. Reichardt and S. Bornholdt, Phys. Rev. E 74, 016110 (2006).

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.ring_of_cliques(30, 5)
    >>> len(mr.rb_communities(G, resolution=2, seed=0))
    30
    """
    options = SearchOptions.of(effort, time_limit, seed, n_jobs)
    graph = ScoredGraph.of(G, weight, "rb", null_model, sides)
    given = Given(initial, fixed, max_communities, min_size, max_size, node_size)
    return _communities(graph, resolution, given, options)


@overload
def afg_communities(
    G: NetworkXGraph, weight: Any = ..., resistance: float = ..., **options: Unpack[SearchKeywords]
) -> Sets: ...
@overload
def afg_communities(
    G: IgraphGraph, weight: Any = ..., resistance: float = ..., **options: Unpack[SearchKeywords]
) -> Clustering: ...
@overload
def afg_communities(
    G: Matrix, weight: Any = ..., resistance: float = ..., **options: Unpack[SearchKeywords]
) -> LabelArray: ...
def afg_communities(
    G: Graph,
    weight: Any = "weight",
    resistance: float = 0,
    *,
    effort: EffortName = "default",
    time_limit: float | None = None,
    seed: Seed = None,
    initial: Any = None,
    fixed: Iterable[Any] | None = None,
    max_communities: int | None = None,
    min_size: float | None = None,
    max_size: float | None = None,
    node_size: Any = None,
    n_jobs: int | None = None,
) -> Any:
    r"""Find communities by annealing the Arenas–Fernández–Gómez modularity.

    The search maximises :func:`afg_quality`, the modularity of :math:`W + rI`. The
    other parameters and the result are those of :func:`rb_communities`.

    Parameters
    ----------
    resistance : float
        :math:`r`, in the unit of the weights. It must lie above minus the mean strength.
        Higher values give smaller communities.

    References
    ----------
    A. Arenas, A. Fernández and S. Gómez, New J. Phys. 10, 053039 (2008).

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.karate_club_graph()
    >>> [len(club) for club in mr.afg_communities(G, weight=None, resistance=-2.5, seed=0)]
    [17, 17]
    """
    options = SearchOptions.of(effort, time_limit, seed, n_jobs)
    graph = ScoredGraph.of(G, weight, "afg")
    given = Given(initial, fixed, max_communities, min_size, max_size, node_size)
    return _communities(graph, resistance, given, options)


def _communities(graph: ScoredGraph, value: float, given: Given, options: SearchOptions) -> Any:
    constraints = read_constraints(graph.host, given)
    graph = graph.with_masses(constraints.node_size)
    value = graph.method.checked(value)
    problem = Problem.of(graph.method, value)
    with Workers(options.n_jobs, cycle_cost(problem.links), options.deadline) as workers:
        labels = search(problem, constraints, options.effort, root_seed(options.seed), workers)
    return graph.native(largest_first(labels), value)
