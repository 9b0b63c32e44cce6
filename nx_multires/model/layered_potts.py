"""The Potts model on layers (Mucha et al.): each has its own null model, which γ multiplies."""

from collections.abc import Callable
from typing import Self

import numpy as np

from ..kernels.arrays import Floats, Indices
from ..lazy import lazy
from .coupling import joined_pairs
from .kernels.partitions import internal_weight
from .labels import components, pair_keys, pieces, renumbered
from .layers import Layer, Layered, Sliced, merged, side_by_side
from .methods import Objective, ReichardtBornholdt, expected_weight
from .network import Network
from .null_models import NullModel
from .places import LayerNull, placed_masses
from .rows import as_rows, from_entries

MOST_DENSE = 6  # channels, up to which every node of a multiplex has a mass in each layer's


class MultiplexPotts(ReichardtBornholdt):
    """One partition of the nodes, scored on every layer."""

    network: Layered

    def _set_up(self, model: Callable[[Network], NullModel]) -> None:
        self._layers: list[LayerNull] = []
        self._total, excluded, expected, attracts = 0.0, 0.0, 0.0, False
        scored: list[Layer] = []
        for layer in self.network.layers():
            own, weight = model(layer.network), layer.weight
            channels = [(mass, weight * coupling) for mass, coupling in own.channels]
            self._layers.append(LayerNull(layer.nodes, channels))
            self._total += abs(weight) * layer.network.total
            excluded += weight * own.excluded
            expected += abs(weight) * layer.network.total / own.typical
            attracts |= own.attracts or layer.network.signed or weight < 0
            if self.null_model == "asymmetric":
                scored.append(layer._replace(network=own.scored or layer.network))
        self.span, self._excluded = self._total / expected if expected else 1.0, excluded
        self.scored = _summed(scored, self.network.n) if scored else self.network
        self._at_one = self._masses(attracts)

    def _masses(self, distant: bool) -> Objective:
        channels = [(layer.nodes, *channel) for layer in self._layers for channel in layer.channels]
        if len(channels) > MOST_DENSE:
            return placed_masses(self._layers, self.network.n, distant)
        mass, coupling = (
            np.zeros((self.network.n, len(channels) or 1)),
            np.zeros(len(channels) or 1),
        )
        for column, (nodes, values, strength) in enumerate(channels):
            mass[nodes, column], coupling[column] = values, strength
        return Objective(mass, coupling, distant)

    def total(self, value: float) -> float:
        return self._total

    def matching(self, part: Self, value: float) -> float:
        uniform = self.null_model == "constant" or not part._total
        return value if uniform else value * (self._total / part._total)

    def _expected(self, labels: Indices) -> float:
        few = labels.max(initial=0) * len(self._layers) <= 8 * len(labels)
        return sum(
            expected_weight(channels, labels[nodes] if few else renumbered(labels[nodes]))
            for nodes, channels in self._layers
        )


class MultislicePotts(MultiplexPotts):
    """A community for each copy, with a reward for coupled copies that share one."""

    network: Sliced

    def _set_up(self, model: Callable[[Network], NullModel]) -> None:
        copies = self.network.copies
        ties = self.network.coupling.ties(copies.node, copies.layer, self.network.unit)
        self._field = ties.field
        self._ties = as_rows(ties.links)
        super()._set_up(model)
        self._total += ties.total
        self._uncoupled = self.scored
        self.scored = Network(as_rows(self.scored.arcs + ties.links), *self.scored.matrix[1:])
        self._heat = np.where(
            self._uncoupled.mean_link > 0, self._uncoupled.mean_link, self.scored.mean_link
        )

    def _masses(self, distant: bool) -> Objective:
        node = self.network.copies.node if self._field else None
        return placed_masses(self._layers, self.network.n, distant or bool(self._field), node)

    @property
    def heat(self) -> Floats:
        return self._heat

    @property
    def finest(self) -> int:
        return int(self.chains.max(initial=0)) + 1

    @lazy
    def chains(self) -> Indices:
        """The copies that coupling alone holds together."""
        return components(self._ties)

    @lazy
    def eras(self) -> Indices:
        """The copies whose layers are coupled, directly or through others."""
        layer = self.network.copies.layer
        ends = layer.take(self._ties.owners()), layer.take(self._ties.indices)
        return components(from_entries(*ends, self._ties.weights, int(layer[-1]) + 1)).take(layer)

    def stays(self, labels: Indices) -> Indices:
        """Return the copies that coupling holds together within a community."""
        if self._field:
            return renumbered(pair_keys(self.chains, labels))
        return pieces(self._ties, labels)

    def internal(self, labels: Indices) -> float:
        if not self._field:
            return super().internal(labels)
        own = internal_weight(*self._uncoupled.links, labels) + float(self._uncoupled.loops.sum())
        return own + self._field * joined_pairs(self.network.copies.node, labels)

    def objective(self, value: float) -> Objective:
        objective = super().objective(value)
        if self._field:
            objective.coupling[-1] = -self._field
        return objective


def _summed(layers: list[Layer], n: int) -> Network:
    """Return the sum of some layers, each times its weight, over ``n`` nodes."""
    factors = np.concatenate([np.full(len(layer.nodes), layer.weight) for layer in layers])
    nodes = np.concatenate([layer.nodes for layer in layers])
    return merged(side_by_side([layer.network for layer in layers]), nodes, n, factors)
