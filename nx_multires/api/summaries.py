"""A partition as a table and as a picture."""

from typing import Any

import numpy as np

from ..extras import require
from ..hosts.adapters import host_of
from ..hosts.partitions import read_partition
from ..model.labels import community_sums, links_within
from ..model.rows import Rows
from ..results import plots
from ..results.matrix_plot import draw_matrix
from ..verdict.boundaries import ratio
from .signatures import Graph

__all__ = ["plot_matrix", "summary"]

HUBS = 3


def summary(G: Graph, communities: Any, *, weight: Any = "weight") -> Any:
    """Return a pandas table with a row for each community, indexed by its label.

    ``size``
        The number of nodes.
    ``internal_weight``
        The sum of the weights of the edges inside it.
    ``conductance``
        The weight that leaves it, over its strength or that of the rest, whichever is less. Low
        is well separated. Direction and negative weights are ignored; it is 0 if nothing leaves.
    ``hubs``
        The names of the three nodes with the most weight inside it.

    Parameters
    ----------
    G, communities, weight
        As in :func:`rb_quality`.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.karate_club_graph()
    >>> mr.summary(G, dict(G.nodes(data="club")), weight=None).round(2)
               size  internal_weight  conductance          hubs
    community
    Mr. Hi       17             35.0         0.15     [0, 1, 2]
    Officer      17             32.0         0.15  [33, 32, 23]
    """
    pandas, host = require("pandas"), host_of(G, weight)
    network, (labels, called) = host.network, read_partition(host, communities, "communities")
    inside = _strengths(links_within(network.links, labels))
    internal = community_sums(labels, inside + network.loops) * network.unit

    indptr, indices, weights = network.links
    positive, owners = np.maximum(weights, 0), np.repeat(labels, np.diff(indptr))
    cut = np.bincount(owners, positive * (owners != labels.take(indices)), len(called))
    volume = community_sums(labels, network.positive.out + network.positive.into) / 2

    sizes, ranked = np.bincount(labels), np.lexsort((-inside, labels)).tolist()
    hubs = [
        [host.names[node] for node in ranked[end - size : end - size + min(size, HUBS)]]
        for size, end in zip(sizes.tolist(), sizes.cumsum().tolist(), strict=True)
    ]
    columns = {
        "size": sizes,
        "internal_weight": internal if host.counts_arcs else internal / 2,
        "conductance": ratio(cut, np.minimum(volume, volume.sum() - volume)),
        "hubs": hubs,
    }
    table = pandas.DataFrame(columns, pandas.Index(called, name="community", tupleize_cols=False))
    return (
        table
        if table.index.dtype == object and len(set(map(type, called))) > 1
        else table.sort_index()
    )


def _strengths(links: Rows) -> Any:
    n = len(links.indptr) - 1
    return np.bincount(np.repeat(np.arange(n), np.diff(links.indptr)), links.weights, n)


def plot_matrix(G: Graph, communities: Any, *, weight: Any = "weight", ax: Any = None) -> Any:
    """Draw the weight matrix with each community as a block, and return the Matplotlib axes.

    Above 400 nodes a pixel shows the mean weight of several. Up to 50, the nodes are named.

    Parameters
    ----------
    G, communities, weight
        As in :func:`rb_quality`.
    ax : matplotlib.axes.Axes, optional
    """
    host = host_of(G, weight)
    labels, _ = read_partition(host, communities, "communities")
    return draw_matrix(host, labels, plots.axes(ax, (6.4, 5.4)))
