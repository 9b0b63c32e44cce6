"""What every host adapter provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model.network import Network


class Scoring(NamedTuple):
    """How a partition was scored, for a host whose result type records that."""

    parameter: str  # "resolution" or "resistance"
    value: float
    quality: Callable[[], float]
    is_modularity: bool  # whether the quality is modularity with ``resolution=value``


class Host(ABC):
    """A user's graph, read once."""

    nodes: Sequence[Hashable]
    network: Network
    weight: Any  # the ``weight`` argument that reads the graph this way again

    @cached_property
    def index(self) -> dict[Hashable, int]:
        """The position of each node."""
        return {node: position for position, node in enumerate(self.nodes)}

    def declared_sides(self) -> Sequence[Any] | None:
        """Return each node's side of a bipartite graph, if the graph states them."""
        return None

    @abstractmethod
    def native(self, membership: NDArray[np.int64], scoring: Scoring) -> Any:
        """Return a gap-free membership as the host's own kind of result."""
