"""From one level to the next: split communities into groups, and contract those."""

from typing import Any

import numpy as np

from ...kernels.arrays import ABORT, NONE, Floats, Indices, Int
from ...kernels.compiler import inline, kernel, step
from .gains import add_link, repulsion
from .prefetching import look_ahead
from .records import Directory, Level, Potts, Spins
from .sizes import clear_sizes
from .totals import add_mass, has_many_rows, weigh

FAINT = 1e-4  # a link below this share of the heat may be the trace of an attraction
COHESION = 2.0  # groups form at this multiple of the resolution, so that they are tight


@step
def compact(labels: Indices, spare: Indices) -> int:
    """Renumber labels in order of first use, and return how many there are."""
    for label in range(len(labels)):
        spare[label] = NONE
    count = 0
    for node in range(len(labels)):
        known = spare[labels[node]]
        number = np.uint32(count) if known == NONE else known
        spare[labels[node]] = number
        labels[node] = number
        count += known == NONE
    return count


@step
def number_groups(spins: Spins, labels: Indices, n_communities: Int, groups: Indices) -> int:
    """Renumber the groups community by community, which keeps linked ones close in memory.

    Each comes with the label of the node that founded it. Return how many there are.
    """
    cursor, number = spins.vacant, spins.spare
    for label in range(n_communities):
        cursor[label] = 0
    for node, label in enumerate(labels):
        cursor[label] += groups[node] == node
    count = 0
    for label in range(n_communities):
        count, cursor[label] = count + cursor[label], count
    for node, label in enumerate(labels):
        number[node] = cursor[label]
        cursor[label] += groups[node] == node
    for node, founder in enumerate(groups):
        groups[node] = number[founder]
    return count


@step
def start_groups(level: Level, spins: Spins, groups: Indices) -> None:
    """Make each node a group."""
    for node in range(len(groups)):
        groups[node] = node
        spins.members[node] = 1
    weigh(level.masses, spins.totals, groups)


@step
def join_groups(
    level: Level, potts: Potts, spins: Spins, labels: Indices, groups: Indices, first: Int, end: Int
) -> None:
    """Let each lone node in a range of the order join the best linked group in its community."""
    link, touched, totals = spins.link, spins.touched, spins.totals
    order = spins.order[first:end]
    for position, node in enumerate(order):
        look_ahead(level, labels, link, totals.values, order, position, len(order))
        if spins.members[node] > 1 or potts.signal[0] == ABORT:
            continue
        count = np.int64(0)
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            other = level.indices[entry]
            inside = labels[other] == labels[node]
            group = groups[other]
            target = group if inside else node  # Adding nothing here fetches nothing from afar.
            more = add_link(link, touched, count, target, level.weights[entry] * inside)
            count = more if inside else count
        best, best_gain, prunes = node, 0.0, has_many_rows(level.masses.first, node)
        for slot in range(count):
            group = touched[slot]
            gain = link[group]
            if not (prunes and FAINT * level.heat[node] < gain <= best_gain):
                gain -= COHESION * repulsion(level.masses, node, potts.coupling, totals, group)
            link[group] = 0.0
            best = group if gain > best_gain else best
            best_gain = max(gain, best_gain)
        groups[node] = best
        spins.members[best] += 1
        add_mass(level.masses, node, 1.0 * (best != node), totals, best)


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
def gather_groups(level: Level, spins: Spins, groups: Indices, coarse: Level) -> None:
    """Give ``coarse`` a node for each group, and list the groups' members in ``spins.spare``.

    ``spins.members`` gets the end of each group's list. Heats add in quadrature, as the noise in a
    group's gain does.
    """
    n, n_groups = len(groups), len(coarse.heat)
    end, members = spins.members, spins.spare
    for group in range(n_groups):
        end[group] = 0
        coarse.heat[group] = 0.0
        coarse.pinned[group] = 0
    for node in range(n):
        end[groups[node]] += 1
        coarse.heat[groups[node]] += level.heat[node] * level.heat[node]
        coarse.pinned[groups[node]] |= level.pinned[node]
    total = 0
    for group in range(n_groups):
        coarse.heat[group] = np.sqrt(coarse.heat[group])
        total, end[group] = total + end[group], total
    for node in range(n):
        members[end[groups[node]]] = node
        end[groups[node]] += 1
    add_sizes(level.size, groups, coarse.size)
    add_masses(level.masses, groups, members, coarse.masses, spins.totals.directory, n_groups)


@step
def contract_links(
    level: Level, spins: Spins, groups: Indices, coarse: Level, first: Int, last: Int, filled: Int
) -> int:
    """Write the links of a range of gathered groups from a slot on, and return the next free."""
    link, touched, end, members = spins.link, spins.touched, spins.members, spins.spare
    n, position = len(groups), np.int64(end[first - 1] if first else 0)
    for group in range(first, last):
        coarse.indptr[group] = filled
        count = np.int64(0)
        while position < end[group]:
            member = members[position]
            position += 1
            look_ahead(level, groups, link, spins.totals.values, members, position, n)
            for entry in range(level.indptr[member], level.indptr[member + 1]):
                count = add_link(
                    link, touched, count, groups[level.indices[entry]], level.weights[entry]
                )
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
    gather_groups(level, spins, groups, coarse)
    coarse.indptr[n_groups] = contract_links(level, spins, groups, coarse, zero, n_groups, zero)
    return int(coarse.indptr[n_groups])
