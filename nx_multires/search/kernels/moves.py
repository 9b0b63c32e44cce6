"""Single-node moves: the heat bath on one level."""

import numpy as np

from ...kernels.arrays import ABORT, NONE, Indices, Int
from ...kernels.compiler import inline, spliced, step
from ...kernels.randomness import GUMBEL, NOISE_SIZE, below, mixed
from .board import KIND, PROPOSE, SEED
from .gains import add_link, attraction_bound, note_link, repulsion, self_repulsion
from .margins import wear_margins
from .prefetching import load_neighbours, look_ahead
from .records import Level, Potts, Spins, Team
from .sizes import add_size, strain, strain_alone, strain_within
from .totals import add_mass, has_many_rows, label_of

FEW_NODES = 16  # on a level this small, a distant move may go to any community
SAMPLES = 2  # on a larger one, to an extreme community or to that of this many random nodes
LONG_ROW = 48  # links
ALONE = NONE  # the choice of a community of one's own


@inline
def list_rivals(level: Level, potts: Potts, spins: Spins, labels: Indices, node: Int) -> Int:
    """Sum a node's links by community, list those, and return the list's length."""
    link, touched, own, count = spins.link, spins.touched, labels[node], np.int64(0)
    dear = potts.distant or level.size is not None or level.masses.first is not None
    if dear or level.indptr[node + 1] - level.indptr[node] > LONG_ROW:
        # Here it would cost too much to compute a gain for each link.
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            label = labels[level.indices[entry]]
            count = add_link(link, touched, count, label, level.weights[entry])
    else:
        for entry in range(level.indptr[node], level.indptr[node + 1]):
            label = labels[level.indices[entry]]
            count = note_link(link, touched, count, label, level.weights[entry], label != own)
    return count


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
    """Return what counts against a node's links in another community."""
    price = strain(level.size, node, potts.limits, spins.size, label)
    return price + repulsion(level.masses, node, potts.coupling, spins.totals, label)


@inline
def cost_within(level: Level, potts: Potts, spins: Spins, node: Int, own: Int) -> float:
    """Return the same in its own."""
    others = repulsion(level.masses, node, potts.coupling, spins.totals, own)
    others -= self_repulsion(level.masses, node, potts.coupling)
    price = strain_within(level.size, node, potts.limits, spins.size, own)
    return price + (others if spins.members[own] > 1 else 0.0)


@inline
def extra_cost(level: Level, potts: Potts, spins: Spins, node: Int, old: Int, new: Int) -> float:
    """Return how much more counts against a node once it has moved."""
    after = 0.0 if new == ALONE else cost(level, potts, spins, node, new)
    return after - cost_within(level, potts, spins, node, old)


@spliced
def choose(
    level: Level, potts: Potts, spins: Spins, labels: Indices, node: Int, heat: float
) -> tuple[Int, float, float]:
    """Draw a community for a node. Also return its margin there, and by how much it won."""
    link, touched = spins.link, spins.touched
    own = labels[node]
    count = list_rivals(level, potts, spins, labels, node)
    alone = spins.members[own] == 1
    full = len(labels) - spins.n_vacant[0] - alone >= potts.max_communities

    best: Int = own
    best_gain = float(link[own]) - cost_within(level, potts, spins, node, own)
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
    best_score = own_score = best_gain + potts.inertia * level.heat[node] + heat * GUMBEL[draw]
    first, second = best_gain, -np.inf
    if not (alone or full):
        first, second = max(best_gain, apart), min(best_gain, apart)
        score = apart + heat * GUMBEL[(draw + 1) & (NOISE_SIZE - 1)]
        if score > best_score:
            best, best_gain, best_score = ALONE, apart, score

    # A community may be listed twice. It is marked as seen by 0, or -inf where it needs no link.
    seen, unlinked = (-np.inf, 0.0) if potts.distant else (0.0, -np.inf)
    link[own] = -np.inf
    prunes = has_many_rows(level.masses.first, node) and level.size is None and not potts.distant
    for slot in range(count):
        label = touched[slot]
        gain = link[label] if link[label] != 0.0 else unlinked
        noise = heat * GUMBEL[(draw + 2 + slot) & (NOISE_SIZE - 1)]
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
    return (
        best,
        best_gain - (second if best_gain == first else first),
        float(best_score - own_score),
    )


@inline
def relocate(level: Level, spins: Spins, labels: Indices, node: Int, new: Int) -> None:
    """Put a node in another community."""
    old, labels[node] = labels[node], new
    add_mass(level.masses, node, -1.0, spins.totals, old)
    add_size(level.size, node, -1.0, spins.size, old)
    spins.members[old] -= 1
    add_mass(level.masses, node, 1.0, spins.totals, new)
    add_size(level.size, node, 1.0, spins.size, new)
    spins.members[new] += 1


@inline
def move(level: Level, spins: Spins, labels: Indices, node: Int, choice: Int) -> None:
    """Relocate a node, and keep the list of unused labels."""
    old, new = labels[node], spins.vacant[spins.n_vacant[0] - 1] if choice == ALONE else choice
    relocate(level, spins, labels, node, new)
    spins.n_vacant[0] -= choice == ALONE
    spins.vacant[spins.n_vacant[0]] = old
    spins.n_vacant[0] += spins.members[old] == 0


@step
def visit(
    level: Level,
    potts: Potts,
    spins: Spins,
    labels: Indices,
    temperature: float,
    first: Int,
    end: Int,
    team: Team | None,
) -> Int:
    """Offer a move to a range of the queue, and return how many moved. A wave only proposes."""
    queue, moves, in_wave = spins.spare, 0, False
    if team is not None:
        in_wave = team.board[KIND] == PROPOSE
    for turn in range(first, end):
        position = np.uint64(turn)
        node = queue[position]
        look_ahead(level, labels, queue, turn, end)
        if team is not None:  # Only then can a level be huge, and this be worth compiling.
            load_neighbours(level, spins, labels, queue, turn, end)
        if potts.signal[0] == ABORT:
            return 0
        if team is not None and in_wave:  # No draw may depend on the thread.
            spins.random[0] = mixed(team.board[SEED] + turn)
        old, heat = labels[node], temperature * level.heat[node]
        new, margin, won_by = choose(level, potts, spins, labels, node, heat)
        if not in_wave:
            spins.margin[node] = margin
            if new != old:
                moves += 1
                move(level, spins, labels, node, new)
                wear_margins(level, spins.margin, labels, node, old)
        elif team is not None:
            team.proposals.label[position], team.proposals.margin[position] = new, margin
            if new != old:
                extra = extra_cost(level, potts, spins, node, old, new)
                team.proposals.allowance[position] = won_by + extra
    return moves
