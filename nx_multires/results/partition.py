"""A partition of a user's graph."""

from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..kernels.arrays import Indices
from .scored_graph import ScoredGraph

Native = TypeVar("Native")  # the host's own kind of partition


class Partition(Generic[Native]):
    """A partition, with the γ or r at which a host scores it."""

    def __init__(self, graph: ScoredGraph, labels: Indices, value: float) -> None:
        self._graph, self._labels, self._value = graph, labels, value
        self.n_communities = int(labels.max()) + 1 if len(labels) else 0

    @cached_property
    def membership(self) -> NDArray[np.int64]:
        """Each node's community, in the graph's node order; 0 is the largest.

        For a :class:`Multislice` it is an array of layers by nodes, with -1 for a missing node.
        """
        return self._graph.host.shaped(self._graph.numbered(self._labels))

    @cached_property
    def communities(self) -> Native:
        """The partition as the host's own kind of result, built on first use."""
        return self._graph.native(self._graph.numbered(self._labels), self._value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.n_communities} communities>"
