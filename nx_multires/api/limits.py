"""The sizes and resolutions at which communities merge."""

from numbers import Integral
from typing import Any

import numpy as np

from .. import checks
from ..hosts.layers import refuse_layers
from ..hosts.partitions import read_partition
from ..model.limits import merge_values, smallest_size
from ..results.scored_graph import ScoredGraph
from .signatures import Graph, MethodName

__all__ = ["merge_thresholds", "resolution_limit"]


def resolution_limit(
    G: Graph,
    method: MethodName = "rb",
    value: float | None = None,
    *,
    weight: Any = "weight",
    link_weight: float = 1,
) -> float:
    r"""Return the size, in nodes, below which two linked communities are merged.

    For two equal communities of nodes with the mean strength :math:`\langle s\rangle`, joined
    by the weight :math:`w`, it is

    .. math:: \sqrt{\frac{N w}{\gamma \langle s\rangle}} \text{ for RB, and }
              \sqrt{\frac{N w}{\langle s\rangle + r}} \text{ for AFG.}

    Parameters
    ----------
    G, weight
        As in :func:`rb_communities`, but without negative weights.
    method : {"rb", "afg"}
    value : float, optional
        γ or r. None means ordinary modularity: γ = 1 or r = 0.
    link_weight : float
        The weight between the two communities; in a directed graph, that in each direction.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> round(mr.resolution_limit(nx.ring_of_cliques(30, 5)), 2)  # so cliques of 5 merge
    5.84
    """
    model = _unsigned(G, weight, method, "resolution_limit").method
    value = model.neutral if value is None else model.checked(value)
    return smallest_size(model, value, checks.positive("link_weight", link_weight))


def merge_thresholds(
    G: Graph, communities: Any, method: MethodName = "rb", *, weight: Any = "weight"
) -> dict[tuple[int, int], float]:
    r"""Return, for each linked pair of communities, the γ or r below which merging them pays.

    With strengths :math:`S`, sizes :math:`n` and the weight :math:`w` between the two,
    merging pays where

    .. math:: \gamma S_i S_j < T w \text{ for RB, and }
              (S_i + r n_i)(S_j + r n_j) < (T + N r) w \text{ for AFG.}

    For AFG the threshold is the larger root. Two communities that are both weaker than
    average, or both stronger, also stay apart just above the bound of r; if merging them
    never pays, their threshold is that bound.

    Parameters
    ----------
    G, communities, weight
        As in :func:`rb_quality`, but without negative weights.
    method : {"rb", "afg"}

    Returns
    -------
    dict
        Its keys are ``(i, j)`` with ``i < j``: positions in a list of sets, or integer labels.
        Other labels are numbered in the order of their first nodes.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> mr.merge_thresholds(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}])
    {(0, 1): 0.2857142857142857}
    """
    host, model, _ = _unsigned(G, weight, method, "merge_thresholds")
    labels, names = read_partition(host, communities, "communities")
    if not all(isinstance(name, Integral) for name in names):
        names = list(range(len(names)))
    first, second, thresholds = merge_values(model, labels)
    called = np.array(names, np.int64)
    keys = np.sort([called[first], called[second]], axis=0).tolist()
    return dict(zip(zip(*keys, strict=True), thresholds.tolist(), strict=True))


def _unsigned(G: Graph, weight: Any, method: MethodName, function: str) -> ScoredGraph:
    refuse_layers(G, function, "call it on one layer")
    graph = ScoredGraph.of(G, weight, method)
    if graph.method.network.signed:
        raise ValueError(
            f"{function} is not defined for signed graphs, where a higher resolution can "
            "merge communities; use sweep"
        )
    return graph
