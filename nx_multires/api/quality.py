"""The quality of a given partition."""

from typing import Any

from ..hosts.nodes import read_sizes
from ..hosts.partitions import read_partition
from ..results.scored_graph import ScoredGraph
from .signatures import Graph, NullModelName

__all__ = ["afg_quality", "rb_quality"]


def rb_quality(
    G: Graph,
    communities: Any,
    weight: Any = "weight",
    resolution: float = 1,
    *,
    null_model: NullModelName = "configuration",
    sides: Any = None,
    node_size: Any = None,
) -> float:
    r"""Return the Reichardt–Bornholdt quality of a partition; higher is better.

    .. math:: Q = \frac1T \sum_{i,j \text{ together}} (W_{ij} - \gamma P_{ij})

    The sum runs over ordered pairs, and :math:`T` is the sum of all magnitudes in
    :math:`W`. The Potts Hamiltonian is :math:`-TQ/2`. A graph without weight has quality 0.

    Parameters
    ----------
    G, weight, resolution, sides, node_size
        As in :func:`rb_communities`.
    communities : partition
        A list of sets of nodes, a ``VertexClustering``, a label for each node, or a
        mapping from node to label.
    null_model : str
        The expected weight :math:`P_{ij}`:

        ``"configuration"``
            :math:`s_i^{out} s_j^{in} / T`, which gives modularity. With negative weights,
            that of the positive weights less that of the negative ones.
        ``"erdos_renyi"``
            The mean weight of a pair, for :math:`i \ne j`.
        ``"constant"``
            1 for :math:`i \ne j`: the constant Potts model (CPM).
        ``"bipartite"``
            :math:`2 s_i s_j / T` between the two sides, which gives Barber's modularity.
        ``"asymmetric"``
            For signed graphs: the modularity of the positive weights, less that of the
            negative ones times their share of all weight (Rubinov and Sporns 2011).

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.barbell_graph(3, 0)
    >>> round(mr.rb_quality(G, [{0, 1, 2}, {3, 4, 5}], resolution=0.5), 4)
    0.6071
    """
    graph = ScoredGraph.of(G, weight, "rb", null_model, sides)
    if node_size is not None:
        graph = graph.with_masses(read_sizes(graph.host, node_size))
    return _quality(graph, communities, resolution)


def afg_quality(G: Graph, communities: Any, weight: Any = "weight", resistance: float = 0) -> float:
    r"""Return the Arenas–Fernández–Gómez quality of a partition: the modularity of :math:`W + rI`.

    It equals a host's modularity after adding to every node a loop of weight :math:`r/2`,
    or :math:`r` in a directed graph. With negative weights, :math:`r` adds to the positive
    ones. The parameters are those of :func:`rb_quality` and :func:`afg_communities`.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> G = nx.barbell_graph(3, 0)
    >>> round(mr.afg_quality(G, [{0, 1, 2}, {3, 4, 5}], resistance=1), 4)
    0.4
    """
    return _quality(ScoredGraph.of(G, weight, "afg"), communities, resistance)


def _quality(graph: ScoredGraph, communities: Any, value: float) -> float:
    labels, _ = read_partition(graph.host, communities, "communities")
    return graph.quality(labels, graph.method.checked(value))
