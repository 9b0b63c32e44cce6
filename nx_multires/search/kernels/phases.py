"""The phases of a cycle on one level. A team's code is compiled only where there is one."""

import numpy as np

from ...kernels.arrays import ABORT, Indices, Int
from ...kernels.compiler import spliced, step
from .board import BOUND, LOGGED, SPLIT
from .contraction import contract_links, contract_nodes, list_groups
from .jobs import lead
from .leading import close_gaps, next_wave, post_contraction, post_nodes, start_round
from .margins import bound_margins
from .moves import visit
from .records import Level, Masses, Scene, Spins, Team
from .sizes import add_size, clear_sizes
from .splitting import join_groups, number_groups, take_seats
from .totals import is_crowded, rows_of, slot_of, weigh

FROZEN = 2.5  # a node is passed over while its margin is this many times its temperature


@step
def find_extremes(masses: Masses, spins: Spins, labels: Indices) -> None:
    """Note the lightest and the heaviest totals of each channel."""
    for channel in range(masses.values.shape[1]):
        least, most = np.inf, -np.inf
        for node, label in enumerate(labels):
            row, end = rows_of(masses.first, node)
            while row < end:
                slot = slot_of(spins.totals.directory, masses.place, row, label)
                mass = spins.totals.values[slot, channel]
                if mass < least:
                    least, spins.extremes[2 * channel] = mass, slot
                if mass > most:
                    most, spins.extremes[2 * channel + 1] = mass, slot
                row += np.uint64(1)


@step
def count_communities(level: Level, spins: Spins, labels: Indices) -> None:
    """Sum the masses, sizes and members of the communities, and list the unused labels."""
    n, count = len(labels), spins.members
    weigh(level.masses, spins.totals, labels)
    clear_sizes(level.size, spins.size, n)
    for label in range(n):
        count[label] = 0
    for node, own in enumerate(labels):
        count[own] += 1
        add_size(level.size, node, 1.0, spins.size, own)
    n_vacant = 0
    for label in range(n - 1, -1, -1):
        spins.vacant[n_vacant] = label
        n_vacant += count[label] == 0
    spins.n_vacant[0] = n_vacant


@spliced
def load(scene: Scene, spins: Spins, team: Team | None) -> None:
    """Set up the communities of a level, and a first bound on each node's margin."""
    level, potts, labels = scene.level, scene.potts, scene.labels
    count_communities(level, spins, labels)
    if potts.distant:
        find_extremes(level.masses, spins, labels)
    if team is None:
        bound_margins(level, potts, spins, labels, np.int64(0), len(labels))
    else:
        post_nodes(level, team, BOUND)
        lead(scene, spins, team)


@spliced
def visit_nodes(scene: Scene, spins: Spins, team: Team | None, temperature: float) -> Int:
    """Offer a move to every unsettled node, and return how many moved."""
    level, potts, labels, count = scene.level, scene.potts, scene.labels, np.int64(0)
    for node in spins.order[: len(labels)]:
        spins.spare[np.uint64(count)] = node
        count += spins.margin[node] < FROZEN * temperature * level.heat[node]
    wave = moves = np.int64(0)
    if team is not None:
        wave = start_round(level, spins, team, temperature, count)
        first, before = np.int64(0), team.board[LOGGED]
        while wave and first < count + wave and potts.signal[0] != ABORT:
            next_wave(scene, spins, team, first, wave, count)
            lead(scene, spins, team)
            first += wave
        moves = team.board[LOGGED] - before
    if not wave:
        moves = visit(level, potts, spins, labels, temperature, np.int64(0), count, team)
    if is_crowded(spins.totals.directory):
        weigh(level.masses, spins.totals, labels)
    if potts.distant and moves:
        find_extremes(level.masses, spins, labels)
    return moves


@spliced
def split(scene: Scene, spins: Spins, team: Team | None) -> Int:
    """Split the communities into tight groups, and return how many. Labels lose their gaps."""
    level, labels, groups = scene.level, scene.labels, scene.groups
    take_seats(spins, labels, groups)
    if team is None:
        join_groups(level, scene.potts, spins, labels, groups, np.int64(0), len(labels))
    else:
        post_nodes(level, team, SPLIT)
        lead(scene, spins, team)
    return number_groups(spins, groups)


@spliced
def contract(scene: Scene, spins: Spins, team: Team | None) -> Int:
    """Fill the coarse level with one node for each group, and return its number of links."""
    level, groups, coarse, zero = scene.level, scene.groups, scene.coarse, np.int64(0)
    list_groups(spins, groups, len(coarse.heat))
    if team is not None:
        post_contraction(level, team, groups, len(coarse.heat))
    contract_nodes(level, spins, groups, coarse)
    if team is None:
        links = contract_links(level, spins, groups, coarse, zero, len(coarse.heat), zero)
    else:
        lead(scene, spins, team)
        links = close_gaps(coarse, team)
    coarse.indptr[len(coarse.heat)] = links
    return links
