"""The multilevel annealer.

A cycle climbs and descends. On each level of the climb it cools the nodes in a heat
bath, quenches them, and contracts groups of them into the nodes of the next level.
On the way down it hands the labels back and quenches each level again.
"""

import numpy as np

from ...kernels.arrays import ABORT, RUN, Floats, Indices
from ...kernels.compiler import kernel, spliced
from ...kernels.randomness import shuffle
from .board import announce
from .coarsening import compact, number_groups
from .levels import hand_down, level_at, row_count, scene_at
from .phases import contract, load, split, visit_nodes
from .records import NEXT_DEPTH, ROUNDS, TEMPERATURE, Level, Potts, Spins, Stack, Team

QUENCH_ROUNDS = 8
LEAST_PROGRESS = 0.2  # if groups merge less of what communities merge, contract communities


@kernel
def anneal(
    finest: Level,
    potts: Potts,
    spins: Spins,
    stack: Stack,
    team: Team | None,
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
        follow(finest, potts, spins, stack, team, schedule, heats[run])
        for node in range(len(labels)):
            labels[node] = stack.labels[node]
    return len(runs)


@spliced
def follow(
    finest: Level,
    potts: Potts,
    spins: Spins,
    stack: Stack,
    team: Team | None,
    schedule: Floats,
    heat: float,
) -> None:
    """Improve ``stack.labels[:n]`` in place, by one cycle for each row of ``schedule``.

    A single row without rounds only quenches the finest level.
    """
    depth, cycle, climbing = np.int64(0), 0, schedule[0, ROUNDS] > 0
    stack.node_start[1] = len(finest.heat) + 1
    while potts.signal[0] != ABORT:
        scene = scene_at(finest, potts, stack, depth, np.int64(0))
        level, labels, groups, n = scene.level, scene.labels, scene.groups, len(scene.labels)
        announce(team, depth)
        temperature, rounds = (
            heat * schedule[cycle, TEMPERATURE],
            int(schedule[cycle, ROUNDS]) * climbing,
        )
        shuffle(spins.random, n, spins.order, spins.spare)
        load(scene, spins, team)
        for done in range(rounds + QUENCH_ROUNDS):
            cooled = temperature * (1.0 - done / rounds) if done < rounds else 0.0
            if visit_nodes(scene, spins, team, cooled) == 0 and done >= rounds:
                break

        if climbing:
            n_communities = compact(labels, spins.spare)
            climbing = n_communities < n or n_communities > potts.max_communities
        if climbing:
            split(scene, spins, team, n_communities)
            n_groups = number_groups(spins, labels, n_communities, groups)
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
            announce(team, depth)
            depth += 1
            stack.node_start[depth + 1] = stack.node_start[depth] + n_groups + 1
            scene = scene_at(finest, potts, stack, depth - 1, np.int64(1))
            coarse_labels, n_links = level_at(finest, stack, depth)[1], contract(scene, spins, team)
            stack.link_start[depth + 1] = stack.link_start[depth] + n_links
            stack.row_start[depth + 1] = stack.row_start[depth] + row_count(scene.coarse)
            for node, label in enumerate(scene.labels):
                coarse_labels[scene.groups[node]] = label
            continue

        last = cycle + 1 == len(schedule) or potts.signal[0] != RUN
        if depth > 0:
            hand_down(stack, depth)
            depth -= 1
        elif last:
            return
        if not last and depth <= schedule[cycle, NEXT_DEPTH]:
            cycle, climbing = cycle + 1, True
