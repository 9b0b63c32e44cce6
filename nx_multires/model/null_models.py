"""Null models, as data.

Within a community ``c``, every null model here expects the weight
``sum(coupling * mass[c].sum(axis=0) ** 2)``: a few channels, each with one mass for each
node and one coupling. A product of two masses takes two channels, since
``a * b = ((a + b) / 2) ** 2 - ((a - b) / 2) ** 2``.

To add a null model, write a function from a network to a `NullModel`, and list it in
`NULL_MODELS`.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..kernels.arrays import Floats
from .network import Network, Strengths

Channel = tuple[Floats, float]


class NullModel(NamedTuple):
    """The expected weights at γ = 1."""

    channels: list[Channel]
    excluded: float = 0.0  # what the channels expect on the diagonal and the model does not
    typical: float = 1.0  # the γ at which it expects as much weight as the graph has
    attracts: bool = False  # whether it expects negative weight between some nodes
    scored: Network | None = None  # the weights that count, if not the network's own


def strength_channels(strengths: Strengths, directed: bool, coupling: float) -> list[Channel]:
    """Return the channels of ``coupling * out_strength * in_strength``."""
    if not directed:
        return [(strengths.out, coupling)]
    return [
        ((strengths.out + strengths.into) / 2, coupling),
        ((strengths.out - strengths.into) / 2, -coupling),
    ]


def negative_channels(network: Network) -> list[Channel]:
    """Return the configuration model's channels for the negative weights, if any."""
    if not network.signed:
        return []
    return strength_channels(network.negative, network.directed, -1 / network.negative.total)


def configuration(network: Network) -> NullModel:
    """Keep each node's strengths, for each sign apart."""
    coupling = 1 / (network.positive.total or 1)
    channels = strength_channels(network.positive, network.directed, coupling)
    return NullModel(channels + negative_channels(network), attracts=network.signed)


def asymmetric(network: Network) -> NullModel:
    """Score each sign by its own modularity, the negative for its share of the weight.

    That is the configuration model with the positive weights scaled up to the whole weight
    (Rubinov and Sporns).
    """
    if not (network.signed and network.positive.total):
        return configuration(network)
    boost, weights = network.total / network.positive.total, network.rows.weights
    rows = network.rows._replace(weights=np.where(weights > 0, boost, 1) * weights)
    scored = replace(
        network, rows=rows, loops=np.where(network.loops > 0, boost, 1) * network.loops
    )
    channels = strength_channels(network.positive, network.directed, boost / network.positive.total)
    return NullModel(channels + negative_channels(network), attracts=True, scored=scored)


def _sizes(network: Network) -> tuple[Floats, float]:
    """Return the nodes' sizes, and the number of ordered pairs among so many units."""
    sizes = np.ones(network.n) if network.sizes is None else network.sizes
    total = float(sizes.sum())
    if network.sizes is not None and total <= 1 < network.n:
        raise ValueError(
            f"node_size sums to {total:g}; as masses, the sizes must sum to more than 1"
        )
    return sizes, total * (total - 1)


def _uniform(network: Network, expected: float) -> NullModel:
    sizes, pairs = _sizes(network)
    typical = network.total / (pairs * abs(expected)) if pairs * expected * network.total else 1.0
    return NullModel([(sizes, expected)], expected * float(sizes.sum()), typical, expected < 0)


def erdos_renyi(network: Network) -> NullModel:
    """Spread the total weight evenly over all pairs."""
    net_weight = 2 * network.positive.total - network.total
    return _uniform(network, net_weight / (_sizes(network)[1] or 1))


def constant(network: Network) -> NullModel:
    """Expect weight 1 on every pair: the constant Potts model."""
    return _uniform(network, 1 / network.unit)


def bipartite(network: Network) -> NullModel:
    """Keep each node's strength, with weight only between the two sides (Barber)."""
    for kind, present in (("directed", network.directed), ("signed", network.signed)):
        if present:
            raise ValueError(
                f"null_model='bipartite' is not defined for {kind} graphs; "
                "use null_model='configuration'"
            )
    assert network.sides is not None
    strength, coupling = network.positive.out, 1 / (network.total or 1)
    return NullModel(
        [(strength, coupling), (np.where(network.sides, -strength, strength), -coupling)]
    )


NULL_MODELS: dict[str, Callable[[Network], NullModel]] = {
    "configuration": configuration,
    "erdos_renyi": erdos_renyi,
    "constant": constant,
    "bipartite": bipartite,
    "asymmetric": asymmetric,
}
