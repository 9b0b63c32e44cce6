"""Contracting groups of nodes into the nodes of the next level."""

from typing import Any

import numpy as np

from ...kernels.arrays import Floats, Indices, Int
from ...kernels.compiler import inline, kernel, step
from .gains import note_link
from .prefetching import look_ahead
from .records import Directory, Level, Spins
from .sizes import clear_sizes


@inline
def add_sizes(size: Floats | None, groups: Indices, coarse: Floats | None) -> None:
    """Give each group the sum of its nodes' sizes."""
    if size is not None and coarse is not None:
        clear_sizes(size, coarse, len(coarse))
        for node, group in enumerate(groups):
            coarse[group] += size[node]


@step
def add_masses(
    masses: Any,
    groups: Indices,
    members: Indices,
    coarse: Any,
    directory: Directory | None,
    n_groups: Int,
) -> None:
    """Give each group the sums of its nodes' masses. ``members`` lists the nodes by group."""
    if directory is None:
        for channel in range(masses.values.shape[1]):
            for group in range(n_groups):
                coarse.values[group, channel] = 0.0
            for node, group in enumerate(groups):
                coarse.values[group, channel] += masses.values[node, channel]
        return
    latest = directory.used  # each place's last row so far; the next `weigh` resets it
    for place in range(len(latest)):
        latest[place] = -1
    filled, current = 0, np.int64(-1)
    for node in members[: len(groups)]:
        if groups[node] != current:
            current = np.int64(groups[node])
            coarse.first[current] = filled
        for row in range(masses.first[node], masses.first[node + 1]):
            place = masses.place[row]
            new = latest[place] < coarse.first[current]
            if new:
                latest[place], coarse.place[filled], filled = filled, place, filled + 1
            for channel in range(masses.values.shape[1]):
                before = 0.0 if new else coarse.values[latest[place], channel]
                coarse.values[latest[place], channel] = before + masses.values[row, channel]
    coarse.first[n_groups] = filled


@step
def list_groups(spins: Spins, groups: Indices, n_groups: Int) -> None:
    """List the nodes by group in ``spins.spare``. ``spins.vacant`` gets the end of each list."""
    members, end, total = spins.spare, spins.vacant, 0
    for group in range(n_groups):
        end[group] = 0
    for group in groups:
        end[group] += 1
    for group in range(n_groups):
        total, end[group] = total + end[group], total
    for node, group in enumerate(groups):
        members[end[group]] = node
        end[group] += 1


@step
def contract_nodes(level: Level, spins: Spins, groups: Indices, coarse: Level) -> None:
    """Make a node of each listed group. Heats add in quadrature, as the noise in its gain does."""
    n_groups = len(coarse.heat)
    for group in range(n_groups):
        coarse.heat[group] = 0.0
        coarse.pinned[group] = 0
    for node, group in enumerate(groups):
        coarse.heat[group] += level.heat[node] * level.heat[node]
        coarse.pinned[group] |= level.pinned[node]
    for group in range(n_groups):
        coarse.heat[group] = np.sqrt(coarse.heat[group])
    add_sizes(level.size, groups, coarse.size)
    add_masses(level.masses, groups, spins.spare, coarse.masses, spins.totals.directory, n_groups)


@step
def contract_links(
    level: Level, spins: Spins, groups: Indices, coarse: Level, first: Int, last: Int, filled: Int
) -> int:
    """Write the links of a range of listed groups from a slot on, and return the next free."""
    link, touched, end, members = spins.link, spins.touched, spins.vacant, spins.spare
    n, position = len(groups), np.int64(end[first - 1] if first else 0)
    for group in range(first, last):
        coarse.indptr[group] = filled
        count = np.int64(0)
        while position < end[group]:
            member = members[position]
            position += 1
            look_ahead(level, groups, members, position, n)
            for entry in range(level.indptr[member], level.indptr[member + 1]):
                other = groups[level.indices[entry]]
                count = note_link(link, touched, count, other, level.weights[entry], other != group)
        link[group] = 0.0
        for slot in range(count):
            other = touched[slot]
            coarse.indices[np.uint64(filled)] = other
            coarse.weights[np.uint64(filled)] = link[other]
            filled += link[other] != 0.0
            link[other] = 0.0
    return filled


@kernel
def contract_level(level: Level, spins: Spins, groups: Indices, coarse: Level) -> int:
    """Contract a level outside a cycle, and return the number of links."""
    n_groups, zero = len(coarse.heat), np.int64(0)
    list_groups(spins, groups, n_groups)
    contract_nodes(level, spins, groups, coarse)
    coarse.indptr[n_groups] = contract_links(level, spins, groups, coarse, zero, n_groups, zero)
    return int(coarse.indptr[n_groups])
