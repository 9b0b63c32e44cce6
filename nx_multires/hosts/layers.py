"""Several graphs at once, as users pass them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy import sparse

from .. import checks
from ..kernels.arrays import Floats


class Layers:
    """Graphs of one host, whose nodes are matched by name."""

    def __init__(self, graphs: Iterable[Any]) -> None:
        single = hasattr(graphs, "is_directed") or len(getattr(graphs, "shape", "")) == 2
        if single or isinstance(graphs, Mapping | str) or not isinstance(graphs, Iterable):
            raise TypeError(
                f"graphs must be a list of graphs or a 3-D array, not {type(graphs).__name__}"
            )
        self.graphs = tuple(graphs)
        if not self.graphs:
            raise ValueError("graphs is empty; pass at least one layer")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.graphs)} layers>"


class Multiplex(Layers):
    r"""Several graphs on the same nodes, which share one partition. Pass it as ``G``.

    .. math:: Q = \frac{\sum_l \lambda_l T_l Q_l}{\sum_l |\lambda_l| T_l}

    :math:`Q_l` is a layer's own quality, and :math:`T_l` the sum of its weights' magnitudes.

    Parameters
    ----------
    graphs : list of graphs of one host, or a 3-D array
        Nodes are matched by name: igraph's ``name``, a table's index, or else position. A node
        may be missing from a layer. Arrays have the nodes in order of first appearance.
    layer_weights : a number for each layer, optional
        :math:`\lambda`, 1 by default. A negative one pushes the layer's communities apart.

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> work, home = nx.Graph(["ab", "cd", "de"]), nx.Graph(["bf", "ce"])
    >>> [sorted(group) for group in mr.rb_communities(mr.Multiplex([work, home]), seed=0)]
    [['a', 'b', 'f'], ['c', 'd', 'e']]
    """

    def __init__(self, graphs: Iterable[Any], layer_weights: Iterable[float] | None = None) -> None:
        super().__init__(graphs)
        given = [1.0] * len(self.graphs) if layer_weights is None else layer_weights
        if isinstance(given, Mapping | str) or not isinstance(given, Iterable):
            raise TypeError(f"layer_weights must hold a number for each layer, not {given!r}")
        self.layer_weights = np.array([checks.finite("layer_weights", one) for one in given], float)
        if len(self.layer_weights) != len(self.graphs):
            raise ValueError(
                f"layer_weights has {len(self.layer_weights)} values, "
                f"but there are {len(self.graphs)} layers"
            )


class Multislice(Layers):
    r"""Layers in which each node has a community of its own. Pass it as ``G``.

    .. math:: Q = \frac{\sum_l T_l Q_l + \omega\,\text{joined}}{\sum_l T_l + \omega\,\text{coupled}}

    *Coupled* counts the ordered pairs of one node's copies that are coupled, and *joined* those
    among them that share a community. A result is a list of sets of ``(node, layer)`` for
    NetworkX, a ``VertexClustering`` for each layer for igraph, and an array of layers by nodes for
    matrices, with -1 where a node is missing.

    Parameters
    ----------
    graphs
        As in :class:`Multiplex`.
    coupling : float, or a symmetric matrix
        :math:`\omega \ge 0`, in the unit of the weights. A matrix has one for each two layers; it
        overrides ``ordered``, and its diagonal is ignored.
    ordered : bool
        Whether only successive layers are coupled, as in time, or any two.

    References
    ----------
    P. J. Mucha et al., Science 328, 876 (2010).

    Examples
    --------
    >>> import networkx as nx
    >>> import nx_multires as mr
    >>> days = [nx.Graph(["ab", "bc", "ac", "de"]), nx.Graph(["ab", "cd", "de", "ce"])]
    >>> mr.rb_communities(mr.Multislice(map(nx.to_numpy_array, days), 0.5), seed=0)
    array([[0, 0, 0, 1, 1],
           [0, 0, 1, 1, 1]])
    """

    def __init__(self, graphs: Iterable[Any], coupling: Any = 1.0, ordered: bool = True) -> None:
        super().__init__(graphs)
        if not isinstance(ordered, bool | np.bool_):
            raise TypeError(f"ordered must be True or False, not {ordered!r}")
        self.ordered = bool(ordered)
        self.coupling = (
            _checked_matrix(coupling, len(self.graphs))
            if np.ndim(coupling)
            else checks.within("coupling", coupling, 0, math.inf)
        )


def refuse_layers(graph: Any, what: str, advice: str, kind: type[Layers] = Layers) -> None:
    """Refuse what has no meaning for layers, or for one kind of them."""
    if isinstance(graph, kind):
        raise ValueError(f"{what} is not defined for a {type(graph).__name__}; {advice}")


def _checked_matrix(coupling: Any, layers: int) -> Floats:
    matrix = np.array(coupling.toarray() if sparse.issparse(coupling) else coupling, float)
    if matrix.shape != (layers, layers):
        raise ValueError(
            f"coupling must be a number or a matrix of shape {(layers, layers)}, not {matrix.shape}"
        )
    np.fill_diagonal(matrix, 0)
    if not (np.isfinite(matrix) & (matrix >= 0)).all():
        raise ValueError("coupling must hold finite numbers, 0 or more")
    if not np.allclose(matrix, matrix.T, rtol=1e-6, atol=0):
        raise ValueError("the coupling matrix must be symmetric")
    return np.asarray((matrix + matrix.T) / 2)
