"""The multilevel annealer.

A cycle climbs and descends. On each level of the climb it cools the nodes in a heat
bath, quenches them, and contracts groups of them into the nodes of the next level.
On the way down it hands the labels back and quenches each level again.
"""

import numpy as np

from ...kernels.arrays import ABORT, RUN, Floats, Indices, Int
from ...kernels.compiler import inline, kernel, spliced
from ...kernels.randomness import shuffle
from .board import announce
from .levels import hand_down, has_room, level_at, row_count, scene_at
from .pacing import Cooled, Cooling, first_pace, learned, paced
from .phases import contract, load, split, visit_nodes
from .records import NEXT_DEPTH, ROUNDS, Level, Potts, Scene, Spins, Stack, Team

QUENCH_ROUNDS, BRIEF_QUENCH = 10, 3  # the second in later climbs, which a descent will mend
FEW_MOVES = 0.003  # of the nodes: these end a quench, unless it is the last
LIQUID = 0.13  # of the nodes. While more move in a round, weak communities can still form.
LIQUID_DEGREE = 6  # With fewer links, nodes move in any heat and whatever the communities.
FEW_MERGES, MANY_LINKED = 0.02, 1_000  # of the nodes with links: these end a climb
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
    began, pace = depth, first_pace()
    unbroken = True  # whether no levels were given up, so that a depth means what it did
    stack.node_start[1] = len(finest.heat) + 1
    while potts.signal[0] != ABORT:
        scene = scene_at(finest, potts, stack, depth, np.int64(0))
        n, last = len(scene.labels), cycle + 1 == len(schedule)
        announce(team, depth)
        cooling = paced(pace, depth, schedule[cycle], heat, climbing)
        quenches = BRIEF_QUENCH if climbing and cycle else QUENCH_ROUNDS
        enough = int(FEW_MOVES * n) * (climbing or depth > 0 or not last)
        moves = cool(scene, spins, team, cooling, quenches, enough)
        n_communities = n - spins.n_vacant[0]
        if climbing and cooling.temperature > 0 and unbroken:
            cooled = Cooled(depth, n, n_communities, moves, cooling.rounds)
            pace = learned(pace, cooled, cycle == 0, began)
        climbing &= merges(scene.level, n_communities) or n_communities > potts.max_communities
        if climbing:
            above = climb(finest, spins, stack, team, scene, depth)
            depth, unbroken = above, depth == 0 or (unbroken and above > depth)
            continue

        last |= potts.signal[0] != RUN
        if depth > 0:
            hand_down(stack, depth)
            depth -= 1
        elif last:
            return
        if not last and depth <= schedule[cycle, NEXT_DEPTH] + pace.floor:
            cycle, climbing, began = cycle + 1, True, depth


@inline
def merges(level: Level, n_communities: Int) -> bool:
    """Whether enough of a level's nodes have merged to be worth another level, nearly as large."""
    n, linked = len(level.heat), 0
    if n - n_communities > FEW_MERGES * n:
        return True
    for node in range(n):
        linked += level.indptr[node + 1] > level.indptr[node]
    return bool(n - n_communities > FEW_MERGES * linked * (linked >= MANY_LINKED))


@spliced
def cool(
    scene: Scene, spins: Spins, team: Team | None, cooling: Cooling, quenches: Int, enough: Int
) -> Int:
    """Cool a level to zero, and quench it until only ``enough`` nodes move. Return the moves."""
    shuffle(spins.random, len(scene.labels), spins.order, spins.spare)
    load(scene, spins, team)
    temperature, rounds, patience = cooling
    n, total, done = len(scene.labels), 0, 0.0
    patience = patience if scene.level.indptr[n] >= LIQUID_DEGREE * n else 1.0
    while done < rounds + quenches:
        hot = done < rounds - 0.5 / patience
        moves = visit_nodes(scene, spins, team, temperature * (1.0 - done / rounds) if hot else 0.0)
        total += moves
        if not hot and moves <= enough:
            break
        done += 1.0 / patience if hot and moves > LIQUID * n else 1.0
    return total


@spliced
def climb(
    finest: Level, spins: Spins, stack: Stack, team: Team | None, scene: Scene, depth: Int
) -> Int:
    """Build the level above a cooled one, and return its depth."""
    n, n_communities = len(scene.labels), len(scene.labels) - spins.n_vacant[0]
    n_groups, below = split(scene, spins, team), depth
    if n - n_groups < LEAST_PROGRESS * (n - n_communities):
        n_groups = n_communities
        for node in range(n):
            scene.groups[node] = scene.labels[node]
    if not has_room(stack, below, scene.level, n_groups):  # Give up the levels in between.
        while below > 0:
            hand_down(stack, below)
            below -= 1
    announce(team, below)
    above = below + 1
    stack.node_start[above + 1] = stack.node_start[above] + n_groups + 1
    pair = scene_at(finest, scene.potts, stack, below, np.int64(1))
    stack.link_start[above + 1] = stack.link_start[above] + contract(pair, spins, team)
    stack.row_start[above + 1] = stack.row_start[above] + row_count(pair.coarse)
    coarse_labels = level_at(finest, stack, above)[1]
    for node, label in enumerate(pair.labels):
        coarse_labels[pair.groups[node]] = label
    return above
