"""The masses of many layers, stored only where a node has them."""

from typing import NamedTuple

import numpy as np

from ..kernels.arrays import Indices, Integers
from .methods import Objective
from .null_models import Channel


class LayerNull(NamedTuple):
    """A layer's null model, with its weight in the couplings."""

    nodes: Integers
    channels: list[Channel]


def placed_masses(
    layers: list[LayerNull], n: int, distant: bool, node: Indices | None = None
) -> Objective:
    """Give each node a row of masses for each layer, and one for the field if ``node`` is given.

    The layers share the channels, so each coupling's size goes into its masses. Those that repel
    fill the columns from the first, and those that attract from the last before the field's.
    """
    repelling, attracting = (
        max(
            (sum(sign * coupling > 0 for _, coupling in layer.channels) for layer in layers),
            default=0,
        )
        for sign in (1, -1)
    )
    coupling = np.repeat([1.0, -1.0, 0.0], [max(repelling, 1), attracting, node is not None])
    rows = np.zeros(n, np.int64)
    for layer in layers:
        rows[layer.nodes] += 1
    # A node without mass has one row of zeros all the same.
    first = np.append(0, np.maximum(rows + (node is not None), 1).cumsum()).astype(np.uint32)
    mass, place = np.zeros((first[-1], len(coupling))), np.zeros(first[-1], np.uint32)
    filled = first[:-1].copy()
    for number, (nodes, channels) in enumerate(layers):
        own, column = filled[nodes], {True: 0, False: max(repelling, 1)}
        for values, strength in channels:
            if strength:
                mass[own, column[strength > 0]] = values * np.sqrt(abs(strength))
                column[strength > 0] += 1
        place[own], filled[nodes] = number, own + 1
    if node is not None:
        mass[filled, -1], place[filled] = 1.0, len(layers) + node
    return Objective(mass, coupling, distant, first, place)
