"""What every host adapter provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lazy import lazy
from ..model.network import Network

SHARED = -1  # the position of a name that several nodes have


class Scoring(NamedTuple):
    """How a partition was scored, for a host whose result type records that."""

    parameter: str  # "resolution" or "resistance"
    value: float
    quality: Callable[[], float]
    is_modularity: bool  # whether the quality is modularity with ``resolution=value``
    modularity: Callable[[], float]  # the ordinary one


class Host(ABC):
    """A user's graph, read once."""

    nodes: Sequence[Hashable]
    network: Network
    weight: Any  # the ``weight`` argument that reads the graph this way again
    side_attribute = ""  # where the host's users keep a node's side

    @lazy
    def index(self) -> dict[Hashable, int]:
        """The position of each node."""
        return positions_by_name(self.nodes)

    @property
    def counts_arcs(self) -> bool:
        """Whether ``W`` has one entry for each of the user's edges, and not two."""
        return self.network.directed

    @property
    def names(self) -> Sequence[Hashable]:
        """What identifies each node from one graph to the next."""
        return self.nodes

    def keys(self, nodes: Iterable[Any]) -> list[Hashable]:
        """Return a user's nodes as `index` knows them."""
        return list(nodes)

    def attribute(self, name: str) -> list[Any]:
        """Return each node's value of an attribute, or None where it has none."""
        return [None] * len(self.nodes)

    def shaped(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return a value for each node in the shape that users see."""
        return values

    def flattened(self, values: Any) -> Any:
        """Undo `shaped`, on whatever a user passes for a value for each node."""
        return values

    @abstractmethod
    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> Any:
        """Return a gap-free membership as the host's own kind of result."""


def positions_by_name(names: Sequence[Hashable]) -> dict[Hashable, int]:
    """Return the position of each name, or `SHARED`."""
    index = {name: position for position, name in enumerate(names)}
    if len(index) < len(names):
        index |= {name: SHARED for position, name in enumerate(names) if index[name] != position}
    return index
