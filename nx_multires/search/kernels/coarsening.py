"""From one level to the next: split communities into groups, and contract those."""

import numpy as np

from ...kernels.arrays import ABORT, NONE, Indices
from ...kernels.compiler import kernel, step
from .gains import add_link, add_mass, repulsion
from .prefetching import LARGE_LEVEL, look_ahead
from .records import Level, Potts, Spins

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
def split(level: Level, potts: Potts, spins: Spins, labels: Indices, groups: Indices) -> None:
    """Let each node that is still alone join the best linked group in its community."""
    n = len(labels)
    link, touched, group_mass = spins.link, spins.touched, spins.community_mass
    for node in range(n):
        groups[node] = node
        spins.size[node] = 1
    for channel in range(level.mass.shape[1]):
        for node in range(n):
            group_mass[node, channel] = level.mass[node, channel]
    for position, node in enumerate(spins.order[:n]):
        if n > LARGE_LEVEL:
            coming = spins.order[position + 1 : n]
            look_ahead(level.indptr, level.indices, groups, link, group_mass, coming)
        if spins.size[node] > 1 or potts.signal[0] == ABORT:
            continue
        count = np.int64(0)
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            other = level.indices[entry]
            inside = labels[other] == labels[node]
            more = add_link(link, touched, count, groups[other], level.weights[entry] * inside)
            count = more if inside else count
        best, best_gain = node, 0.0
        for slot in range(count):
            group = touched[slot]
            gain = link[group] - COHESION * repulsion(
                level.mass, node, potts.coupling, group_mass, group
            )
            link[group] = 0.0
            best = group if gain > best_gain else best
            best_gain = max(gain, best_gain)
        groups[node] = best
        spins.size[best] += 1
        add_mass(level.mass, node, 1.0 * (best != node), group_mass, best)


@step
def contract(level: Level, spins: Spins, groups: Indices, coarse: Level) -> int:
    """Fill ``coarse`` with one node for each group, and return its number of links.

    Heats add in quadrature, as the noise in a group's gain does.
    """
    n, n_groups = len(groups), len(coarse.heat)
    link, touched, end, members = spins.link, spins.touched, spins.size, spins.spare
    for group in range(n_groups):
        end[group] = 0
        coarse.heat[group] = 0.0
        coarse.pinned[group] = 0
    for channel in range(level.mass.shape[1]):
        for group in range(n_groups):
            coarse.mass[group, channel] = 0.0
    for node in range(n):
        end[groups[node]] += 1
        coarse.heat[groups[node]] += level.heat[node] * level.heat[node]
        coarse.pinned[groups[node]] |= level.pinned[node]
        add_mass(level.mass, np.uint32(node), 1.0, coarse.mass, groups[node])
    total = 0
    for group in range(n_groups):
        coarse.heat[group] = np.sqrt(coarse.heat[group])
        total, end[group] = total + end[group], total
    for node in range(n):
        members[end[groups[node]]] = node
        end[groups[node]] += 1

    filled, position = 0, 0
    for group in range(n_groups):
        coarse.indptr[group] = filled
        count = np.int64(0)
        while position < end[group]:
            member = members[position]
            position += 1
            if n > LARGE_LEVEL:
                coming = members[position:n]
                look_ahead(level.indptr, level.indices, groups, link, spins.community_mass, coming)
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
    coarse.indptr[n_groups] = filled
    return filled


@kernel
def contract_level(level: Level, spins: Spins, groups: Indices, coarse: Level) -> int:
    """Contract a level outside a cycle."""
    return contract(level, spins, groups, coarse)
