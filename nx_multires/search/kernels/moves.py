"""Single-node moves: the heat bath on one level."""

import numpy as np

from ...kernels.arrays import ABORT, Indices, Int
from ...kernels.compiler import spliced, step
from ...kernels.randomness import GUMBEL, NOISE_SIZE, below
from .gains import add_link, add_mass, attraction_bound, repulsion
from .prefetching import LARGE_LEVEL, look_ahead
from .records import Level, Potts, Spins

TIE = 1e-11  # gains that differ by less than this share of a link are equal
FROZEN = 3.0  # a node is passed over while its margin is this many times its temperature
FEW_NODES = 16  # on a level this small, a distant move may go to any community
SAMPLES = 2  # on a larger one, to an extreme community or to that of this many random nodes


@step
def find_extremes(spins: Spins, labels: Indices) -> None:
    """Note the lightest and the heaviest community of each channel."""
    for channel in range(spins.community_mass.shape[1]):
        least, most = np.inf, -np.inf
        for label in labels:
            mass = spins.community_mass[label, channel]
            if mass < least:
                least, spins.extremes[2 * channel] = mass, label
            if mass > most:
                most, spins.extremes[2 * channel + 1] = mass, label


@step
def load(level: Level, potts: Potts, spins: Spins, labels: Indices) -> None:
    """Set up the communities of a level, and a first bound on each node's margin."""
    n = len(labels)
    mass, community_mass, size = level.mass, spins.community_mass, spins.size
    for channel in range(mass.shape[1]):
        for label in range(n):
            community_mass[label, channel] = 0.0
    for label in range(n):
        size[label] = 0
    for position, own in enumerate(labels):
        add_mass(mass, np.uint32(position), 1.0, community_mass, own)
        size[own] += 1
    n_vacant = 0
    for label in range(n):
        spins.vacant[n_vacant] = label
        n_vacant += size[label] == 0
    spins.n_vacant[0] = n_vacant
    if potts.distant:
        find_extremes(spins, labels)
    for position in range(n):
        node, own = np.uint32(position), labels[position]
        margin = -np.inf
        if level.pinned[node]:
            margin = np.inf
        elif size[own] > 1:
            # No rival can offer more than all the node's links outside its community.
            margin = repulsion(mass, node, potts.coupling, mass, node)
            margin -= repulsion(mass, node, potts.coupling, community_mass, own)
            for entry in range(level.indptr[node], level.indptr[node + 1]):
                weight = level.weights[entry]
                inside = labels[level.indices[entry]] == own
                outside = max(weight, 0.0)
                margin += inside * (weight + outside) - outside
            if potts.distant:
                margin -= attraction_bound(
                    mass, node, potts.coupling, community_mass, spins.extremes
                )
        spins.margin[node] = margin


@spliced
def add_distant(
    level: Level, potts: Potts, spins: Spins, labels: Indices, node: Int, count: Int, full: bool
) -> Int:
    """List communities that attract a node without a link, or any if no new one may open."""
    n, n_extremes = len(labels), len(spins.extremes)
    for offer in range(n if n <= FEW_NODES else n_extremes + SAMPLES):
        if n <= FEW_NODES:
            label = labels[offer]
        elif offer < n_extremes:
            label = spins.extremes[offer]
        else:
            label = labels[below(spins.random, n)]
        attracts = repulsion(level.mass, node, potts.coupling, spins.community_mass, label) < 0.0
        if spins.size[label] > 0 and (attracts or full):
            count = add_link(spins.link, spins.touched, count, label, 0.0)
    return count


@spliced
def choose(
    level: Level, potts: Potts, spins: Spins, labels: Indices, node: Int, heat: float
) -> Int:
    """Draw a community for a node that was lifted out of its own, and note its margin."""
    link, touched, community_mass = spins.link, spins.touched, spins.community_mass
    own = labels[node]
    count = np.int64(0)
    for entry in range(level.indptr[node], level.indptr[node + 1]):
        count = add_link(link, touched, count, labels[level.indices[entry]], level.weights[entry])
    alone = spins.size[own] == 0
    full = len(labels) - spins.n_vacant[0] - alone >= potts.max_communities

    best = own
    best_gain = float(link[own]) - repulsion(level.mass, node, potts.coupling, community_mass, own)
    if alone and full:
        best_gain = -np.inf
    if potts.distant:
        bound = attraction_bound(level.mass, node, potts.coupling, community_mass, spins.extremes)
        if len(labels) <= FEW_NODES or bound > max(best_gain, 0.0) or (full and best_gain <= 0.0):
            count = add_distant(level, potts, spins, labels, node, count, full)
    draw = below(spins.random, NOISE_SIZE)
    best_score = best_gain + TIE * level.heat[node] + heat * GUMBEL[draw]
    first, second = best_gain, -np.inf
    if not (alone or full):
        first, second = max(best_gain, 0.0), min(best_gain, 0.0)
        score = heat * GUMBEL[(draw + 1) & (NOISE_SIZE - 1)]
        if score > best_score:
            best, best_gain, best_score = spins.vacant[spins.n_vacant[0] - 1], 0.0, score

    # Only signed weights and distant moves list a community twice. There, -inf marks it as seen.
    seen = -np.inf if potts.distant else 0.0
    link[own] = -np.inf
    for slot in range(count):
        label = touched[slot]
        gain = link[label] - repulsion(level.mass, node, potts.coupling, community_mass, label)
        link[label] = seen
        score = gain + heat * GUMBEL[(draw + 2 + slot) & (NOISE_SIZE - 1)]
        better = score > best_score
        best = label if better else best
        best_gain = gain if better else best_gain
        best_score = score if better else best_score
        second = max(second, min(first, gain))
        first = max(first, gain)
    link[own] = 0.0
    if potts.distant:
        for slot in range(count):
            link[touched[slot]] = 0.0
    spins.margin[node] = best_gain - (second if best_gain == first else first)
    return best


@step
def visit_nodes(
    level: Level, potts: Potts, spins: Spins, labels: Indices, temperature: float
) -> Int:
    """Offer a move to every unsettled node, and return how many moved."""
    queue, margin = spins.spare, spins.margin
    unsettled = 0
    for node in spins.order[: len(labels)]:
        queue[np.uint64(unsettled)] = node
        unsettled += margin[node] < FROZEN * temperature * level.heat[node]
    moves = 0
    for position, node in enumerate(queue[:unsettled]):
        if len(labels) > LARGE_LEVEL:
            coming = queue[position + 1 : unsettled]
            look_ahead(
                level.indptr, level.indices, labels, spins.link, spins.community_mass, coming
            )
        if potts.signal[0] == ABORT:
            return 0
        old = labels[node]
        add_mass(level.mass, node, -1.0, spins.community_mass, old)
        spins.size[old] -= 1
        new = choose(level, potts, spins, labels, node, temperature * level.heat[node])
        add_mass(level.mass, node, 1.0, spins.community_mass, new)
        spins.size[new] += 1
        if new == old:
            continue
        moves += 1
        labels[node] = new
        spins.n_vacant[0] -= spins.size[new] == 1
        spins.vacant[spins.n_vacant[0]] = old
        spins.n_vacant[0] += spins.size[old] == 0
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            other, weight = level.indices[entry], level.weights[entry]
            side = np.int64(labels[other] == old) - np.int64(labels[other] == new)
            margin[other] -= abs(weight) + side * weight
    if potts.distant and moves:
        find_extremes(spins, labels)
    return moves
