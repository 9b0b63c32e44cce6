"""A user's graph together with the method chosen for it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..hosts.adapters import host_of
from ..hosts.host import Host, Scoring
from ..hosts.layers import refuse_layers
from ..hosts.sides import with_sides
from ..kernels.arrays import Floats, Indices, Integers
from ..model.labels import largest_first
from ..model.layered_potts import MultiplexPotts, MultislicePotts
from ..model.layers import Layered, Sliced
from ..model.methods import METHODS, Method


class ScoredGraph(NamedTuple):
    """Where every public call starts."""

    host: Host
    method: Method
    order: Integers | None = None  # of the nodes in the file that a result came from, if another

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
        if checks.choice("method", method, METHODS) is not METHODS["rb"]:
            refuse_layers(graph, "AFG", "use RB")
        if sides is not None and null_model != "bipartite":
            raise ValueError(f"sides needs null_model='bipartite', not {null_model!r}")
        return cls.on(host_of(graph, weight), method, null_model, sides)

    @classmethod
    def on(cls, host: Host, method: str, null_model: str, sides: Any) -> "ScoredGraph":
        """Set a method up on a graph that has been read."""
        kind = METHODS[method]
        if isinstance(host.network, Layered):
            kind = MultislicePotts if isinstance(host.network, Sliced) else MultiplexPotts
        two_sided = (method, null_model) == ("rb", "bipartite")
        return cls(host, kind(with_sides(host, sides) if two_sided else host.network, null_model))

    def identity(self) -> dict[str, Any]:
        """Return what a file knows its graph by."""
        network = self.method.network
        if self.order is not None:
            network = network.subnetwork(self.order)
            if network.sides is not None:
                network = replace(network, sides=network.sides ^ network.sides[0])
        return network.identity()

    def numbered(self, labels: Indices) -> NDArray[np.int64]:
        """Number communities by falling size. A result keeps its numbers in any node order."""
        if self.order is None:
            return largest_first(labels)
        membership = np.empty(len(labels), np.int64)
        membership[self.order] = largest_first(labels[self.order])
        return membership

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
