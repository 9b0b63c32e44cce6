"""The multilevel annealer.

A cycle climbs and descends. On each level of the climb it cools the nodes in a heat
bath, quenches them, and contracts groups of them into the nodes of the next level.
On the way down it hands the labels back and quenches each level again.
"""

import numpy as np

from ...kernels.arrays import ABORT, RUN, Floats, Indices, Int
from ...kernels.compiler import inline, kernel, part_of, spliced, step
from ...kernels.randomness import shuffle
from .coarsening import compact, contract, split
from .moves import load, visit_nodes
from .records import NEXT_DEPTH, ROUNDS, TEMPERATURE, Level, Masses, Potts, Spins, Stack
from .totals import rows_of

QUENCH_ROUNDS = 8
LEAST_PROGRESS = 0.2  # if groups merge less of what communities merge, contract communities


@inline
def level_at(finest: Level, stack: Stack, depth: Int) -> tuple[Level, Indices, Indices]:
    """Return a level, its labels and its groups."""
    first, last = stack.node_start[depth], stack.node_start[depth + 1] - 1
    links, rows, room = stack.link_start[depth], stack.row_start[depth], stack.levels
    masses = Masses(
        room.masses.values[rows:],
        part_of(room.masses.first, first, last + 1)[0],
        part_of(room.masses.place, rows, len(room.masses.values))[0],
    )
    level = Level(
        room.indptr[first : last + 1],
        room.indices[links:],
        room.weights[links:],
        masses,
        room.heat[first:last],
        room.pinned[first:last],
        part_of(room.size, first, last)[0],
    )
    return level if depth else finest, stack.labels[first:last], stack.groups[first:last]


@inline
def row_count(level: Level) -> Int:
    """Return the number of a level's rows of masses."""
    return np.int64(rows_of(level.masses.first, len(level.heat) - 1)[1])


@step
def hand_down(stack: Stack, depth: Int) -> None:
    """Give each node below ``depth`` the label and the group of the node that holds it."""
    above = stack.node_start[depth]
    for node in range(stack.node_start[depth - 1], above - 1):
        holder = above + stack.groups[node]
        stack.labels[node] = stack.labels[holder]
        stack.groups[node] = stack.groups[holder]


@kernel
def anneal(
    finest: Level,
    potts: Potts,
    spins: Spins,
    stack: Stack,
    schedule: Floats,
    heats: Floats,
    runs: Indices,
) -> int:
    """Improve each row of ``runs`` in place, with the schedule's temperatures times its heat.

    Return how many were done. The first always is, and the others as time allows.
    """
    for run, labels in enumerate(runs):
        if run and potts.signal[0] != RUN:
            return run
        for node, label in enumerate(labels):
            stack.labels[node] = label
        follow(finest, potts, spins, stack, schedule, heats[run])
        for node in range(len(labels)):
            labels[node] = stack.labels[node]
    return len(runs)


@spliced
def follow(
    finest: Level, potts: Potts, spins: Spins, stack: Stack, schedule: Floats, heat: float
) -> None:
    """Improve ``stack.labels[:n]`` in place, by one cycle for each row of ``schedule``.

    A single row without rounds only quenches the finest level.
    """
    depth, cycle, climbing = np.int64(0), 0, schedule[0, ROUNDS] > 0
    stack.node_start[1] = len(finest.heat) + 1
    while potts.signal[0] != ABORT:
        level, labels, groups = level_at(finest, stack, depth)
        n = len(labels)
        temperature, rounds = (
            heat * schedule[cycle, TEMPERATURE],
            int(schedule[cycle, ROUNDS]) * climbing,
        )
        shuffle(spins.random, n, spins.order, spins.spare)
        load(level, potts, spins, labels)
        for done in range(rounds + QUENCH_ROUNDS):
            cooled = temperature * (1.0 - done / rounds) if done < rounds else 0.0
            if visit_nodes(level, potts, spins, labels, cooled) == 0 and done >= rounds:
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
                or stack.row_start[depth + 1] + row_count(level) > len(stack.levels.masses.values)
            ):  # The stack is full: give up the levels in between.
                while depth > 0:
                    hand_down(stack, depth)
                    depth -= 1
                level, labels, groups = level_at(finest, stack, depth)
            depth += 1
            stack.node_start[depth + 1] = stack.node_start[depth] + n_groups + 1
            coarse, coarse_labels, _ = level_at(finest, stack, depth)
            n_links = contract(level, spins, groups, coarse)
            stack.link_start[depth + 1] = stack.link_start[depth] + n_links
            stack.row_start[depth + 1] = stack.row_start[depth] + row_count(coarse)
            for node in range(len(labels)):
                coarse_labels[groups[node]] = labels[node]
            continue

        last = cycle + 1 == len(schedule) or potts.signal[0] != RUN
        if depth > 0:
            hand_down(stack, depth)
            depth -= 1
        elif last:
            return
        if not last and depth <= schedule[cycle, NEXT_DEPTH]:
            cycle, climbing = cycle + 1, True
