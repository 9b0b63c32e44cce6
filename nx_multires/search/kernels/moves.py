"""Single-node moves: the heat bath on one level."""

import numpy as np

from ...kernels.arrays import ABORT, Indices, Int
from ...kernels.compiler import inline, spliced, step
from ...kernels.randomness import GUMBEL, NOISE_SIZE, below
from .gains import add_link, attraction_bound, repulsion, self_repulsion
from .prefetching import LARGE_LEVEL, look_ahead
from .records import Level, Masses, Potts, Spins
from .sizes import add_size, clear_sizes, in_breach, strain, strain_alone
from .totals import add_mass, has_many_rows, is_crowded, label_of, rows_of, slot_of, weigh

FROZEN = 3.0  # a node is passed over while its margin is this many times its temperature
FEW_NODES = 16  # on a level this small, a distant move may go to any community
SAMPLES = 2  # on a larger one, to an extreme community or to that of this many random nodes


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
def load(level: Level, potts: Potts, spins: Spins, labels: Indices) -> None:
    """Set up the communities of a level, and a first bound on each node's margin."""
    n, masses, totals, count = len(labels), level.masses, spins.totals, spins.members
    weigh(masses, totals, labels)
    clear_sizes(level.size, spins.size, n)
    for label in range(n):
        count[label] = 0
    for position, own in enumerate(labels):
        count[own] += 1
        add_size(level.size, position, 1.0, spins.size, own)
    n_vacant = 0
    for label in range(n):
        spins.vacant[n_vacant] = label
        n_vacant += count[label] == 0
    spins.n_vacant[0] = n_vacant
    if potts.distant:
        find_extremes(masses, spins, labels)
    for position in range(n):
        node, own = np.uint32(position), labels[position]
        margin = -np.inf
        if level.pinned[node]:
            margin = np.inf
        elif count[own] > 1:
            # No rival can offer more than all the node's links outside its community.
            margin = self_repulsion(masses, node, potts.coupling)
            margin -= repulsion(masses, node, potts.coupling, totals, own)
            wanted = in_breach(level.size, node, potts.limits, spins.size, own)
            for entry in range(level.indptr[node], level.indptr[node + 1]):
                weight, label = level.weights[entry], labels[level.indices[entry]]
                outside = max(weight, 0.0)
                margin += (label == own) * (weight + outside) - outside
                wanted |= in_breach(level.size, node, potts.limits, spins.size, label)
            if potts.distant:
                margin -= attraction_bound(masses, node, potts.coupling, totals, spins.extremes)
            margin = -np.inf if wanted else margin
        spins.margin[node] = margin


@spliced
def add_distant(
    level: Level, potts: Potts, spins: Spins, labels: Indices, node: Int, count: Int, forced: bool
) -> Int:
    """List communities that attract a node without a link, or any if a constraint may need it."""
    n, n_extremes = len(labels), len(spins.extremes)
    for offer in range(n if n <= FEW_NODES else n_extremes + SAMPLES):
        if n <= FEW_NODES:
            label = labels[offer]
        elif offer < n_extremes:
            label = label_of(spins.totals.directory, spins.extremes[offer])
        else:
            label = labels[below(spins.random, n)]
        attracts = repulsion(level.masses, node, potts.coupling, spins.totals, label) < 0.0
        if spins.members[label] > 0 and (attracts or forced):
            count = add_link(spins.link, spins.touched, count, label, 0.0)
    return count


@inline
def cost(level: Level, potts: Potts, spins: Spins, node: Int, label: Int) -> float:
    """Return what counts against a node's links in a community."""
    price = strain(level.size, node, potts.limits, spins.size, label)
    return price + repulsion(level.masses, node, potts.coupling, spins.totals, label)


@spliced
def choose(
    level: Level, potts: Potts, spins: Spins, labels: Indices, node: Int, heat: float
) -> Int:
    """Draw a community for a node that was lifted out of its own, and note its margin."""
    link, touched = spins.link, spins.touched
    own = labels[node]
    count = np.int64(0)
    for entry in range(level.indptr[node], level.indptr[node + 1]):
        count = add_link(link, touched, count, labels[level.indices[entry]], level.weights[entry])
    alone = spins.members[own] == 0
    full = len(labels) - spins.n_vacant[0] - alone >= potts.max_communities

    best = own
    best_gain = float(link[own]) - cost(level, potts, spins, node, own)
    if alone and full:
        best_gain = -np.inf
    # What the node gains in a community of its own, which is 0 unless that breaks a limit.
    apart = -strain_alone(level.size, node, potts.limits)
    if potts.distant:
        bound = attraction_bound(level.masses, node, potts.coupling, spins.totals, spins.extremes)
        forced = full or apart < 0.0
        if len(labels) <= FEW_NODES or bound > max(best_gain, 0.0) or (forced and best_gain <= 0.0):
            count = add_distant(level, potts, spins, labels, node, count, forced)
    draw = below(spins.random, NOISE_SIZE)
    best_score = best_gain + potts.inertia * level.heat[node] + heat * GUMBEL[draw]
    first, second = best_gain, -np.inf
    if not (alone or full):
        first, second = max(best_gain, apart), min(best_gain, apart)
        score = apart + heat * GUMBEL[(draw + 1) & (NOISE_SIZE - 1)]
        if score > best_score:
            best, best_gain, best_score = spins.vacant[spins.n_vacant[0] - 1], apart, score

    # Only signed weights and distant moves list a community twice. There, -inf marks it as seen.
    seen = -np.inf if potts.distant else 0.0
    link[own] = -np.inf
    prunes = has_many_rows(level.masses.first, node) and level.size is None and not potts.distant
    for slot in range(count):
        label = touched[slot]
        gain, noise = link[label], heat * GUMBEL[(draw + 2 + slot) & (NOISE_SIZE - 1)]
        if not (prunes and gain + noise <= best_score):  # Else the links bound the gain.
            gain -= cost(level, potts, spins, node, label)
        link[label] = seen
        score = gain + noise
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
            look_ahead(level.indptr, level.indices, labels, spins.link, spins.totals.values, coming)
        if potts.signal[0] == ABORT:
            return 0
        old = labels[node]
        add_mass(level.masses, node, -1.0, spins.totals, old)
        add_size(level.size, node, -1.0, spins.size, old)
        spins.members[old] -= 1
        new = choose(level, potts, spins, labels, node, temperature * level.heat[node])
        add_mass(level.masses, node, 1.0, spins.totals, new)
        add_size(level.size, node, 1.0, spins.size, new)
        spins.members[new] += 1
        if new == old:
            continue
        moves += 1
        labels[node] = new
        spins.n_vacant[0] -= spins.members[new] == 1
        spins.vacant[spins.n_vacant[0]] = old
        spins.n_vacant[0] += spins.members[old] == 0
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            other, weight = level.indices[entry], level.weights[entry]
            side = np.int64(labels[other] == old) - np.int64(labels[other] == new)
            margin[other] -= abs(weight) + side * weight
    if is_crowded(spins.totals.directory):
        weigh(level.masses, spins.totals, labels)
    if potts.distant and moves:
        find_extremes(level.masses, spins, labels)
    return moves
