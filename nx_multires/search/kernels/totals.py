"""The masses of communities, kept in plain rows or in a hash table for each place.

A helper that tests an argument for None is compiled with only the branch that applies.
"""

import numpy as np

from ...kernels.arrays import NONE, Indices, Int
from ...kernels.compiler import inline, step
from ...kernels.randomness import GOLDEN
from .records import Directory, Masses, Totals

SLOTS = 3  # for each row of masses. A round adds at most one label for each row.
FEW_ROWS = 3
CROWDED = 0.42  # the share of slots in use from which another round might fill too many


@inline
def rows_of(first: Indices | None, node: Int) -> tuple[Int, Int]:
    """Return a node's first row of masses, and the end of its last."""
    if first is None:
        return np.uint64(node), np.uint64(node) + np.uint64(1)
    return np.uint64(first[node]), np.uint64(first[node + 1])


@inline
def has_many_rows(first: Indices | None, node: Int) -> bool:
    """Whether a node's repulsion is so dear to compute that it pays to rule communities out."""
    if first is None:
        return False
    return bool(first[node + 1] - first[node] > FEW_ROWS)


@inline
def slot_of(directory: Directory | None, place: Indices | None, row: Int, label: Int) -> Int:
    """Return the row of totals that a row of masses meets in a community. An empty one is 0."""
    if directory is None or place is None:
        return np.uint64(label)
    first, end = directory.start[place[row]], directory.start[place[row] + 1]
    mixed = (np.uint64(label) * GOLDEN) >> np.uint64(32)
    slot = first + np.int64((mixed * np.uint64(end - first)) >> np.uint64(32))
    while directory.labels[slot] != label and directory.labels[slot] != NONE:
        slot = slot + 1 if slot + 1 < end else first
    return np.uint64(slot)


@inline
def occupy(
    directory: Directory | None, place: Indices | None, row: Int, slot: Int, label: Int
) -> None:
    """Note that a slot is a community's."""
    if directory is None or place is None:
        return
    directory.used[place[row]] += directory.labels[slot] == NONE
    directory.labels[slot] = label


@inline
def label_of(directory: Directory | None, slot: Int) -> Int:
    """Return the community whose totals are in a row."""
    if directory is None:
        return slot
    return directory.labels[slot]


@inline
def add_mass(masses: Masses, node: Int, sign: float, totals: Totals, label: Int) -> None:
    """Add a node's masses to a community's, or take them away."""
    row, end = rows_of(masses.first, node)
    while row < end:
        slot = slot_of(totals.directory, masses.place, row, label)
        occupy(totals.directory, masses.place, row, slot, label)
        totals.values[slot, 0] += sign * masses.values[row, 0]
        for channel in range(1, masses.values.shape[1]):
            totals.values[slot, channel] += sign * masses.values[row, channel]
        row += np.uint64(1)


@inline
def emptied(directory: Directory | None, masses: Masses, place: Indices | None, n: Int) -> Int:
    """Size the directory for a level and empty it. Return the number of rows of totals."""
    if directory is None or place is None:
        return np.int64(n)
    for number in range(len(directory.used)):
        directory.used[number] = 0
    for number in place[: rows_of(masses.first, n - 1)[1]]:
        directory.used[number] += 1
    for number in range(len(directory.used)):
        directory.start[number + 1] = directory.start[number] + SLOTS * directory.used[number]
        directory.used[number] = 0
    for slot in range(directory.start[-1]):
        directory.labels[slot] = NONE
    return directory.start[-1]


@inline
def clear_totals(masses: Masses, totals: Totals, n: Int, first: Int, end: Int) -> None:
    """Empty a range of the ``n`` communities. With a directory, that must be all of them."""
    end += emptied(totals.directory, masses, masses.place, n) - n
    for channel in range(totals.values.shape[1]):
        for slot in range(np.uint64(first), np.uint64(end)):
            totals.values[slot, channel] = 0.0


@step
def weigh(masses: Masses, totals: Totals, labels: Indices) -> None:
    """Sum the masses of each community from nothing."""
    clear_totals(masses, totals, len(labels), np.int64(0), len(labels))
    for node, label in enumerate(labels):
        add_mass(masses, np.uint32(node), 1.0, totals, label)


@inline
def is_crowded(directory: Directory | None) -> bool:
    """Whether the labels that nodes have left behind should be cleared before another round."""
    if directory is None:
        return False
    crowded = False
    for number, used in enumerate(directory.used):
        crowded |= used > CROWDED * (directory.start[number + 1] - directory.start[number])
    return crowded
