"""Communities at one resolution."""

import time
from collections.abc import Iterable
from typing import Any

import numpy as np

from .core import checks
from .core.labels import largest_first
from .core.problem import Problem
from .core.schedules import EFFORTS, cycle_cost
from .core.search import search
from .core.seeds import Seed, root_seed
from .core.workers import Workers
from .hosts.partitions import read_nodes, read_partition
from .hosts.reading import Reading

__all__ = ["afg_communities", "rb_communities"]


def rb_communities(
    G: Any,
    weight: Any = "weight",
    resolution: float = 1,
    *,
    null_model: str = "configuration",
    effort: str = "default",
    time_limit: float | None = None,
    seed: Seed = None,
    initial: Any = None,
    fixed: Iterable[Any] | None = None,
    max_communities: int | None = None,
    n_jobs: int | None = None,
) -> Any:
    r"""Find communities by annealing the Reichardt–Bornholdt Potts model.

    The search maximises :func:`rb_quality`. With the configuration null model that is
    modularity with a resolution :math:`\gamma`,

    .. math:: Q = \frac1T \sum_{i,j \text{ together}}
              \left(W_{ij} - \gamma \frac{s_i^{out} s_j^{in}}{T}\right).

    Parameters
    ----------
    G : NetworkX graph, igraph.Graph, or square SciPy or NumPy matrix
        Directed or not, with any loops, parallel edges and negative weights. It is
        never modified.
    weight : str, sequence or None
        The edge attribute that holds the weights; an edge without it weighs 1. None
        ignores weights. igraph graphs also take one weight for each edge.
    resolution : float
        :math:`\gamma \ge 0`. Higher values give smaller communities.
    null_model : {"configuration", "erdos_renyi", "constant", "bipartite"}
        What weight is expected between two nodes; see :func:`rb_quality`.
    effort : {"fast", "default", "thorough"}
        How much work to spend. It is counted, not timed, so a seed reproduces.
    time_limit : float, optional
        Keep improving for this many seconds, and return the best partition found. One
        annealing cycle always completes. This gives up reproducibility.
    seed : int, random.Random, RandomState or Generator, optional
        None draws from :mod:`random`.
    initial : partition, optional
        Where to start: any result of this function, a label for each node, or a mapping
        from node to label. The result is never worse, unless ``initial`` has more than
        ``max_communities`` communities.
    fixed : collection of nodes, or a boolean for each node, optional
        These nodes stay together, or apart, as they are in ``initial``.
    max_communities : int, optional
        The most communities allowed: the *q* of the Potts model.
    n_jobs : int, optional
        Threads for ``effort="thorough"`` and ``time_limit``. None or -1 uses the cores
        that this process may use, where that pays. It never changes the answer.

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
    deadline = _deadline(time_limit)
    reading = Reading.of(G, weight, "rb", null_model)
    return _communities(
        reading, resolution, effort, deadline, seed, initial, fixed, max_communities, n_jobs
    )


def afg_communities(
    G: Any,
    weight: Any = "weight",
    resistance: float = 0,
    *,
    effort: str = "default",
    time_limit: float | None = None,
    seed: Seed = None,
    initial: Any = None,
    fixed: Iterable[Any] | None = None,
    max_communities: int | None = None,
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
    deadline = _deadline(time_limit)
    reading = Reading.of(G, weight, "afg")
    return _communities(
        reading, resistance, effort, deadline, seed, initial, fixed, max_communities, n_jobs
    )


def _deadline(time_limit: float | None) -> float | None:
    return (
        None if time_limit is None else time.monotonic() + checks.positive("time_limit", time_limit)
    )


def _communities(
    reading: Reading,
    value: float,
    effort: str,
    deadline: float | None,
    seed: Seed,
    initial: Any,
    fixed: Iterable[Any] | None,
    max_communities: int | None,
    n_jobs: int | None,
) -> Any:
    host, method = reading
    value = method.checked(value)
    start = None if initial is None else read_partition(host, initial, "initial")[0]
    held = None if fixed is None else read_nodes(host, fixed, "fixed")
    if max_communities is not None:
        max_communities = checks.count("max_communities", max_communities)
    if held is not None and held.any():
        if start is None:
            raise ValueError("fixed needs initial, the partition whose grouping it holds")
        if max_communities is not None and (apart := len(np.unique(start[held]))) > max_communities:
            raise ValueError(
                f"the fixed nodes lie in {apart} communities, more than "
                f"max_communities={max_communities}"
            )
    problem = Problem.of(method.network, method.objective(value))
    with Workers(n_jobs, cycle_cost(problem.links), deadline) as workers:
        labels = search(
            problem,
            checks.choice("effort", effort, EFFORTS),
            root_seed(seed),
            workers,
            initial=start,
            fixed=held,
            max_communities=max_communities,
        )
    return reading.native(largest_first(labels), value)
