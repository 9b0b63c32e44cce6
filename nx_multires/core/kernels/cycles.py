"""The multilevel annealer.

A cycle climbs and descends. On each level of the climb it cools the nodes in a heat
bath, quenches them, and contracts groups of them into the nodes of the next level.
On the way down it hands the labels back and quenches each level again.
"""

import numpy as np

from .coarsening import compact, contract, split
from .compiler import inline, kernel, step
from .moves import load, sweep
from .randomness import shuffle
from .records import ABORT, RUN, Floats, Indices, Int, Level, Potts, Spins, Stack

QUENCH_SWEEPS = 8
LEAST_PROGRESS = 0.2  # if groups merge less of what communities merge, contract communities


@inline
def level_at(graph: Level, stack: Stack, depth: Int) -> tuple[Level, Indices, Indices]:
    """Return a level, its labels and its groups."""
    first, last = stack.node_start[depth], stack.node_start[depth + 1] - 1
    links, room = stack.link_start[depth], stack.levels
    level = Level(
        room.indptr[first : last + 1],
        room.indices[links:],
        room.weights[links:],
        room.mass[first:last],
        room.heat[first:last],
        room.pinned[first:last],
    )
    return level if depth else graph, stack.labels[first:last], stack.groups[first:last]


@step
def hand_down(stack: Stack, depth: Int) -> None:
    """Give each node below ``depth`` the label and the group of the node that holds it."""
    above = stack.node_start[depth]
    for node in range(stack.node_start[depth - 1], above - 1):
        holder = above + stack.groups[node]
        stack.labels[node] = stack.labels[holder]
        stack.groups[node] = stack.groups[holder]


@kernel
def anneal(graph: Level, potts: Potts, spins: Spins, stack: Stack, schedule: Floats) -> None:
    """Improve ``stack.labels[:n]`` in place, by one cycle for each row of ``schedule``.

    A row holds a start temperature, the number of sweeps that cool each level, and the
    depth from which the next cycle climbs. A single row without sweeps only quenches the graph.
    """
    depth, cycle, climbing = np.int64(0), 0, schedule[0, 1] > 0
    stack.node_start[1] = len(graph.heat) + 1
    while potts.signal[0] != ABORT:
        level, labels, groups = level_at(graph, stack, depth)
        n = len(labels)
        temperature, sweeps = schedule[cycle, 0], int(schedule[cycle, 1]) * climbing
        shuffle(spins.random, n, spins.order, spins.spare)
        load(level, potts, spins, labels)
        for done in range(sweeps + QUENCH_SWEEPS):
            cooled = temperature * (1.0 - done / sweeps) if done < sweeps else 0.0
            if sweep(level, potts, spins, labels, cooled) == 0 and done >= sweeps:
                break

        if climbing:
            n_communities = compact(labels, spins.spare)
            climbing = n_communities < n or n_communities > potts.max_communities
        if climbing:
            split(level, potts, spins, labels, groups)
            n_groups = compact(groups, spins.spare)
            if n - n_groups < LEAST_PROGRESS * (n - n_communities):
                n_groups = n_communities
                for node in range(n):
                    groups[node] = labels[node]
            if (
                depth + 2 >= len(stack.node_start)
                or stack.node_start[depth + 1] + n_groups >= len(stack.labels)
                or stack.link_start[depth + 1] + level.indptr[n] >= len(stack.levels.indices)
            ):  # The stack is full: give up the levels in between.
                while depth > 0:
                    hand_down(stack, depth)
                    depth -= 1
                level, labels, groups = level_at(graph, stack, depth)
            depth += 1
            stack.node_start[depth + 1] = stack.node_start[depth] + n_groups + 1
            coarse, coarse_labels, _ = level_at(graph, stack, depth)
            n_links = contract(level, spins, groups, coarse)
            stack.link_start[depth + 1] = stack.link_start[depth] + n_links
            for node in range(len(labels)):
                coarse_labels[groups[node]] = labels[node]
            continue

        last = cycle + 1 == len(schedule) or potts.signal[0] != RUN
        if depth > 0:
            hand_down(stack, depth)
            depth -= 1
        elif last:
            return
        if not last and depth <= schedule[cycle, 2]:
            cycle, climbing = cycle + 1, True
