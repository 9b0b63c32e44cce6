"""A user's graph together with the method chosen for it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..hosts.adapters import host_of
from ..hosts.host import Host, Scoring
from ..hosts.layers import refuse_layers
from ..hosts.sides import with_sides
from ..kernels.arrays import Floats, Indices
from ..model.layered_potts import MultiplexPotts, MultislicePotts
from ..model.layers import Layered, Sliced
from ..model.methods import METHODS, Method


class ScoredGraph(NamedTuple):
    """Where every public call starts."""

    host: Host
    method: Method

    @classmethod
    def of(
        cls,
        graph: Any,
        weight: Any,
        method: str,
        null_model: str = "configuration",
        sides: Any = None,
    ) -> "ScoredGraph":
        """Read a graph and set a method up on it."""
        kind = checks.choice("method", method, METHODS)
        if sides is not None and null_model != "bipartite":
            raise ValueError(f"sides needs null_model='bipartite', not {null_model!r}")
        host = host_of(graph, weight)
        if isinstance(host.network, Layered):
            if method != "rb":
                refuse_layers(graph, "AFG", "use RB")
            kind = MultislicePotts if isinstance(host.network, Sliced) else MultiplexPotts
        two_sided = (method, null_model) == ("rb", "bipartite")
        return cls(host, kind(with_sides(host, sides) if two_sided else host.network, null_model))

    def with_masses(self, sizes: Floats | None) -> "ScoredGraph":
        """Give the nodes their sizes as masses, which only the uniform null models use."""
        if sizes is None:
            return self
        return self._replace(method=self.method.on(self.method.network.with_sizes(sizes)))

    def quality(self, labels: Indices, value: float) -> float:
        """Return a partition's quality at a γ or r."""
        return self.method.quality(self.method.summary(labels), value)

    def native(self, membership: NDArray[np.int64], value: float) -> Any:
        """Return a membership as the host's result, scored at a γ or r."""
        method, labels = self.method, membership.astype(np.uint32)

        def modularity() -> float:
            ordinary = METHODS["rb"](self.host.network, "configuration")
            return ordinary.quality(ordinary.summary(labels), 1)

        scoring = Scoring(
            method.parameter,
            value,
            lambda: self.quality(labels, value),
            (method.name, method.null_model) == ("rb", "configuration"),
            modularity,
        )
        return self.host.native(membership, scoring)
