"""What a node gains in a community: its links there, less the null model's repulsion.

Moving a node changes the score by twice the difference of two such gains.
"""

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import inline
from .records import Masses, Totals
from .totals import rows_of, slot_of


@inline
def repulsion(masses: Masses, node: Int, coupling: Floats, totals: Totals, label: Int) -> float:
    """Return the null model's weight between a node and a community."""
    total = -0.0  # Adding to this zero, unlike the other, costs nothing.
    row, end = rows_of(masses.first, node)
    while row < end:
        slot = slot_of(totals.directory, masses.place, row, label)
        total += coupling[0] * masses.values[row, 0] * totals.values[slot, 0]
        for channel in range(1, len(coupling)):
            total += coupling[channel] * masses.values[row, channel] * totals.values[slot, channel]
        row += np.uint64(1)
    return total


@inline
def self_repulsion(masses: Masses, node: Int, coupling: Floats) -> float:
    """Return the null model's weight between a node and itself."""
    total = 0.0
    row, end = rows_of(masses.first, node)
    while row < end:
        for channel in range(len(coupling)):
            total += coupling[channel] * masses.values[row, channel] * masses.values[row, channel]
        row += np.uint64(1)
    return total


@inline
def attraction_bound(
    masses: Masses, node: Int, coupling: Floats, totals: Totals, extremes: Indices
) -> float:
    """Return the most that a node can gain in a community where it has no link."""
    total = 0.0
    row, end = rows_of(masses.first, node)
    while row < end:
        for channel in range(len(coupling)):
            pull = -coupling[channel] * masses.values[row, channel]
            total += max(0.0, pull * totals.values[extremes[2 * channel + (pull > 0.0)], channel])
        row += np.uint64(1)
    return total


@inline
def note_link(
    link: Floats, touched: Indices, count: Int, label: Int, weight: float, wanted: bool
) -> Int:
    """Add weight towards a community, list it if it is wanted, and return the list's length.

    It is listed once for each link. That is quicker than to wait for its sum, as `add_link` must.
    """
    link[label] += weight
    touched[np.uint64(count)] = label
    return count + wanted


@inline
def add_link(link: Floats, touched: Indices, count: Int, label: Int, weight: float) -> Int:
    """Do the same, but list a community only once, unless its links cancel on the way."""
    return note_link(link, touched, count, label, weight, link[label] == 0.0)
