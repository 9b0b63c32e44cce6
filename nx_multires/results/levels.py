"""What results with several levels share: a table by node, and attributes on a graph."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..extras import require
from ..hosts.annotation import annotate
from ..hosts.layered import MultisliceHost
from .partition import Partition
from .scored_graph import ScoredGraph


class Levels(ABC):
    """Partitions of one graph, from coarse to fine."""

    _graph: ScoredGraph

    @abstractmethod
    def _levels(self) -> list[Partition[Any]]: ...

    def nodes(self, prefix: str = "community") -> Any:
        """Return a pandas table with a row for each node, by name, and a column for each level.

        A level with 4 communities is called ``community_4``.
        """
        pandas, host = require("pandas"), self._graph.host
        index = pandas.Index(list(host.names), name="node", tupleize_cols=False)
        if isinstance(host, MultisliceHost):
            index = pandas.MultiIndex.from_tuples(index, names=["node", "layer"])
        return pandas.DataFrame(self._columns(prefix), index)

    def annotate(self, G: Any, prefix: str = "community") -> None:
        """Write the columns of :meth:`nodes` to a graph's nodes, as plain integers.

        ``G`` is a NetworkX or igraph graph, or layers of them. Nodes are matched by name, so it
        may be a subgraph or in another order.
        """
        annotate(G, self._graph.host, self._columns(prefix))

    def _columns(self, prefix: str) -> dict[str, NDArray[np.int64]]:
        if not isinstance(prefix, str) or not prefix:
            raise TypeError(f"prefix must be some text, not {prefix!r}")
        columns = {}
        for level in self._levels():
            name = f"{prefix}_{level.n_communities}"
            while name in columns:  # Two scales can have as many communities.
                name += "b"
            columns[name] = self._graph.numbered(level._labels)
        return columns
