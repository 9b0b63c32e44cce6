"""A user's graph together with the method chosen for it."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..core import checks
from ..core.kernels.records import Indices
from ..core.methods import METHODS, Method
from .base import Host, Scoring
from .igraph import IgraphHost
from .matrix import MatrixHost
from .networkx import NetworkXHost
from .sides import with_sides


def host_of(graph: Any, weight: Any) -> Host:
    """Read a graph of any supported kind. No host is imported: its graph proves it loaded."""
    for module, adapter in (("networkx", NetworkXHost), ("igraph", IgraphHost)):
        if isinstance(graph, getattr(sys.modules.get(module), "Graph", ())):
            return adapter(graph, weight)
    if sparse.issparse(graph) or hasattr(graph, "__array__"):
        return MatrixHost(graph, weight)
    raise TypeError(
        "G must be a NetworkX graph, an igraph graph, or a square SciPy or NumPy matrix, "
        f"not {type(graph).__name__}"
    )


class Reading(NamedTuple):
    """Where every public call starts."""

    host: Host
    method: Method

    @classmethod
    def of(
        cls, graph: Any, weight: Any, method: str, null_model: str = "configuration"
    ) -> "Reading":
        """Read a graph and set a method up on it."""
        kind = checks.choice("method", method, METHODS)
        host = host_of(graph, weight)
        two_sided = (method, null_model) == ("rb", "bipartite")
        return cls(host, kind(with_sides(host) if two_sided else host.network, null_model))

    def quality(self, labels: Indices, value: float) -> float:
        """Return a partition's quality at a γ or r."""
        return self.method.quality(self.method.summary(labels), value)

    def native(self, membership: NDArray[np.int64], value: float) -> Any:
        """Return a membership as the host's result, scored at a γ or r."""
        method = self.method
        scoring = Scoring(
            method.parameter,
            value,
            lambda: self.quality(membership.astype(np.uint32), value),
            (method.name, method.null_model) == ("rb", "configuration"),
        )
        return self.host.native(membership, scoring)
